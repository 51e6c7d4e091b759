//! Following one logged game through the rules, with the game's type put out of sight.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::players::{Roster, Seating, Who};
use super::spelling;
use crate::game::{About, Evaluate, Next, Probe, Referee, Refereed, Refusal};
use crate::options::Settings;
use crate::text::{fold, quote};

/// The most spellings of actions that are remembered, and the longest. Real logs have a few thousand short ones.
const MAX_SPELLINGS: (usize, usize) = (1 << 16, 64);

/// A game that logs may be of.
#[derive(Clone, Copy)]
pub(crate) struct Rulebook {
    pub(crate) about: &'static About,
    pub(super) umpire: fn(&Settings) -> Rc<dyn Umpire>,
}

impl Rulebook {
    pub(crate) fn of<G: Refereed + Evaluate>() -> Rulebook {
        Rulebook { about: G::ABOUT, umpire: |settings| Rc::new(Rules::new(G::with_settings(settings))) }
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

/// Dice that were rolled. The second is 0 where only one was.
pub(super) struct Roll<'a> {
    pub(super) seat: usize,
    pub(super) player: &'a str,
    pub(super) dice: [u8; 2],
}

/// A game under one choice of options.
pub(super) trait Umpire {
    fn reads(&self, action: &str) -> bool;

    /// A game from a position, or else from the setup. Either text may be empty.
    fn begin(self: Rc<Self>, first: &str, position: &str) -> Result<Box<dyn Replay>, String>;
}

pub(super) trait Replay {
    fn play(&mut self, player: &str, action: &str) -> Result<Option<Roll<'_>>, Trouble>;

    /// Whether the game is over. `winner` is who the log says won, if it says.
    fn finish(&mut self, winner: &str) -> Result<bool, Trouble>;
}

/// An action as it was read, with its dice if it is a roll.
type Spelt<G> = (<G as crate::game::Game>::Action, Option<[u8; 2]>);

struct Rules<G: Refereed + Evaluate> {
    game: G,
    pass: Option<G::Action>,
    spellings: RefCell<FxHashMap<Box<str>, Spelt<G>>>,
}

impl<G: Refereed + Evaluate> Rules<G> {
    fn new(game: G) -> Self {
        Rules { pass: game.read_action("pass").ok(), game, spellings: RefCell::default() }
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
        let forced = || self.pass.filter(|&pass| self.allows(state, pass));
        self.game.overlook(state).or_else(forced)
    }

    fn allows(&self, state: &G::State, action: G::Action) -> bool {
        let mut allowed = false;
        self.game.actions(state, |legal| allowed |= legal == action);
        allowed
    }

    /// Who decides, or who rolls.
    fn actor(&self, state: &G::State) -> Option<usize> {
        let mut state = *state;
        if self.game.next(&state) == Next::Chance {
            let roll = self.game.random_action(&state, 0)?;
            self.game.apply(&mut state, roll);
        }
        match self.game.next(&state) {
            Next::Seat(seat) => Some(seat),
            _ => None,
        }
    }

    fn violation(&self, state: &G::State, Refusal { clause, reason }: Refusal) -> Trouble {
        let (position, board) = (self.game.write_position(state), self.game.picture(state));
        Trouble::Illegal(Box::new(Violation { clause, reason, position, board, about: G::ABOUT }))
    }
}

impl<G: Refereed + Evaluate> Umpire for Rules<G> {
    fn reads(&self, action: &str) -> bool {
        self.action(action).is_ok()
    }

    fn begin(self: Rc<Self>, first: &str, position: &str) -> Result<Box<dyn Replay>, String> {
        let states = match (Roster::default().who(&self.game, first)?, position) {
            (Who::Seat(first), "") => vec![self.game.start(first)],
            (_, "") => (0..self.game.seats()).map(|first| self.game.start(first)).collect(),
            _ => vec![self.game.read_position(position).map_err(|error| format!("in the start position: {error}"))?],
        };
        let course = |state| Course { state, decided: state, seating: Seating::default() };
        let courses = states.into_iter().map(course).collect();
        Ok(Box::new(Following { rules: self, courses, roster: Roster::default() }))
    }
}

/// Where a game stands.
#[derive(Clone)]
struct Course<G: Refereed + Evaluate> {
    state: G::State,
    /// The state before the latest play, which explains whose turn it is.
    decided: G::State,
    seating: Seating,
}

impl<G: Refereed + Evaluate> Course<G> {
    fn apply(&mut self, rules: &Rules<G>, action: G::Action) {
        if rules.game.overlook(&self.state).is_none() {
            self.decided = self.state;
        }
        rules.game.apply(&mut self.state, action);
    }

