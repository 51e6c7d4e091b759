//! A Parqués position as plain data, and what makes one valid.

use super::action::{Place, Roll};
use super::board::Board;
use super::rules::{FreeingDoubles, MissedCapture, Rules};
use crate::game::MAX_SEATS;
use crate::text::require;

/// One token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Token {
    /// Where it is.
    pub place: Place,
    /// Whether it has missed a capture in this turn, and so can be huffed.
    pub marked: bool,
}

impl Token {
    pub(super) const fn at(place: Place) -> Token {
        Token { place, marked: false }
    }
}

/// A position as the rules page describes it, for reading: see [`Parques::board`](super::Parques::board).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each seat's tokens in the notation's order. Those that the options leave out of the game are at home.
    pub(super) tokens: [[Token; 4]; MAX_SEATS],
    pub(super) phase: Phase,
    players: u8,
    tokens_each: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Playing(Turn),
    Won(usize),
}

/// How far a turn has come. The fields are those of the notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it is.
    pub seat: usize,
    /// Failed jail tries so far.
    pub failed: u8,
    /// Doubles already played in this turn, at most 2.
    pub doubles: u8,
    /// Whether a double of this turn freed tokens and was not counted.
    pub uncounted: bool,
    /// The square of the token moved last, if it is in play.
    pub last: Option<Place>,
    /// The roll to be played.
    pub roll: Option<Roll>,
    /// The seat of the opponent now being asked about a huff.
    pub ask: Option<usize>,
}

impl Turn {
    /// The start of a seat's turn.
    pub(super) fn of(seat: usize) -> Turn {
        Turn { seat, failed: 0, doubles: 0, uncounted: false, last: None, roll: None, ask: None }
    }

    /// Whether a double has earned the roll that is coming, or that lies on the table.
    pub(super) fn is_extra(&self) -> bool {
        self.doubles > 0 || self.uncounted
    }
}

impl Position {
    /// The start of a seat's turn, before any token is placed.
    pub(super) fn bare(rules: &Rules, seat: usize) -> Position {
        Position {
            tokens: [[Token::at(Place::Home); 4]; MAX_SEATS],
            phase: Phase::Playing(Turn::of(seat)),
            players: rules.players,
            tokens_each: rules.tokens,
        }
    }

    /// The number of players.
    pub fn seats(&self) -> usize {
        self.players.into()
    }

    /// A seat's tokens by rising progress, a marked one before an unmarked one on its square. A seat that is not at
    /// the table has none.
    pub fn tokens(&self, seat: usize) -> &[Token] {
        if seat < self.seats() { &self.tokens[seat][..self.tokens_each.into()] } else { &[] }
    }

    /// The turn in progress, unless the game is over.
    pub fn turn(&self) -> Option<Turn> {
        match self.phase {
            Phase::Playing(turn) => Some(turn),
            Phase::Won(_) => None,
        }
    }

    /// The seat that has won, if one has.
    pub fn winner(&self) -> Option<usize> {
        match self.phase {
            Phase::Playing(_) => None,
            Phase::Won(seat) => Some(seat),
        }
    }

    pub(super) fn tokens_mut(&mut self, seat: usize) -> &mut [Token] {
        &mut self.tokens[seat][..self.tokens_each.into()]
    }

    /// How many of a seat's tokens are in a place.
    pub(super) fn count(&self, seat: usize, place: Place) -> u8 {
        self.tokens(seat).iter().filter(|token| token.place == place).count() as u8
    }

    pub(super) fn has_marks(&self, seat: usize) -> bool {
        self.tokens[seat].iter().any(|token| token.marked)
    }

    /// Puts the tokens in the notation's order: by rising progress, a marked one first on its square.
    pub(super) fn sort(&mut self, board: &Board) {
        for seat in board.seats() {
            self.tokens[seat].sort_by_key(|token| (board.progress(seat, token.place), !token.marked));
        }
    }

    /// Says how the tokens and the fields contradict the board or each other, if they do.
    pub(super) fn validate(&self, board: &Board) -> Result<(), String> {
        for seat in board.seats() {
            let colour = board.colour(seat);
            for &Token { place, marked } in self.tokens(seat) {
                require!(board.progress(seat, place).is_some(), "{colour} never visits square {place}");
                require!(!marked || place.in_play(), "only a token in play can be marked");
                if matches!(place, Place::Track(square) if !board.is_safe(square))
                    && let Some(other) = board.seats().find(|&other| other != seat && self.count(other, place) > 0)
                {
                    return Err(format!(
                        "{colour} and {} share square {place}, which is not safe",
                        board.colour(other)
                    ));
                }
            }
            let all_home = self.count(seat, Place::Home) == board.rules.tokens;
            let wins = self.phase == Phase::Won(seat);
            require!(wins || !all_home, "{colour} has every token home: write `winner={colour}` and no turn");
            require!(all_home || !wins, "{colour} has not won, since a token is not home");
            let has_turn = matches!(self.phase, Phase::Playing(turn) if turn.seat == seat);
            require!(has_turn || !self.has_marks(seat), "{colour} has a marked token, but not the turn");
        }
        match self.phase {
            Phase::Playing(turn) => self.validate_turn(board, &turn),
            Phase::Won(_) => Ok(()),
        }
    }

    fn validate_turn(&self, board: &Board, turn: &Turn) -> Result<(), String> {
        let rules = &board.rules;
        let colour = board.colour(turn.seat);
        let marks = self.has_marks(turn.seat);
        require!(turn.failed < rules.jail_tries, "`failed` must be below jail-tries={}", rules.jail_tries);
        let uncounted = rules.freeing_doubles == FreeingDoubles::Uncounted;
        require!(uncounted || !turn.uncounted, "`uncounted` needs freeing-doubles=uncounted");
        if let Some(last) = turn.last {
            require!(
                last.in_play() && self.count(turn.seat, last) > 0,
                "`last` is {last}, where {colour} has no token in play"
            );
            require!(turn.is_extra(), "`last` is remembered only after a double of this turn");
        }
        if let Some(asked) = turn.ask {
            require!(marks, "`ask` needs a marked token");
            require!(asked != turn.seat, "`ask` names an opponent, not {colour}");
            require!(turn.roll.is_none(), "the dice are not rolled while an opponent is asked");
        }
        require!(
            !marks || rules.missed_capture == MissedCapture::Huff,
            "tokens are marked only under missed-capture=huff"
        );
        require!(!marks || turn.is_extra() || turn.ask.is_some(), "a mark needs an earlier play in this turn");
        Ok(())
    }
}
