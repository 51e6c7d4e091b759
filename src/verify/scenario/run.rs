//! Running a scenario on both engines.

use std::collections::BTreeSet;
use std::fmt;

use super::read::{Scenario, Start, Step};
use crate::game::{Dice, Effects, Game, Next, Notation, Position, Probe, Referee, Refereed};
use crate::options::Settings;
use crate::text::{SourceError, unknown};
use crate::verify::lockstep::Lockstep;

/// Why a scenario did not pass.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// The file does not make sense, so it says nothing about the rules.
    Malformed(SourceError),
    /// The rules are not as the file says.
    Failed(Box<Failure>),
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) place: SourceError,
    pub(crate) board: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    /// The clauses concerned, each with its text.
    pub(crate) clauses: Vec<(&'static str, &'static str)>,
}

impl From<SourceError> for Fault {
    fn from(error: SourceError) -> Fault {
        Fault::Malformed(error)
    }
}

impl Fault {
    pub(crate) fn place(&self) -> &SourceError {
        match self {
            Fault::Malformed(place) => place,
            Fault::Failed(failure) => &failure.place,
        }
    }

    /// The names of the clauses concerned.
    pub(crate) fn clauses(&self) -> Vec<&'static str> {
        match self {
            Fault::Malformed(_) => Vec::new(),
            Fault::Failed(failure) => failure.clauses.iter().map(|&(name, _)| name).collect(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.place())?;
        if let Fault::Failed(failure) = self {
            failure.board.lines().try_for_each(|line| write!(f, "\n    {line}"))?;
            write!(f, "\n  expected: {}\n    actual: {}", failure.expected, failure.actual)?;
            failure
                .clauses
                .iter()
                .try_for_each(|(name, text)| write!(f, "\n  clause `{name}`: {}", text.replace("**", "")))?;
        }
        Ok(())
    }
}

/// What went wrong in one step, before it is given its place in the file.
pub(super) struct Miss {
    pub(super) what: String,
    pub(super) malformed: bool,
    pub(super) expected: String,
    pub(super) actual: String,
    pub(super) clauses: Vec<&'static str>,
}

impl Miss {
    pub(super) fn new(what: String, expected: String, actual: String, clauses: Vec<&'static str>) -> Miss {
        Miss { what, malformed: false, expected, actual, clauses }
    }

    pub(super) fn malformed(cause: impl ToString) -> Miss {
        Miss { malformed: true, ..Miss::new(cause.to_string(), String::new(), String::new(), Vec::new()) }
    }

    pub(super) fn disagreement(how: String) -> Miss {
        Miss::new("fairboard's two engines disagree".to_owned(), "agreement".to_owned(), how, Vec::new())
    }
}

/// The clauses that a run really exercised.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// At work in an action that was played or asserted to be legal, or alone in keeping another off such a list.
    pub(crate) in_play: BTreeSet<&'static str>,
    /// Alone in forbidding an action that was asserted to be refused.
    pub(crate) refusing: BTreeSet<&'static str>,
    /// Clauses named with `by` for an action that another clause forbids too.
    pub(crate) not_alone: BTreeSet<String>,
}

impl Evidence {
    pub(super) fn note_list<R: Probe>(&mut self, reference: &R, position: &R::State, listed: &[R::Action]) {
        self.in_play.extend(listed.iter().flat_map(|&action| reference.clauses_at_work(position, action)));
        reference.spellings(position, |action| self.in_play.extend(reference.sole_objection(position, action)));
    }

    pub(super) fn note_refusal(&mut self, cited: Option<&str>, clauses: &[&'static str]) {
        if clauses.iter().all(|clause| *clause == clauses[0]) {
            self.refusing.insert(clauses[0]);
        } else {
            self.not_alone.extend(cited.map(str::to_owned));
        }
    }
}

/// The game that a scenario played, as far as it got.
pub(crate) struct Played<G: Refereed> {
    /// `None` if the start could not be read.
    pub(crate) start: Option<Position<G>>,
    pub(crate) actions: Vec<G::Action>,
    pub(crate) result: Result<(), Fault>,
}

pub(super) struct Run<'a, G: Refereed> {
    pub(super) both: Lockstep<'a, G>,
    pub(super) turns: u32,
    /// The latest action, with the position before it and its effects.
    pub(super) latest: Option<(Position<G>, G::Action, Effects)>,
    pub(super) evidence: Option<&'a mut Evidence>,
    actions: Vec<G::Action>,
}

/// Runs a scenario under these settings, up to its first fault.
pub(crate) fn run<G: Refereed>(scenario: &Scenario, settings: &Settings, evidence: Option<&mut Evidence>) -> Played<G> {
    let fast = G::with_settings(settings);
    let reference = fast.reference();
    let both = Lockstep::at(&fast, &reference, reference.start(0));
    let mut run = Run { both, turns: 0, latest: None, evidence, actions: Vec::new() };
    let (line, start) = scenario.start.as_ref().map_or((scenario.game.0, None), |(line, start)| (*line, Some(start)));
    if let Err(miss) = run.begin(start) {
        return Played { start: None, actions: Vec::new(), result: Err(run.fault(scenario, line, miss)) };
    }
    let start = Some(run.both.position);
    let result = scenario
        .steps
        .iter()
        .try_for_each(|(line, step)| run.step(step).map_err(|miss| run.fault(scenario, *line, miss)));
    Played { start, actions: run.actions, result }
}

