//! How the games in flight lie in memory: each fact about them as a byte for each game.

use crate::game::MAX_SEATS;
use crate::parques::fast::movegen::PASS;
use crate::random::Streams;

pub(super) const LANES: usize = 64;

/// A byte for each game in flight. Where it holds a fact, that is 0 or 1.
pub(super) type Lane = [u8; LANES];

pub(super) const ZERO: Lane = [0; LANES];

/// A progress that no token has, for a move that can capture nothing.
pub(super) const NOWHERE: u8 = u8::MAX;

/// One player of each game.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) tokens: [Lane; 4],
    /// The track squares before the player's start.
    pub(super) offset: Lane,
}

#[repr(C, align(64))]
pub(super) struct Lanes {
    /// The players in playing order, from the one whose turn it is. They rotate when a turn ends.
    pub(super) rows: [Row; MAX_SEATS],
    pub(super) seat: Lane,
    pub(super) marks: [Lane; 4],
    pub(super) failed: Lane,
    pub(super) doubles: Lane,
    pub(super) last: Lane,
    pub(super) ask: Lane,
    pub(super) step: Step,
    /// Turns, actions, rolls, captures and huffs.
    pub(super) totals: [[u32; LANES]; 5],
    pub(super) dice: Streams<LANES>,
    pub(super) choices: Streams<LANES>,
}

/// What the loops of one step hand on to each other.
#[repr(C)]
pub(super) struct Step {
    pub(super) high: Lane,
    pub(super) low: Lane,
    pub(super) third: Lane,
    /// Each opponent's tokens by the mover's progress, or 0 off the track.
    pub(super) victims: [[Lane; 4]; MAX_SEATS],
    /// Where each token would capture by the high die, the low and the sum; then whether it does.
    pub(super) ends: [[Lane; 3]; 4],
    pub(super) hits: [[Lane; 3]; 4],
    pub(super) holds_start: Lane,
    /// Whether each token is the first on its square, and which dice it can take.
    pub(super) firsts: [Lane; 4],
    pub(super) by_high: [Lane; 4],
    pub(super) by_low: [Lane; 4],
    pub(super) by_sum: [Lane; 4],
    pub(super) by_spare: [Lane; 4],
    /// Whether no play uses both dice.
    pub(super) alone: Lane,
    /// Which slots are legal.
    pub(super) slots: [Lane; PASS as usize],
    pub(super) threats: [Lane; 4],
    /// The slot that was drawn.
    pub(super) choice: Lane,
    /// Where the play captures: the ends of its two parts, and the start square.
    pub(super) strikes: [Lane; 3],
    pub(super) captured: Lane,
    pub(super) rolled: Lane,
    pub(super) huffed: Lane,
    pub(super) ends_turn: Lane,
    pub(super) won: Lane,
}

impl Lanes {
    pub(super) fn new() -> Lanes {
        let step = Step {
            high: ZERO,
            low: ZERO,
            third: ZERO,
            victims: [[ZERO; 4]; MAX_SEATS],
            ends: [[ZERO; 3]; 4],
            hits: [[ZERO; 3]; 4],
            holds_start: ZERO,
            slots: [ZERO; PASS as usize],
            firsts: [ZERO; 4],
            by_high: [ZERO; 4],
            by_low: [ZERO; 4],
            by_sum: [ZERO; 4],
            by_spare: [ZERO; 4],
            alone: ZERO,
            threats: [ZERO; 4],
            choice: ZERO,
            strikes: [ZERO; 3],
            captured: ZERO,
            rolled: ZERO,
            huffed: ZERO,
            ends_turn: ZERO,
            won: ZERO,
        };
        Lanes {
            rows: [Row { tokens: [ZERO; 4], offset: ZERO }; MAX_SEATS],
            seat: ZERO,
            marks: [ZERO; 4],
            failed: ZERO,
            doubles: ZERO,
            last: ZERO,
            ask: ZERO,
            step,
            totals: [[0; LANES]; 5],
            dice: Streams::new(),
            choices: Streams::new(),
        }
    }

    /// The tokens of the player whose turn it is.
    #[inline(always)]
    pub(super) fn hand(&self, lane: usize) -> [u8; 4] {
        read(&self.rows[0].tokens, lane)
    }
}

#[inline(always)]
pub(super) fn read<const N: usize>(lanes: &[Lane; N], lane: usize) -> [u8; N] {
    let mut values = [0; N];
    for index in 0..N {
        values[index] = lanes[index][lane];
    }
    values
}

#[inline(always)]
pub(super) fn write<const N: usize>(lanes: &mut [Lane; N], lane: usize, values: [impl Into<u8> + Copy; N]) {
    for index in 0..N {
        lanes[index][lane] = values[index].into();
    }
}

/// A value for each of the four tokens.
#[inline(always)]
pub(super) fn each<T>(value: impl Fn(usize) -> T) -> [T; 4] {
    [value(0), value(1), value(2), value(3)]
}

#[inline(always)]
pub(super) fn any([a, b, c, d]: [bool; 4]) -> bool {
    a | b | c | d
}
