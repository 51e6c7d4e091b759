//! A game of a case as the reference engine plays it, in plain values against which any output can be checked.

use std::collections::BTreeMap;

use super::case::Case;
use super::games::{find, with_game};
use crate::game::{Amended, Configurable, Next, Notation, Outcome, Refereed};
use crate::options::Settings;

/// One action of a game.
#[derive(Clone, Debug)]
pub struct Step {
    /// The position before it.
    pub position: String,
    /// The seat that decided, or `None` for chance.
    pub seat: Option<usize>,
    /// The seat in which that player began.
    pub player: Option<usize>,
    /// Every action that was legal.
    pub legal: Vec<String>,
    /// The one that was played.
    pub action: String,
    /// The events that it caused, and how often.
    pub events: BTreeMap<&'static str, u32>,
    /// Whether it ended a turn.
    pub ends_turn: bool,
}

/// A game, as far as it was played.
#[derive(Clone, Debug)]
pub struct Replayed {
    /// The seat that moved first.
    pub first: usize,
    /// Its actions.
    pub steps: Vec<Step>,
    /// The position after the last.
    pub end: String,
    /// `None` if the game is not over.
    pub outcome: Option<Outcome>,
    /// Each seat's place, from 1, if it has been settled. A game that no one won settles none.
    pub places: Vec<Option<u8>>,
    /// For each seat, the seat in which the player who ended in it began.
    pub began_in: Vec<usize>,
}

impl Replayed {
    /// The seats that came first.
    pub fn winners(&self) -> Vec<usize> {
        (0..self.places.len()).filter(|&seat| self.places[seat] == Some(1)).collect()
    }

    /// The place in the order of play, from 0, of the player who ended in a seat.
    pub fn order_of(&self, seat: usize) -> usize {
        let seats = self.places.len();
        (self.began_in[seat] + seats - self.first) % seats
    }

    /// The turns that were completed.
    pub fn turns(&self) -> usize {
        self.steps.iter().filter(|step| step.ends_turn).count()
    }

    /// How often an event happened.
    pub fn count(&self, event: &str) -> u32 {
        self.steps.iter().filter_map(|step| step.events.get(event)).sum()
    }
}

impl Case {
    /// Has the reference engine play the actions of a game that this colour began, unless a position says who does.
    /// An illegal one is a panic.
    pub fn replay(&self, first: &str, actions: &[&str]) -> Replayed {
        let first = self.seats.iter().position(|colour| colour == first).expect("a colour at the table");
        let settings = Settings::from_pairs(find(self.game).about().schema, &self.rules()).expect("valid rules");
        with_game!(find(self.game), G => self.replay_by(&Amended::<G>::with_settings(&settings).reference(), first, actions))
    }

    fn replay_by<R: Notation>(&self, reference: &R, first: usize, actions: &[&str]) -> Replayed {
        let first = reference.fixed_first().unwrap_or(first);
        let mut state = reference.start(first);
        let mut steps = Vec::new();
        for &word in actions {
            let position = reference.write_position(&state);
            let legal = reference.legal(&state);
            let action = reference.read_action(word).ok().filter(|action| legal.contains(action));
            let action = action.unwrap_or_else(|| panic!("{}: `{word}` is illegal in {position}", self.rule_flags()));
            let seat = if let Next::Seat(seat) = reference.next(&state) { Some(seat) } else { None };
            let player = seat.map(|seat| reference.began_in(&state, seat));
            let effects = reference.apply(&mut state, action);
            let counts = R::EVENTS.iter().enumerate().map(|(at, event)| (event.name(), effects.count(at).into()));
            steps.push(Step {
                position,
                seat,
                player,
                legal: legal.into_iter().map(|action| reference.write_action(action)).collect(),
                action: word.to_owned(),
                events: counts.filter(|&(_, count)| count > 0).collect(),
                ends_turn: effects.ends_turn(),
            });
        }
        let outcome = if let Next::Over(outcome) = reference.next(&state) { Some(outcome) } else { None };
        let place = |seat| match outcome {
            Some(outcome) => outcome.winner().and(outcome.rank(seat)),
            None => reference.place(&state, seat),
        };
        Replayed {
            first,
            steps,
            end: reference.write_position(&state),
            outcome,
            places: (0..reference.seats()).map(place).collect(),
            began_in: (0..reference.seats()).map(|seat| reference.began_in(&state, seat)).collect(),
        }
    }
}
