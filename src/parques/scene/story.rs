//! What an action did, read from the positions before and after it.

use crate::game::{Effects, Game};
use crate::parques::action::{Action, Part, Place, Roll};
use crate::parques::board::Board;
use crate::parques::event;
use crate::parques::fast::{Parques, State};
use crate::parques::position::Turn;
use crate::text::counted;

pub(super) struct Story {
    /// The turn as it stood before the action.
    pub(super) turn: Turn,
    /// The places that each moving token came by, from first to last.
    pub(super) ways: Vec<Vec<Place>>,
    /// Each seat that lost tokens to jail, and where they stood.
    pub(super) jailed: Vec<(usize, Place)>,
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
            jailed.push((turn.seat, place));
        }
        for seat in board.seats().filter(|&seat| seat != turn.seat) {
            let places = before.tokens(seat).iter().map(|token| token.place);
            let emptied = places.filter(|&place| place.in_play() && after.count(seat, place) == 0);
            jailed.extend(emptied.map(|place| (seat, place)));
        }
        jailed.dedup();
        Some(Story { turn, ways, jailed, action, effects, board })
    }

    pub(super) fn words(&self) -> String {
        let journey = |way: &Vec<Place>| format!("{} to {}", way[0], way[way.len() - 1]);
        let freed = counted(self.effects.count(event::RELEASE).into(), "token");
        let mut words = match self.action {
            Action::Roll(Roll::Two(high, low)) if high == low => format!("rolls a double {high}"),
            Action::Roll(Roll::Two(high, low)) => format!("rolls {high} and {low}"),
            Action::Roll(Roll::One(die)) => format!("rolls {die}"),
            Action::Move(_) | Action::Stopover(..) => format!("moves {}", journey(&self.ways[0])),
            Action::Split(..) => format!("moves {} and {}", journey(&self.ways[0]), journey(&self.ways[1])),
            Action::Out => format!("frees {freed}"),
            Action::OutAnd(_) => format!("frees {freed} and moves {}", journey(&self.ways[1])),
            Action::Crown(place) => format!("sends the token on {place} home for a third double"),
            Action::Burn(place) => return format!("loses the token on {place} to jail for a third double"),
            Action::Huff(place) => return format!("huffs {}'s token on {place}", self.board.colour(self.turn.seat)),
            Action::Waive => "waives the huff".to_owned(),
            Action::Pass => "passes".to_owned(),
        };
        let victims: Vec<String> =
            self.jailed.iter().map(|&(seat, place)| format!("{} on {place}", self.board.colour(seat))).collect();
        if !victims.is_empty() {
            words += &format!(", capturing {}", victims.join(" and "));
        }
        if self.effects.count(event::MISSED_CAPTURE) > 0 {
            words += ", missing a capture";
        }
        words
    }
}
