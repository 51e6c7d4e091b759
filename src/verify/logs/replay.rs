//! Following one logged game through the rules, with the game's type put out of sight.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::dice::Roll;
use super::players::{Roster, Seating, Who, has_colours, is_no_one, sure_seat};
use super::{colours, spelling};
use crate::game::{About, Amended, Configurable, Ending, Evaluate, MAX_SEATS, Next, Probe, Referee, Refereed, Refusal};
use crate::options::{OptionError, Settings};
use crate::text::{fold, quote};

/// The most spellings of actions that are remembered, and the longest. Real logs have a few thousand short ones.
const MAX_SPELLINGS: (usize, usize) = (1 << 16, 64);

/// The most rolls that wait for a game to show which colour began. Fair dice show it within a few dozen.
const MAX_WAITING: usize = 256;

/// A game that logs may be of.
#[derive(Clone, Copy)]
pub(crate) struct Rulebook {
    pub(crate) about: &'static About,
    pub(super) umpire: fn(&Settings) -> Result<Rc<dyn Umpire>, OptionError>,
}

impl Rulebook {
    pub(crate) fn of<G: Refereed + Evaluate>() -> Rulebook {
        let umpire = |settings: &Settings| -> Result<Rc<dyn Umpire>, OptionError> {
            settings.check()?;
            if !settings.amendments.wrap_the_game() {
                return Ok(Rc::new(GameUmpire::new(G::with_settings(settings))));
            }
            Amended::<G>::check(settings)?;
            Ok(Rc::new(GameUmpire::new(Amended::<G>::with_settings(settings))))
        };
        Rulebook { about: G::ABOUT, umpire }
    }
}

/// The first thing in a game that the rules forbid.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Violation {
    pub(crate) clause: &'static str,
    pub(crate) reason: String,
    pub(crate) position: String,
    pub(crate) board: String,
    #[serde(skip)]
    pub(crate) about: &'static About,
}

pub(super) enum Trouble {
    Unreadable(String),
    Illegal(Box<Violation>),
}

/// A game under one choice of options.
pub(super) trait Umpire {
    fn reads(&self, action: &str) -> bool;

    /// A game from a position, or else from the setup. Either text may be empty.
    fn begin(self: Rc<Self>, first: &str, position: &str) -> Result<Box<dyn Replay>, String>;
}

/// One logged game, as far as it has been read.
pub(super) trait Replay {
    /// `name` is the player's own, where `player` is a colour. Either may be empty.
    fn play(&mut self, player: &str, name: &str, action: &str) -> Result<(), Trouble>;

