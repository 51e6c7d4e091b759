//! What an action did, read from the positions before and after it.

use crate::game::{Effects, Game};
use crate::language::{Language, say};
use crate::parques::action::{Action, Part, Place, Roll};
use crate::parques::board::Board;
use crate::parques::event;
use crate::parques::fast::{Parques, State};
use crate::parques::position::Turn;

/// Some tokens of one seat that went to jail, and where they stood.
#[derive(PartialEq)]
pub(super) struct Loss {
    pub(super) seat: usize,
    pub(super) place: Place,
    tokens: u8,
}

pub(super) struct Story {
    /// The turn as it stood before the action.
    pub(super) turn: Turn,
    /// The places that each moving token came by, from first to last.
    pub(super) ways: Vec<Vec<Place>>,
    pub(super) jailed: Vec<Loss>,
    action: Action,
    effects: Effects,
    board: Board,
}

impl Story {
    /// `None` if the game was already over.
    pub(super) fn of(game: &Parques, state: &State, action: Action) -> Option<Story> {
        let board = game.layout();
        let before = game.position_of(state);
        let mut state = *state;
        let turn = before.turn()?;
        let effects = game.apply(&mut state, action);
        let after = game.position_of(&state);

        let way = |Part { from, steps }| {
            [from].into_iter().chain(board.onwards(turn.seat, from).take(steps.into())).collect()
        };
        let out = || vec![Place::Jail, board.start(turn.seat)];
        let ways = match action {
            Action::Move(part) => vec![way(part)],
            Action::Split(first, second) => vec![way(first), way(second)],
            Action::Stopover(part, onward) => vec![way(Part { steps: part.steps + onward, ..part })],
            Action::Out => vec![out()],
            Action::OutAnd(part) => vec![out(), way(part)],
            Action::Crown(place) => vec![vec![place, Place::Home]],
            Action::Burn(place) | Action::Huff(place) => vec![vec![place, Place::Jail]],
            Action::Roll(_) | Action::Waive | Action::Pass => Vec::new(),
        };
        let mut jailed = Vec::new();
        if let Action::Burn(place) | Action::Huff(place) = action {
            jailed.push(Loss { seat: turn.seat, place, tokens: 1 });
        }
        for seat in board.seats().filter(|&seat| seat != turn.seat) {
            let places = before.tokens(seat).iter().map(|token| token.place);
            let emptied = places.filter(|&place| place.in_play() && after.count(seat, place) == 0);
            jailed.extend(emptied.map(|place| Loss { seat, place, tokens: before.count(seat, place) }));
        }
        jailed.dedup();
        Some(Story { turn, ways, jailed, action, effects, board })
    }

    pub(super) fn words(&self, language: Language) -> String {
        let colour = |seat| language.seat(self.board.colour(seat));
        let journey = |way: &Vec<Place>| match way[way.len() - 1] {
            Place::Home => say!(language, "parques-journey-home", from = way[0].to_string()),
            to => say!(language, "parques-journey", from = way[0].to_string(), to = to.to_string()),
        };
        let moves = |ways: &[_]| say!(language, "parques-moves", journeys = language.list(ways.iter().map(journey)));
        let frees = || say!(language, "parques-frees", tokens = self.effects.count(event::RELEASE));
        let mut deed = match self.action {
            Action::Roll(Roll::Two(high, low)) if high == low => say!(language, "parques-rolls-double", die = high),
            Action::Roll(Roll::Two(high, low)) => say!(language, "parques-rolls", high = high, low = low),
            Action::Roll(Roll::One(die)) => say!(language, "parques-rolls-one", die = die),
            Action::Move(_) | Action::Stopover(..) | Action::Split(..) => moves(&self.ways),
            Action::Out => frees(),
            Action::OutAnd(_) => language.list([frees(), moves(&self.ways[1..])]),
            Action::Crown(place) => say!(language, "parques-crowns", place = place.to_string()),
            Action::Burn(place) => return say!(language, "parques-burns", place = place.to_string()),
            Action::Huff(place) => {
                return say!(language, "parques-huffs", colour = colour(self.turn.seat), place = place.to_string());
            }
            Action::Waive => say!(language, "parques-waives"),
            Action::Pass => say!(language, "parques-passes"),
        };
        let victims = |&Loss { seat, place, tokens }: &Loss| {
            say!(language, "parques-victims", tokens = tokens, colour = colour(seat), place = place.to_string())
        };
        if !self.jailed.is_empty() {
            let victims = language.list(self.jailed.iter().map(victims));
            deed = say!(language, "parques-capturing", deed = deed, victims = victims);
        }
        if self.effects.count(event::MISSED_CAPTURE) > 0 {
            deed = say!(language, "parques-missing", deed = deed);
        }
        deed
    }
}
