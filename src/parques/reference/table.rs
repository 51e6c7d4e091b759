//! The questions that the clauses ask of a position.

use crate::parques::action::{Action, Part, Place, Roll};
use crate::parques::board::Board;
use crate::parques::position::{Position, Token, Turn};
use crate::parques::rules::{FreeingDoubles, OneDie, Release, Rules, ThreeDoubles, TriesWhen};

/// A game in progress, seen by the player whose turn it is.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) board: &'a Board,
    pub(super) rules: &'a Rules,
    pub(super) position: &'a Position,
    pub(super) turn: Turn,
}

impl Table<'_> {
    pub(super) fn tokens(&self) -> &[Token] {
        self.position.tokens_of(self.board, self.turn.seat)
    }

    /// How many of the player's tokens are in a place.
    pub(super) fn count(&self, place: Place) -> u8 {
        self.position.count(self.board, self.turn.seat, place)
    }

    /// The squares of the player's tokens in play, each once.
    pub(super) fn squares(&self) -> Vec<Place> {
        let mut squares: Vec<Place> =
            self.tokens().iter().map(|token| token.place).filter(|place| place.in_play()).collect();
        squares.dedup();
        squares
    }

    pub(super) fn start(&self) -> Place {
        self.board.start(self.turn.seat)
    }

    pub(super) fn opponents(&self) -> impl Iterator<Item = usize> {
        self.board.seats().filter(|&seat| seat != self.turn.seat)
    }

    pub(super) fn has_opponent_on(&self, place: Place) -> bool {
        matches!(place, Place::Track(_))
            && self.opponents().any(|seat| self.position.count(self.board, seat, place) > 0)
    }

    /// Clause `jail-tries`: whether a failed roll may be tried again.
    pub(super) fn has_jail_tries(&self) -> bool {
        !self.turn.is_extra()
            && match self.rules.tries_when {
                TriesWhen::AllJailed => self.count(Place::Jail) == self.rules.tokens,
                TriesWhen::NoneInPlay => self.squares().is_empty(),
            }
    }

    /// Clause `one-die`.
    pub(super) fn rolls_one_die(&self) -> bool {
        let first_square = match self.rules.one_die {
            OneDie::Off => return false,
            OneDie::HomeRow => 1,
            OneDie::WithinSix => 2,
        };
        self.count(Place::Home) + 1 == self.rules.tokens
            && matches!(self.tokens()[0].place, Place::Row(square) if square >= first_square)
    }

    /// Clause `release`: how many tokens the roll would free.
    pub(super) fn frees(&self, roll: Roll) -> u8 {
        let most = match (self.rules.release, roll) {
            _ if !roll.is_double() => 0,
            (Release::All, _) | (Release::Standard, Roll::Two(1 | 6, _)) => self.rules.tokens,
            (Release::Two | Release::Standard, _) => 2,
            (Release::One, _) => 1,
        };
        most.min(self.count(Place::Jail))
    }

    /// Clause `spare-die`: the die that is left after freeing, if one is.
    pub(super) fn spare_die(&self, roll: Roll) -> Option<u8> {
        let (Roll::Two(die, _) | Roll::One(die)) = roll;
        (self.rules.spare_die && self.frees(roll) == 1).then_some(die)
    }

    /// Whether the roll is a double that would be the turn's third, if it counted.
    pub(super) fn makes_three(&self, roll: Roll) -> bool {
        roll.is_double() && self.turn.doubles == 2 && self.rules.three_doubles != ThreeDoubles::Nothing
    }

    /// Clause `three-doubles`.
    pub(super) fn is_third_double(&self, roll: Roll) -> bool {
        self.makes_three(roll) && (self.rules.freeing_doubles == FreeingDoubles::Counted || self.frees(roll) == 0)
    }

    pub(super) fn end_of(&self, part: Part) -> Option<Place> {
        self.board.advance(self.turn.seat, part.from, part.steps)
    }

    /// Clause `blockade`: the first square on the way that a move may not pass, or may not land on.
    pub(super) fn blockade_against(&self, part: Part) -> Option<Place> {
        if !self.rules.blockades {
            return None;
        }
        let way = (1..=part.steps).zip(self.board.onwards(self.turn.seat, part.from));
        let mut squares = way.filter(|(_, place)| matches!(place, Place::Track(_)));
        let bars = |&(step, place): &(u8, Place)| {
            let mut owners = self.board.seats().filter(|&seat| self.position.count(self.board, seat, place) >= 2);
            owners.any(|owner| owner != self.turn.seat || step < part.steps)
        };
        squares.find(bars).map(|(_, place)| place)
    }

    /// Whether a token on that square has the room to go that far.
    pub(super) fn has_room(&self, from: Place, steps: u8) -> bool {
        self.end_of(Part { from, steps }).is_some() && self.blockade_against(Part { from, steps }).is_none()
    }

    pub(super) fn can_move(&self, steps: u8) -> bool {
        self.tokens().iter().any(|token| self.has_room(token.place, steps))
    }

    /// Clause `use-both`: whether one token can take the sum, or two a die each.
    pub(super) fn can_use_both(&self, high: u8, low: u8) -> bool {
        let able = |steps| (0..).zip(self.tokens()).filter(move |(_, token)| self.has_room(token.place, steps));
        self.can_move(high + low) || able(high).any(|(one, _)| able(low).any(|(other, _)| one != other))
    }

    /// Clauses `capture` and `safe`: whether a move that ends here captures.
    pub(super) fn captures_on(&self, place: Place) -> bool {
        matches!(place, Place::Track(square) if !self.board.is_safe(square)) && self.has_opponent_on(place)
    }

    /// The squares from which a play moves a token onto a capture.
    pub(super) fn attackers(&self, action: Action) -> Vec<Place> {
        let parts = match action {
            Action::Move(part) | Action::OutAnd(part) | Action::Stopover(part, _) => vec![part],
            Action::Split(first, second) => vec![first, second],
            _ => Vec::new(),
        };
        let captures = |part: &Part| self.end_of(*part).is_some_and(|end| self.captures_on(end));
        parts.into_iter().filter(captures).map(|part| part.from).collect()
    }

    /// Whether a play captures anything, by moving or by `exit-capture`.
    pub(super) fn captures(&self, action: Action) -> bool {
        let exits = self.rules.exit_capture && matches!(action, Action::Out | Action::OutAnd(_));
        (exits && self.has_opponent_on(self.start())) || !self.attackers(action).is_empty()
    }

    /// The decisions that name the player's squares and the dice on the table, for the clauses to sift.
    pub(super) fn candidates(&self) -> Vec<Action> {
        let squares = self.squares();
        let Some(roll) = self.turn.roll else {
            return squares.into_iter().map(Action::Huff).chain([Action::Waive]).collect();
        };
        let mut plays = vec![Action::Out, Action::Pass];
        plays.extend(squares.iter().flat_map(|&square| [Action::Crown(square), Action::Burn(square)]));
        let part = |from, steps| Part { from, steps };
        match roll {
            Roll::One(die) => plays.extend(squares.iter().map(|&from| Action::Move(part(from, die)))),
            Roll::Two(high, low) => {
                let orders = &[(high, low), (low, high)][..if high == low { 1 } else { 2 }];
                for &from in &squares {
                    plays.extend([Action::Move(part(from, high + low)), Action::OutAnd(part(from, high))]);
                    plays.extend(squares.iter().map(|&other| Action::Split(part(from, high), part(other, low))));
                    for &(die, onward) in orders {
                        plays.extend([Action::Move(part(from, die)), Action::Stopover(part(from, die), onward)]);
                    }
                }
                if self.count(self.start()) == 0 {
                    plays.push(Action::OutAnd(part(self.start(), high)));
                }
            }
        }
        plays
    }
}