    /// Gives the rolls since the last call, once it is known which colours made them.
    fn take_settled_rolls(&mut self, visit: &mut dyn FnMut(&Roll<'_>));

    /// Gives the rolls since the last call, without a player if the game has not shown which colour began.
    fn take_rolls(&mut self, visit: &mut dyn FnMut(&Roll<'_>));

    /// Plays what the log may have left out at its end, and tells whether the game is over.
    fn finish(&mut self) -> bool;

    /// Holds the log to its word on who began.
    fn confirm_first(&mut self, first: &str) -> Result<(), Trouble>;

    /// Holds the log to its word on who won.
    fn confirm_winner(&mut self, winner: &str) -> Result<(), Trouble>;
}

/// An action as it was read, with its dice if it is a roll.
type Spelt<G> = (<G as crate::game::Game>::Action, Option<[u8; 2]>);

struct GameUmpire<G: Refereed + Evaluate> {
    game: G,
    pass: Option<G::Action>,
    spellings: RefCell<FxHashMap<Box<str>, Spelt<G>>>,
}

impl<G: Refereed + Evaluate> GameUmpire<G> {
    fn new(game: G) -> Self {
        GameUmpire { pass: game.read_action("pass").ok(), game, spellings: RefCell::default() }
    }

    fn action(&self, text: &str) -> Result<Spelt<G>, String> {
        if let Some(&known) = self.spellings.borrow().get(text) {
            return Ok(known);
        }
        let dice = spelling::dice(text).filter(|_| self.game.has_chance());
        let plain = dice.as_ref().map(|dice| dice.iter().map(u8::to_string).collect::<Vec<_>>().join("-"));
        let action = self.game.read_action(plain.as_deref().unwrap_or(text)).map_err(|error| error.to_string())?;
        let spelt = (action, dice.map(|dice| [dice[0], dice.get(1).copied().unwrap_or(0)]));
        let mut spellings = self.spellings.borrow_mut();
        if spellings.len() < MAX_SPELLINGS.0 && text.len() <= MAX_SPELLINGS.1 {
            spellings.insert(text.into(), spelt);
        }
        Ok(spelt)
    }

    /// The action that a log may leave out here: a forced pass, or letting a slip go.
    fn unspoken(&self, state: &G::State) -> Option<G::Action> {
        let forced = || self.pass.filter(|&pass| self.allows(state, pass) && self.game.count_actions(state) == 1);
        self.game.overlook(state).or_else(forced)
    }

    fn allows(&self, state: &G::State, action: G::Action) -> bool {
        let mut allowed = false;
        self.game.actions(state, |legal| allowed |= legal == action);
        allowed
    }

    /// Who decides, or who rolls: a roll belongs to the player whom it can leave to decide, or make the winner.
    fn actor(&self, state: &G::State) -> Option<usize> {
        let concerned = |roll| {
            let mut after = *state;
            self.game.apply(&mut after, roll);
            match self.game.next(&after) {
                Next::Seat(seat) => Some(seat),
                Next::Chance => None,
                Next::Over(outcome) => outcome.winner(),
            }
        };
        match self.game.next(state) {
            Next::Seat(seat) => Some(seat),
            // Any one roll nearly always tells, and listing them all is slow.
            Next::Chance => concerned(self.game.random_action(state, 0)?)
                .or_else(|| self.game.legal(state).into_iter().find_map(concerned)),
            Next::Over(_) => None,
        }
    }

    fn violation(&self, state: &G::State, Refusal { clause, reason }: Refusal) -> Trouble {
        Trouble::Illegal(Box::new(Violation {
            clause,
            reason,
            position: self.game.write_position(state),
            board: self.game.picture(state),
            about: G::ABOUT,
        }))
    }

    /// The violation of a log that says something false of its game. Not every rulebook has a clause for that.
    fn false_claim(&self, state: &G::State, clause: &'static str, reason: String) -> Trouble {
        let clause = if G::ABOUT.clauses().any(|(name, _)| name == clause) { clause } else { "turn" };
        self.violation(state, Refusal { clause, reason })
    }
}

impl<G: Refereed + Evaluate> Umpire for GameUmpire<G> {
    fn reads(&self, action: &str) -> bool {
        self.action(action).is_ok()
    }

    fn begin(self: Rc<Self>, first: &str, position: &str) -> Result<Box<dyn Replay>, String> {
        let game = &self.game;
        let course = |first, state| Course { state, decided: state, seating: Seating::default(), first };
        let setup = |first| course(first, game.start(first));
        let courses = match (sure_seat(game, first).map_err(|cause| format!("in `first`: {cause}"))?, position) {
            (Some(first), "") => vec![setup(first)],
            (None, "") => (0..game.seats()).map(setup).collect(),
            _ => {
                let position = if has_colours(game) { &colours::translate(position) } else { position };
                let state = game.read_position(position).map_err(|error| format!("in the start position: {error}"))?;
                vec![course(self.actor(&state).unwrap_or(0), state)]
            }
        };
        Ok(Box::new(Following { rules: self, courses, roster: Roster::default(), rolls: Vec::new() }))
    }
}

/// Where a game stands.
#[derive(Clone)]
struct Course<G: Refereed + Evaluate> {
    state: G::State,
    /// The state before the latest play, which explains whose turn it is.
    decided: G::State,
    seating: Seating,
    /// The seat that began, which tells this course from the others.
    first: usize,
}

impl<G: Refereed + Evaluate> Course<G> {
    fn apply(&mut self, rules: &GameUmpire<G>, action: G::Action) {
        if rules.game.overlook(&self.state).is_none() {
            self.decided = self.state;
        }
        rules.game.apply(&mut self.state, action);
    }

    fn skip(&mut self, rules: &GameUmpire<G>) -> bool {
        rules.unspoken(&self.state).map(|action| self.apply(rules, action)).is_some()
    }

    /// Whether it is for this player to act. Once the game is over, no one is any more out of turn than another.
    fn awaits(&self, rules: &GameUmpire<G>, who: Who) -> bool {
        match who {
            Who::Anyone => true,
            Who::Dice => !matches!(rules.game.next(&self.state), Next::Seat(_)),
            _ => rules.actor(&self.state).is_none_or(|seat| self.seating.admits(who, seat)),
        }
    }

    /// The course after an action, and after whatever the log left out before it.
    fn after(&self, rules: &GameUmpire<G>, who: Who, action: G::Action) -> Option<Self> {
        let mut course = self.clone();
        while !(rules.allows(&course.state, action) && course.awaits(rules, who)) {
            course.skip(rules).then_some(())?;
        }
        if let Who::Named(_) = who
            && let Some(seat) = rules.actor(&course.state)
        {
            course.seating.seat(who, seat);
        }
        course.apply(rules, action);
        Some(course)
    }

    /// Who made the latest action, if that was a roll.
    fn roller(&self, rules: &GameUmpire<G>) -> Option<usize> {
        match (rules.game.next(&self.decided), rules.game.next(&self.state)) {
            (Next::Chance, Next::Seat(seat)) => Some(seat),
            (Next::Chance, _) => rules.actor(&self.decided),
            _ => None,
        }
    }

    /// A roll is judged where the dice are due, and a decision where its player first had one to make.
    fn objection(mut self, rules: &GameUmpire<G>, who: Who, (action, dice): Spelt<G>) -> Trouble {
        while (dice.is_some() || !self.awaits(rules, who)) && self.skip(rules) {}
        let game = &rules.game;
        let reference = game.reference();
        let refusal = reference.refusals(&game.unpack(&self.state), action).into_iter().next();
        let refusal = refusal.filter(|_| self.awaits(rules, who)).unwrap_or_else(|| {
            let [due, latest] = [&self.state, &self.decided].map(|state| rules.actor(state));
            // The latest play is at issue only if its player was denied a roll, or took one too many.
            let concerned = due == latest || latest.is_some_and(|seat| self.seating.admits(who, seat));
            let disputed = concerned && dice.is_some() && game.next(&self.state) == Next::Chance;
            let clause = if disputed { reference.clause_of_succession(&game.unpack(&self.decided)) } else { "turn" };
            let due = due.map_or("no one", |seat| game.seat_name(seat));
            Refusal { clause, reason: format!("it is for {due} to act") }
        });
        rules.violation(&self.state, refusal)
    }
}

struct Following<G: Refereed + Evaluate> {
    rules: Rc<GameUmpire<G>>,
    /// Never empty. There are several while a log without colours has yet to show which one began.
    courses: Vec<Course<G>>,
    roster: Roster,
    /// The rolls that have yet to be taken.
    rolls: Vec<WaitingRoll>,
}

struct WaitingRoll {
    dice: [u8; 2],
    /// The seat that rolled, for each seat that may have begun the game.
    rollers: [Option<u8>; MAX_SEATS],
}

impl<G: Refereed + Evaluate> Following<G> {
    /// Keeps the courses that pass a test, unless none does.
    fn narrow(courses: &mut Vec<Course<G>>, test: impl Fn(&Course<G>) -> bool) -> bool {
        let possible = courses.iter().any(&test);
        if possible {
            courses.retain(test);
        }
        possible
    }
}

impl<G: Refereed + Evaluate> Replay for Following<G> {
    fn play(&mut self, player: &str, name: &str, action: &str) -> Result<(), Trouble> {
        let rules = &*self.rules;
        let spelt @ (action, dice) = rules.action(action).map_err(Trouble::Unreadable)?;
        let who = self.roster.enrol(&rules.game, player).map_err(Trouble::Unreadable)?;
        self.roster.add_alias(name, who);
        if self.roster.is_mixed()
            && !Self::narrow(&mut self.courses, |course| self.roster.fits(&rules.game, &course.seating))
        {
            return Err(Trouble::Unreadable(format!(
                "{} is a colour, and the other players have names",
                quote(player)
            )));
        }
        self.courses.sort_by_key(|course| !course.awaits(rules, who));
        // A failure must leave every course standing, or the waiting rolls would be put down to one of them.
        let mut kept = 0;
        for at in 0..self.courses.len() {
            if let Some(after) = self.courses[at].after(rules, who, action) {
                self.courses[kept] = after;
                kept += 1;
            }
        }
        if kept == 0 {
            return Err(self.courses[0].clone().objection(rules, who, spelt));
        }
        self.courses.truncate(kept);
        if let Some(dice) = dice {
            let mut rollers = [None; MAX_SEATS];
            self.courses.iter().for_each(|course| rollers[course.first] = course.roller(rules).map(|seat| seat as u8));
            if rollers != [None; MAX_SEATS] {
                self.rolls.push(WaitingRoll { dice, rollers });
            }
        }
        Ok(())
    }

    fn take_settled_rolls(&mut self, visit: &mut dyn FnMut(&Roll<'_>)) {
        if !self.rolls.is_empty() && (self.courses.len() == 1 || self.rolls.len() >= MAX_WAITING) {
            self.take_rolls(visit);
        }
    }

    fn take_rolls(&mut self, visit: &mut dyn FnMut(&Roll<'_>)) {
        let first = (self.courses.len() == 1).then(|| self.courses[0].first);
        for WaitingRoll { dice, rollers } in self.rolls.drain(..) {
            let seat = first.and_then(|first| rollers[first]).map(usize::from);
            visit(&Roll { player: seat.map(|seat| (seat, self.rules.game.seat_name(seat))), dice });
        }
    }

    fn finish(&mut self) -> bool {
        for course in &mut self.courses {
            while course.skip(&self.rules) {}
        }
        matches!(self.rules.game.next(&self.courses[0].state), Next::Over(_))
    }

    fn confirm_first(&mut self, first: &str) -> Result<(), Trouble> {
        let game = &self.rules.game;
        let meant = self.roster.identify(game, "first", first).map_err(Trouble::Unreadable)?;
        if Self::narrow(&mut self.courses, |it| meant.iter().any(|&who| it.seating.admits(who, it.first))) {
            return Ok(());
        }
        let course = &self.courses[0];
        let began = if self.courses.len() == 1 { game.seat_name(course.first) } else { "another" };
        let reason = format!("the log gives the first player as {}, but {began} began", quote(first));
        Err(self.rules.false_claim(&course.state, "first-player", reason))
    }

    fn confirm_winner(&mut self, winner: &str) -> Result<(), Trouble> {
        let game = &self.rules.game;
        let meant = match self.roster.identify(game, "winner", winner) {
            Err(_) if is_no_one(winner) => Vec::new(),
            identified => identified.map_err(Trouble::Unreadable)?,
        };
        let agrees = |course: &Course<G>| match game.next(&course.state) {
            Next::Over(outcome) if outcome.ending() == Ending::Win => {
                let mut winners = (0..game.seats()).filter(|&seat| outcome.rank(seat) == Some(1));
                winners.any(|seat| meant.iter().any(|&who| course.seating.admits(who, seat)))
            }
            Next::Over(_) => is_no_one(winner),
            _ => fold(winner) == "none",
        };
        if Self::narrow(&mut self.courses, agrees) {
            return Ok(());
        }
        let state = &self.courses[0].state;
        let truth = match game.next(state) {
            Next::Over(outcome) => {
                format!("{} has won", outcome.winner().map_or("no one", |seat| game.seat_name(seat)))
            }
            _ => "the game is not over".to_owned(),
        };
        Err(self.rules.false_claim(state, "win", format!("the log gives the winner as {}, but {truth}", quote(winner))))
    }
}