/// Dice that show what a file says. Past its end they count upwards, so that any draw comes to an end.
struct Loaded<'a> {
    faces: &'a [usize],
    used: usize,
    too_high: bool,
}

impl Dice for Loaded<'_> {
    fn below(&mut self, sides: usize) -> usize {
        let face = self.faces.get(self.used).map_or(self.used % sides, |face| face - 1);
        self.used += 1;
        self.too_high |= face >= sides;
        face % sides
    }
}

impl<G: Refereed> Run<'_, G> {
    fn begin(&mut self, start: Option<&Start>) -> Result<(), Miss> {
        let (fast, reference) = (self.both.fast, self.both.reference);
        let first = match start {
            Some(Start::Position(text)) => {
                self.both = Lockstep::at(fast, reference, reference.read_position(text).map_err(Miss::malformed)?);
                return Ok(());
            }
            Some(Start::First(colour)) => self.seat(colour)?,
            Some(Start::Draw(faces)) => self.draw(faces)?,
            None => 0,
        };
        self.note(["setup"]);
        Lockstep::start(fast, reference, first).map(|both| self.both = both).map_err(Miss::disagreement)
    }

    fn draw(&mut self, faces: &[usize]) -> Result<usize, Miss> {
        let [mut dice, mut same_dice] = [0; 2].map(|_| Loaded { faces, used: 0, too_high: false });
        let first = self.both.reference.draw_first(&mut dice);
        if dice.too_high {
            return Err(Miss::malformed("the draw has a number that its dice or lot cannot show"));
        }
        if dice.used != faces.len() {
            let actual = if dice.used > faces.len() {
                "the tie is not yet broken".to_owned()
            } else {
                format!("it ends after {}", dice.used)
            };
            let what = "the draw for first player is not as written".to_owned();
            return Err(Miss::new(what, format!("it ends after {}", faces.len()), actual, vec!["first-player"]));
        }
        if self.both.fast.draw_first(&mut same_dice) != first || same_dice.used != dice.used {
            return Err(Miss::disagreement("the fast engine draws another first player".to_owned()));
        }
        self.note(["first-player"]);
        Ok(first)
    }

    fn step(&mut self, step: &Step) -> Result<(), Miss> {
        match step {
            Step::Roll(text) | Step::Play(text) => self.play(self.action(text)?),
            Step::Expect(assertion) => self.judge(assertion),
            Step::Timeout => {
                let (fast, state) = (self.both.fast, &self.both.state);
                let action = fast.timeout(state).filter(|_| matches!(fast.next(state), Next::Seat(_)));
                self.note(["clock"]);
                self.play(action.ok_or_else(|| {
                    Miss::malformed("`timeout` needs a game with a clock, and a player who is to decide")
                })?)
            }
        }
    }

    fn play(&mut self, action: G::Action) -> Result<(), Miss> {
        let before = self.both.position;
        if !self.both.actions().map_err(Miss::disagreement)?.contains(&action) {
            return Err(self.refusal(action));
        }
        if self.evidence.is_some() {
            self.note(self.both.reference.clauses_at_work(&before, action));
        }
        let effects = self.both.play(action).map_err(Miss::disagreement)?;
        self.turns += u32::from(effects.ends_turn());
        self.latest = Some((before, action, effects));
        self.actions.push(action);
        Ok(())
    }

    fn note(&mut self, clauses: impl IntoIterator<Item = &'static str>) {
        if let Some(evidence) = self.evidence.as_deref_mut() {
            evidence.in_play.extend(clauses);
        }
    }

    pub(super) fn action(&self, text: &str) -> Result<G::Action, Miss> {
        self.both.reference.read_action(text).map_err(Miss::malformed)
    }

    pub(super) fn seat(&self, colour: &str) -> Result<usize, Miss> {
        let colours = || (0..self.both.fast.seats()).map(|seat| self.both.fast.seat_name(seat));
        colours().position(|name| name == colour).ok_or_else(|| Miss::malformed(unknown("player", colour, colours())))
    }

    /// The miss of a file that takes this illegal action for a legal one.
    pub(super) fn refusal(&self, action: G::Action) -> Miss {
        let (reference, position) = (self.both.reference, &self.both.position);
        let mut clauses: Vec<&str> =
            reference.refusals(position, action).iter().map(|refusal| refusal.clause).collect();
        clauses.dedup();
        let what = format!("{} is refused: {}", reference.write_action(action), reference.explain(position, action));
        Miss::new(what, "allowed".to_owned(), format!("refused by {}", clauses.join(", ")), clauses)
    }

    /// The two clauses that say most about a legal action.
    pub(super) fn clauses_of(&self, position: &Position<G>, action: G::Action) -> Vec<&'static str> {
        self.both.reference.clauses_at_work(position, action).into_iter().take(2).collect()
    }

    pub(super) fn latest_clauses(&self) -> Vec<&'static str> {
        self.latest.map(|(before, action, _)| self.clauses_of(&before, action)).unwrap_or_default()
    }

    fn fault(&self, scenario: &Scenario, line: usize, miss: Miss) -> Fault {
        let place = scenario.error(line, miss.what);
        if miss.malformed {
            return Fault::Malformed(place);
        }
        let text = |name: &&str| G::ABOUT.clauses().find(|(clause, _)| clause == name);
        let (board, clauses) =
            (self.both.reference.picture(&self.both.position), miss.clauses.iter().filter_map(text).collect());
        Fault::Failed(Box::new(Failure { place, board, expected: miss.expected, actual: miss.actual, clauses }))
    }
}
