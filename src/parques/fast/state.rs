//! The packed state, and its conversion to and from a position.

use super::engine::Parques;
use crate::game::MAX_SEATS;
use crate::parques::action::Roll;
use crate::parques::position::{Phase, Position, Token, Turn};

/// A Parqués position, with each token as one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// How far each seat's tokens have come, in rising order: 0 is jail and 1 the start square. Tokens that the
    /// options leave out of the game are at home.
    pub(crate) tokens: [[u8; 4]; MAX_SEATS],
    /// The seat whose turn it is, or that has won.
    pub(crate) turn: u8,
    pub(crate) won: bool,
    /// A bit for each of that seat's tokens.
    pub(crate) marks: u8,
    pub(crate) failed: u8,
    pub(crate) doubles: u8,
    pub(crate) uncounted: bool,
    /// How far the token moved last has come, or 0.
    pub(crate) last: u8,
    /// The dice to be played, with 0 for a die that is not there.
    pub(crate) high: u8,
    pub(crate) low: u8,
    /// How many seats after `turn` the opponent being asked sits, or 0.
    pub(crate) ask: u8,
}

/// In whole numbers, since a search's play may depend on it. It tells every two states apart, as a key may rest on it.
impl std::hash::Hash for State {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let State { tokens, turn, won, marks, failed, doubles, uncounted, last, high, low, ask } = *self;
        tokens.into_iter().for_each(|hand| hasher.write_u32(u32::from_le_bytes(hand)));
        hasher.write_u64(u64::from_le_bytes([turn, marks, failed, doubles, last, high, low, ask]));
        hasher.write_u32(u32::from(won) + 2 * u32::from(uncounted));
    }
}

impl State {
    /// The start of a seat's turn.
    #[inline(always)]
    pub(super) fn fresh(tokens: [[u8; 4]; MAX_SEATS], turn: u8) -> State {
        State {
            tokens,
            turn,
            won: false,
            marks: 0,
            failed: 0,
            doubles: 0,
            uncounted: false,
            last: 0,
            high: 0,
            low: 0,
            ask: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn seat(&self) -> usize {
        usize::from(self.turn) % MAX_SEATS
    }

    /// The tokens of the seat whose turn it is.
    #[inline(always)]
    pub(crate) fn hand(&self) -> [u8; 4] {
        self.tokens[self.seat()]
    }

    /// Whether a double has earned the current or coming roll.
    #[inline(always)]
    pub(crate) fn is_extra(&self) -> bool {
        self.doubles != 0 || self.uncounted
    }
}

#[inline(always)]
pub(super) fn roll(high: u8, low: u8) -> Roll {
    if low == 0 { Roll::One(high) } else { Roll::Two(high, low) }
}

#[inline(always)]
pub(super) fn dice(roll: Roll) -> (u8, u8) {
    match roll {
        Roll::Two(high, low) => (high, low),
        Roll::One(die) => (die, 0),
    }
}

impl Parques {
    /// The seat that is being asked about a huff.
    #[inline(always)]
    pub(super) fn asked(&self, state: &State) -> usize {
        (state.seat() + usize::from(state.ask)) % self.players()
    }

    pub(in crate::parques) fn state_of(&self, position: &Position) -> State {
        let tokens =
            std::array::from_fn(|seat| position.tokens[seat].map(|token| self.track.progress(seat, token.place)));
        let turn = match position.phase {
            Phase::Won(seat) => return State { won: true, ..State::fresh(tokens, seat as u8) },
            Phase::Playing(turn) => turn,
        };
        let (high, low) = turn.roll.map_or((0, 0), dice);
        State {
            marks: (0..4).map(|token| u8::from(position.tokens[turn.seat][token].marked) << token).sum(),
            failed: turn.failed,
            doubles: turn.doubles,
            uncounted: turn.uncounted,
            last: turn.last.map_or(0, |place| self.track.progress(turn.seat, place)),
            high,
            low,
            ask: turn.ask.map_or(0, |asked| (asked + self.players() - turn.seat) % self.players()) as u8,
            ..State::fresh(tokens, turn.seat as u8)
        }
    }

    pub(in crate::parques) fn position_of(&self, state: &State) -> Position {
        let mover = state.seat() % self.players();
        let token = |seat: usize, index: usize| Token {
            place: self.track.place(seat, state.tokens[seat][index]),
            marked: seat == mover && state.marks >> index & 1 == 1,
        };
        let turn = Turn {
            seat: mover,
            failed: state.failed,
            doubles: state.doubles,
            uncounted: state.uncounted,
            last: (state.last != 0).then(|| self.track.place(mover, state.last)),
            roll: (state.high != 0).then(|| roll(state.high, state.low)),
            ask: (state.ask != 0).then(|| self.asked(state)),
        };
        let mut position = Position::bare(&self.rules, mover);
        position.tokens = std::array::from_fn(|seat| std::array::from_fn(|index| token(seat, index)));
        position.phase = if state.won { Phase::Won(mover) } else { Phase::Playing(turn) };
        position
    }
}
