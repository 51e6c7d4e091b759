//! A network in 16-bit integers, which values all the turns of a [`Grid`] from sums that they share.

use super::weights::{LANES, Weights};
use crate::game::{Grid, Half, Tuning};

const WIDTH: usize = Tuning::GRID_WIDTH;

/// The integer for a sum of 1: the largest whose square fits 16 bits.
const ONE: i16 = 181;

/// A number for each hidden unit.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

impl Row {
    const ZERO: Row = Row([0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Row) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    #[inline(always)]
    fn set(&mut self, base: &Row, on: &Row, off: &Row) {
        for unit in 0..WIDTH {
            self.0[unit] = base.0[unit].wrapping_add(on.0[unit]).wrapping_sub(off.0[unit]);
        }
    }

    #[inline(always)]
    fn rounded(weights: &Weights, row: usize, scale: f32) -> Row {
        // Adding this leaves the nearest integer in the lowest bits.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut rounded = Row::ZERO;
        for (units, block) in rounded.0.as_chunks_mut::<LANES>().0.iter_mut().zip(weights.row(row)) {
            for (unit, weight) in units.iter_mut().zip(&block.0) {
                *unit = (weight * scale + ROUNDER).to_bits() as i16;
            }
        }
        rounded
    }
}

/// Room to work in.
#[derive(Default)]
pub(super) struct Slate {
    columns: Vec<Row>,
    /// Each turn's output, row and column in one number, which is quick to compare and to move.
    turns: Vec<i32>,
}

#[derive(Clone, Debug)]
pub(super) struct Sums {
    /// A row for each input, and then the role's.
    rows: Vec<Row>,
    bias: Row,
    output: Row,
    /// The standing for an output of 1.
    unit: f32,
}

impl Sums {
    /// The network in integers, if it has the width for a grid.
    #[inline(always)]
    pub(super) fn new(weights: &Weights) -> Option<Sums> {
        if weights.width() != WIDTH {
            return None;
        }
        // The finest scale at which neither an output weight nor the sum of all the outputs can overflow.
        let outputs = || weights.row(weights.output()).iter().flat_map(|block| block.0);
        let reach = |sign: f32| outputs().map(|weight| (sign * weight).max(0.0)).sum::<f32>() / 2.0;
        let scale = 32_000.0 / outputs().map(f32::abs).chain([reach(1.0), reach(-1.0)]).fold(1.0, f32::max);
        let mut rows = Vec::with_capacity(weights.role() + 1);
        for row in 0..=weights.role() {
            rows.push(Row::rounded(weights, row, ONE.into()));
        }
        Some(Sums {
            rows,
            bias: Row::rounded(weights, weights.bias(), ONE.into()),
            output: Row::rounded(weights, weights.output(), scale),
            unit: 65_536.0 / (scale * f32::from(ONE) * f32::from(ONE)),
        })
    }

    #[inline(always)]
    fn row(&self, input: u16) -> &Row {
        self.rows.get(usize::from(input)).unwrap_or(&Row::ZERO)
    }

    /// The output for the sum of two rows. Every step stays within 16 bits, which doubles the width of the vectors.
    #[inline(always)]
    fn output(&self, row: &Row, column: &Row) -> i16 {
        let mut total = 0i16;
        for unit in 0..WIDTH {
            let held = row.0[unit].wrapping_add(column.0[unit]).clamp(0, ONE);
            let square = held.wrapping_mul(held);
            total = total.wrapping_add(((i32::from(square) * i32::from(self.output.0[unit])) >> 16) as i16);
        }
        total
    }

    /// Visits the two actions of the turns in a grid, with the next player's standing after them, unless that is
    /// more than `reach` above the lowest. `replies` says whether that player has the role.
    #[inline(always)]
    pub(super) fn value<A: Copy>(
        &self,
        grid: &Grid<A>,
        replies: bool,
        reach: f32,
        slate: &mut Slate,
        mut visit: impl FnMut(A, A, f32),
    ) {
        let mut base = self.bias;
        for &input in &grid.base {
            base.add(self.row(input));
        }
        if let Some(role) = self.rows.last().filter(|_| replies) {
            base.add(role);
        }
        let turns = self.fill(grid, &base, slate);
        let lowest = turns.iter().copied().fold(i32::MAX, i32::min) >> 16;
        let highest = lowest.saturating_add((reach / self.unit + 1.0) as i32);
        let mut kept = 0;
        for index in 0..turns.len() {
            let turn = turns[index];
            turns[kept] = turn;
            kept += usize::from(turn >> 16 <= highest);
        }
        // The output of each unit that is on was rounded down, by a half on average.
        let lost = 0.5 * f32::from(base.0.iter().map(|&sum| i16::from(sum > 0)).sum::<i16>());
        for turn in &turns[..kept] {
            let [column, row, ..] = turn.to_le_bytes();
            let halves = [grid.rows[usize::from(row)].0.action, grid.columns[usize::from(column)].action];
            let second = (grid.played_second >> (row % 64) & 1) as usize;
            visit(halves[second], halves[1 - second], ((turn >> 16) as f32 + lost) * self.unit);
        }
    }

    /// Works out every turn of a grid.
    #[inline(always)]
    fn fill<'a, A>(&self, grid: &Grid<A>, base: &Row, Slate { columns, turns }: &'a mut Slate) -> &'a mut [i32] {
        let extra = |half: &Half<A>| half.also_on.map_or(&Row::ZERO, |input| self.row(input));
        columns.resize(columns.len().max(grid.columns.len()), Row::ZERO);
        turns.resize(turns.len().max(grid.rows.len() * grid.columns.len()), 0);
        let columns = &mut columns[..];
        let turns = &mut turns[..];
        for (sums, half) in columns.iter_mut().zip(&grid.columns) {
            sums.set(extra(half), self.row(half.on), self.row(half.off));
        }
        grid.column_extras.iter().for_each(|&(column, input)| columns[column].add(self.row(input)));
        let mut extras = grid.row_extras.iter().peekable();
        let mut count = 0;
        for (row, (half, partners)) in grid.rows.iter().enumerate() {
            let mut sums = Row::ZERO;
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
