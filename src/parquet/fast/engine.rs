//! The game itself: its options, and what is worked out from them once.

use super::movegen::Side;
use super::state::{Memory, Stage, State};
use crate::cpu::Cpu;
use crate::options::Settings;
use crate::parquet::position::{Position, Swap};
use crate::parquet::rules::{FirstTurn, Rules};
use crate::parquet::shortcuts::Shortcuts;

/// Parquet under one choice of its options. Seat 0 is Blue and seat 1 Yellow.
#[derive(Clone, Debug)]
pub struct Parquet {
    pub(in crate::parquet) rules: Rules,
    pub(in crate::parquet) shortcuts: Shortcuts,
    pub(in crate::parquet) cpu: Cpu,
    pub(in crate::parquet) sides: [Side; 2],
    pub(super) setup: State,
    /// For each side, the two ends of the move that it has been given if it is second.
    pub(super) head_starts: [u64; 2],
    /// The user's own setup.
    pub(in crate::parquet) layout: Option<Position>,
}

impl Parquet {
    pub(in crate::parquet) fn with(settings: &Settings, layout: Option<Position>) -> Parquet {
        let rules = Rules::new(settings);
        // Stepping seven bits at a time walks along one row of the diamond.
        let row = |row: u8, files: std::ops::Range<u8>| files.map(|file| 1u64 << (8 * row - 7 * file)).sum::<u64>();
        let blue: u64 = (1..=rules.piece_rows).map(|n| row(n, 0..n + 1)).sum();
        let yellow = blue.reverse_bits() >> (9 * (8 - rules.size));
        let stage = if rules.first_turn == FirstTurn::Full { Stage::Fresh } else { Stage::Opening };
        let voids = row(rules.size - 1, 1..rules.size - 1);
        let swap = if rules.swap { Swap::Soon } else { Swap::No };
        let usual = State { pieces: [blue, yellow], voids, stacks: [0; 2], memory: Memory::blank(0, stage), swap };
        let setup = layout.map_or(usual, |layout| State { memory: usual.memory, swap, ..State::pack(&layout) });
        let head_start = 1u64 << (8 * rules.piece_rows) ^ 1 << (8 * (rules.piece_rows + rules.head_start));
        Parquet {
            rules,
            shortcuts: Shortcuts::under(settings),
            cpu: Cpu::best(),
            sides: [Side::new(&rules, true), Side::new(&rules, false)],
            setup,
            head_starts: [head_start, head_start.reverse_bits() >> (9 * (8 - rules.size))],
            layout,
        }
    }

    /// The stack that wins for a side.
    #[inline(always)]
    pub(in crate::parquet) fn target(&self, state: &State, side: usize) -> u8 {
        if usize::from(state.memory.first) == side { self.rules.stack_first } else { self.rules.stack_second }
    }

    /// The most pieces that a side has.
    pub(in crate::parquet) fn most_pieces(&self) -> u32 {
        let pieces = |side: usize| self.setup.pieces[side].count_ones() + u32::from(self.setup.stacks[side]);
        pieces(0).max(pieces(1))
    }
}
