//! A network in 16-bit integers, which values all the turns of a [`Grid`] from accumulators that they share.

use super::weights::{LANES, Weights};
use crate::game::{Grid, Half, Tuning};

const WIDTH: usize = Tuning::GRID_WIDTH;

/// The integer for a sum of 1: the largest whose square fits 16 bits.
const ONE: i16 = 181;

/// A sum, or a weight, for each hidden unit.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Accumulator([i16; WIDTH]);

impl Accumulator {
    const ZERO: Accumulator = Accumulator([0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Accumulator) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    /// Becomes `base` with one input switched on and another off.
    #[inline(always)]
    fn set(&mut self, base: &Accumulator, on: &Accumulator, off: &Accumulator) {
        for unit in 0..WIDTH {
            self.0[unit] = base.0[unit].wrapping_add(on.0[unit]).wrapping_sub(off.0[unit]);
        }
    }

    #[inline(always)]
    fn quantise(weights: &Weights, row: usize, scale: f32) -> Accumulator {
        // Adding this leaves the nearest integer in the lowest bits.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut rounded = Accumulator::ZERO;
        for (units, block) in rounded.0.as_chunks_mut::<LANES>().0.iter_mut().zip(weights.row(row)) {
            for (unit, weight) in units.iter_mut().zip(&block.0) {
                *unit = (weight * scale + ROUNDER).to_bits() as i16;
            }
        }
        rounded
    }
}

/// The memory for valuing a grid.
#[derive(Default)]
pub(super) struct GridBuffers {
    columns: Vec<Accumulator>,
    /// Each turn's output, row and column in one number, which is quick to compare and to move.
    turns: Vec<i32>,
}

#[derive(Clone, Debug)]
pub(super) struct Quantised {
    /// A row for each input, and then the replier's.
    rows: Vec<Accumulator>,
    bias: Accumulator,
    output: Accumulator,
    /// The logit for an output of 1.
    unit: f32,
}

impl Quantised {
    /// The network in integers, if it has the width for a grid.
    #[inline(always)]
    pub(super) fn new(weights: &Weights) -> Option<Quantised> {
        if weights.width() != WIDTH {
            return None;
        }
        // The finest scale at which neither an output weight nor the sum of all the outputs can overflow.
        let outputs = || weights.row(weights.output_row()).iter().flat_map(|block| block.0);
        let extreme = |sign: f32| outputs().map(|weight| (sign * weight).max(0.0)).sum::<f32>() / 2.0;
        let scale = 32_000.0 / outputs().map(f32::abs).chain([extreme(1.0), extreme(-1.0)]).fold(1.0, f32::max);
        let mut rows = Vec::with_capacity(weights.replier_row() + 1);
        for row in 0..=weights.replier_row() {
            rows.push(Accumulator::quantise(weights, row, ONE.into()));
        }
        Some(Quantised {
            rows,
            bias: Accumulator::quantise(weights, weights.bias_row(), ONE.into()),
            output: Accumulator::quantise(weights, weights.output_row(), scale),
            unit: 65_536.0 / (scale * f32::from(ONE) * f32::from(ONE)),
        })
    }

    #[inline(always)]
    fn row(&self, input: u16) -> &Accumulator {
        self.rows.get(usize::from(input)).unwrap_or(&Accumulator::ZERO)
    }

    /// The output for the sum of two rows. Every step stays within 16 bits, which doubles the width of the vectors.
    #[inline(always)]
    fn output(&self, row: &Accumulator, column: &Accumulator) -> i16 {
        let mut total = 0i16;
        for unit in 0..WIDTH {
            let clipped = row.0[unit].wrapping_add(column.0[unit]).clamp(0, ONE);
            let square = clipped.wrapping_mul(clipped);
            total = total.wrapping_add(((i32::from(square) * i32::from(self.output.0[unit])) >> 16) as i16);
        }
        total
    }

    /// Visits the two actions of the turns in a grid, with the next player's logit after them, unless that is
    /// more than `margin` above the lowest. `replies` says whether that player is the replier.
    #[inline(always)]
    pub(super) fn evaluate<A: Copy>(
        &self,
        grid: &Grid<A>,
        replies: bool,
        margin: f32,
        buffers: &mut GridBuffers,
        mut visit: impl FnMut(A, A, f32),
    ) {
        let mut base = self.bias;
        for &input in &grid.base {
            base.add(self.row(input));
        }
        if replies {
            base.add(&self.rows[self.rows.len() - 1]);
        }
        let turns = self.forward(grid, &base, buffers);
        let lowest = turns.iter().copied().fold(i32::MAX, i32::min) >> 16;
        let highest = lowest.saturating_add((margin / self.unit + 1.0) as i32);
        // The turns within the margin are moved to the front, without a branch that could be mispredicted.
        let mut kept = 0;
        for index in 0..turns.len() {
            let turn = turns[index];
            turns[kept] = turn;
            kept += usize::from(turn >> 16 <= highest);
        }
        // The output of each unit that is on was rounded down, by a half on average.
        let rounding_loss = 0.5 * f32::from(base.0.iter().map(|&sum| i16::from(sum > 0)).sum::<i16>());
        for turn in &turns[..kept] {
            let [column, row, ..] = turn.to_le_bytes();
            let halves = [grid.rows[usize::from(row)].0.action, grid.columns[usize::from(column)].action];
            let second = (grid.played_second >> (row % 64) & 1) as usize;
            visit(halves[second], halves[1 - second], ((turn >> 16) as f32 + rounding_loss) * self.unit);
        }
    }

    /// Works out every turn of a grid.
    #[inline(always)]
    fn forward<'a, A>(&self, grid: &Grid<A>, base: &Accumulator, buffers: &'a mut GridBuffers) -> &'a mut [i32] {
        let GridBuffers { columns, turns } = buffers;
        let extra = |half: &Half<A>| half.also_on.map_or(&Accumulator::ZERO, |input| self.row(input));
        columns.resize(columns.len().max(grid.columns.len()), Accumulator::ZERO);
        turns.resize(turns.len().max(grid.rows.len() * grid.columns.len()), 0);
        let columns = &mut columns[..];
        let turns = &mut turns[..];
        for (sums, half) in columns.iter_mut().zip(&grid.columns) {
            sums.set(extra(half), self.row(half.on), self.row(half.off));
        }
        for &(column, input) in &grid.column_extras {
            columns[column].add(self.row(input));
        }
        let mut extras = grid.row_extras.iter().peekable();
        let mut count = 0;
        for (row, (half, partners)) in grid.rows.iter().enumerate() {
            let mut sums = Accumulator::ZERO;
            sums.set(base, self.row(half.on), self.row(half.off));
            if half.also_on.is_some() {
                sums.add(extra(half));
            }
            while let Some(&(_, input)) = extras.next_if(|extra| extra.0 == row) {
                sums.add(self.row(input));
            }
            let mut partners = *partners;
            while partners != 0 {
                let column = partners.trailing_zeros() as usize;
                turns[count] = i32::from(self.output(&sums, &columns[column])) << 16 | (row << 8 | column) as i32;
                count += 1;
                partners &= partners - 1;
            }
        }
        &mut turns[..count]
    }
}
