//! A scenario's game in progress, on both engines.

use super::exercised::Exercised;
use super::fault::StepError;
use super::read::Start;
use crate::game::{Dice, Effects, Game, Next, Notation, Position, Probe, Referee, Refereed};
use crate::text::{fold, unknown};
use crate::verify::lockstep::Lockstep;

pub(super) struct Runner<'a, G: Refereed> {
    pub(super) both: Lockstep<'a, G>,
    pub(super) turns: u32,
    /// The latest action, with the position before it and its effects.
    pub(super) latest: Option<(Position<G>, G::Action, Effects)>,
    pub(super) exercised: Option<&'a mut Exercised>,
    pub(super) actions: Vec<G::Action>,
}

/// Dice that show what a file says. Past its end they count upwards, so that any draw comes to an end.
struct FixedDice<'a> {
    faces: &'a [usize],
    used: usize,
    too_high: bool,
}

impl Dice for FixedDice<'_> {
    fn below(&mut self, sides: usize) -> usize {
        let face = self.faces.get(self.used).map_or(self.used % sides, |face| face - 1);
        self.used += 1;
        self.too_high |= face >= sides;
        face % sides
    }
}

impl<G: Refereed> Runner<'_, G> {
    pub(super) fn begin(&mut self, start: Option<&Start>) -> Result<(), StepError> {
        let fast = self.both.fast;
        let reference = self.both.reference;
        let first = match start {
            Some(Start::Position(text)) => {
                self.both =
                    Lockstep::at(fast, reference, reference.read_position(text).map_err(StepError::bad_position)?);
                return Ok(());
            }
            Some(Start::First(colour)) => self.seat(colour)?,
            Some(Start::Draw(faces)) => self.draw(faces)?,
            None => 0,
        };
        self.note(["setup"]);
        Lockstep::start(fast, reference, first).map(|both| self.both = both).map_err(StepError::disagreement)
    }

    fn draw(&mut self, faces: &[usize]) -> Result<usize, StepError> {
        let [mut dice, mut same_dice] = [0; 2].map(|_| FixedDice { faces, used: 0, too_high: false });
        let first = self.both.reference.draw_first(&mut dice);
        if dice.too_high {
            return Err(StepError::malformed("the draw has a number that its dice or lot cannot show"));
        }
        if dice.used != faces.len() {
            let actual = if dice.used > faces.len() {
                "the tie is not yet broken".to_owned()
            } else {
                format!("it ends after {}", dice.used)
            };
            let what = "the draw for first player is not as written".to_owned();
            return Err(StepError::new(what, format!("it ends after {}", faces.len()), actual, vec!["first-player"]));
        }
        if self.both.fast.draw_first(&mut same_dice) != first || same_dice.used != dice.used {
            return Err(StepError::disagreement("the fast engine draws another first player".to_owned()));
        }
        self.note(["first-player"]);
        Ok(first)
    }

    /// Plays for a player whose time has run out.
    pub(super) fn timeout(&mut self) -> Result<(), StepError> {
        let Lockstep { fast, state, .. } = &self.both;
        let (Next::Seat(_), Some(action)) = (fast.next(state), fast.timeout(state)) else {
            return Err(StepError::malformed("`timeout` needs a game with a clock, and a player who is to decide"));
        };
        self.note(["clock"]);
        self.play(action)
    }

    pub(super) fn play(&mut self, action: G::Action) -> Result<(), StepError> {
        let before = self.both.position;
        if !self.both.actions().map_err(StepError::disagreement)?.contains(&action) {
            return Err(self.refusal(action));
        }
        if self.exercised.is_some() {
            self.note(self.both.reference.clauses_at_work(&before, action));
        }
        let effects = self.both.play(action).map_err(StepError::disagreement)?;
        self.turns += u32::from(effects.ends_turn());
        self.latest = Some((before, action, effects));
        self.actions.push(action);
        Ok(())
    }

    fn note(&mut self, clauses: impl IntoIterator<Item = &'static str>) {
        if let Some(exercised) = self.exercised.as_deref_mut() {
            exercised.in_play.extend(clauses);
        }
    }

    pub(super) fn action(&self, text: &str) -> Result<G::Action, StepError> {
        self.both.reference.read_action(text).map_err(|error| StepError::malformed(error).at(text))
    }

    pub(super) fn seat(&self, colour: &str) -> Result<usize, StepError> {
        let colours = || (0..self.both.fast.seats()).map(|seat| self.both.fast.seat_name(seat));
        let seat = colours().position(|name| fold(name) == colour);
        seat.ok_or_else(|| StepError::malformed(unknown("player", colour, colours())).at(colour))
    }

    /// The error of a file that takes this illegal action for a legal one.
    pub(super) fn refusal(&self, action: G::Action) -> StepError {
        let reference = self.both.reference;
        let position = &self.both.position;
        let mut clauses: Vec<&str> =
            reference.refusals(position, action).iter().map(|refusal| refusal.clause).collect();
        clauses.dedup();
        let what = format!("{} is refused: {}", reference.write_action(action), reference.explain(position, action));
        let actual =
            if clauses.is_empty() { "refused".to_owned() } else { format!("refused by {}", clauses.join(", ")) };
        StepError::new(what, "allowed".to_owned(), actual, clauses)
    }

    /// The two clauses that say most about a legal action.
    pub(super) fn clauses_of(&self, position: &Position<G>, action: G::Action) -> Vec<&'static str> {
        self.both.reference.clauses_at_work(position, action).into_iter().take(2).collect()
    }

    pub(super) fn latest_clauses(&self) -> Vec<&'static str> {
        self.latest.map(|(before, action, _)| self.clauses_of(&before, action)).unwrap_or_default()
    }
}