    fn skip(&mut self, rules: &Rules<G>) -> bool {
        rules.unspoken(&self.state).map(|action| self.apply(rules, action)).is_some()
    }

    /// Whether it is for this player to act. Once the game is over, no one is any more out of turn than another.
    fn awaits(&self, rules: &Rules<G>, who: Who) -> bool {
        who == Who::Anyone || rules.actor(&self.state).is_none_or(|seat| self.seating.admits(who, seat))
    }

    /// The course after an action, and after whatever the log left out before it.
    fn after(&self, rules: &Rules<G>, who: Who, action: G::Action) -> Option<Self> {
        let mut course = self.clone();
        while !(rules.allows(&course.state, action) && course.awaits(rules, who)) {
            course.skip(rules).then_some(())?;
        }
        if let Who::Named(_) = who {
            course.seating.seat(who, rules.actor(&course.state)?);
        }
        course.apply(rules, action);
        Some(course)
    }

    /// A roll is judged where the dice are due, and a decision where its player first had one to make.
    fn objection(mut self, rules: &Rules<G>, who: Who, (action, dice): Spelt<G>) -> Trouble {
        while (dice.is_some() || !self.awaits(rules, who)) && self.skip(rules) {}
        let (game, reference) = (&rules.game, rules.game.reference());
        let refusal = reference.refusals(&game.unpack(&self.state), action).into_iter().next();
        let refusal = refusal.filter(|_| self.awaits(rules, who)).unwrap_or_else(|| {
            let (due, latest) = (rules.actor(&self.state), rules.actor(&self.decided));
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
    rules: Rc<Rules<G>>,
    /// Never empty. There are several while a log without colours has yet to show which one began.
    courses: Vec<Course<G>>,
    roster: Roster,
}

impl<G: Refereed + Evaluate> Replay for Following<G> {
    fn play(&mut self, player: &str, action: &str) -> Result<Option<Roll<'_>>, Trouble> {
        let rules = &*self.rules;
        let spelt @ (action, dice) = rules.action(action).map_err(Trouble::Unreadable)?;
        let who = self.roster.who(&rules.game, player).map_err(Trouble::Unreadable)?;
        self.courses.sort_by_key(|course| !course.awaits(rules, who));
        let likeliest = self.courses[0].clone();
        self.courses.retain_mut(|course| course.after(rules, who, action).map(|after| *course = after).is_some());
        let Some(course) = self.courses.first() else {
            self.courses.push(likeliest.clone());
            return Err(likeliest.objection(rules, who, spelt));
        };
        let roll = dice.and_then(|dice| Some((rules.actor(&course.state)?, dice)));
        Ok(roll.map(|(seat, dice)| Roll { seat, player: rules.game.seat_name(seat), dice }))
    }

    fn finish(&mut self, winner: &str) -> Result<bool, Trouble> {
        let (rules, course) = (&*self.rules, &mut self.courses[0]);
        while course.skip(rules) {}
        let (over, actual) = match rules.game.next(&course.state) {
            Next::Over(outcome) => (true, outcome.winner()),
            _ => (false, None),
        };
        let agrees = if ["none", "draw"].contains(&fold(winner).as_str()) {
            actual.is_none()
        } else {
            // The winner may be given as a colour even where the players are not.
            let who = self.roster.who(&rules.game, winner).or_else(|_| Roster::default().who(&rules.game, winner));
            match who.map_err(Trouble::Unreadable)? {
                Who::Anyone => true,
                who => actual.is_some_and(|seat| course.seating.admits(who, seat)),
            }
        };
        if agrees {
            return Ok(over);
        }
        let name = actual.map_or("no one", |seat| rules.game.seat_name(seat));
        let truth = if over { format!("{name} has won") } else { "the game is not over".to_owned() };
        let reason = format!("the log gives the winner as {}, but {truth}", quote(winner));
        Err(rules.violation(&course.state, Refusal { clause: "win", reason }))
    }
}
