//! A network in 16-bit integers, which values all the turns of a [`Grid`] from sums that they share.

use super::weights::{LANES, Weights};
use crate::game::{Grid, Half, Tuning};

const WIDTH: usize = Tuning::GRID_WIDTH;

/// The integer for a sum of 1, and the largest output weight. Their product fits 16 bits.
const ONE: i16 = 255;
const HEAVIEST: i16 = 127;

/// A number for each hidden unit.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Row([i16; WIDTH]);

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
        let outputs = weights.row(weights.output()).iter().flat_map(|block| block.0);
        let scale = f32::from(HEAVIEST) / outputs.map(f32::abs).fold(1e-3, f32::max);
        let mut rows = Vec::with_capacity(weights.role() + 1);
        for row in 0..=weights.role() {
            rows.push(Row::rounded(weights, row, ONE.into()));
        }
        Some(Sums {
            rows,
            bias: Row::rounded(weights, weights.bias(), ONE.into()),
            output: Row::rounded(weights, weights.output(), scale),
            unit: 1.0 / (scale * f32::from(ONE) * f32::from(ONE)),
        })
    }

    #[inline(always)]
    fn row(&self, input: u16) -> &Row {
        self.rows.get(usize::from(input)).unwrap_or(&Row::ZERO)
    }

    #[inline(always)]
    fn standing(&self, row: &Row, column: &Row) -> f32 {
        let mut total = 0i32;
        for unit in 0..WIDTH {
            let held = row.0[unit].wrapping_add(column.0[unit]).clamp(0, ONE);
            total = total.wrapping_add(i32::from(held.wrapping_mul(self.output.0[unit])) * i32::from(held));
        }
        total as f32 * self.unit
    }

    /// Visits the two actions of each turn in a grid, in order, with the next player's standing after them.
    /// `replies` says whether that player has the role, and `columns` is room to work in.
    #[inline(always)]
    pub(super) fn value<A: Copy>(
        &self,
        grid: &Grid<A>,
        replies: bool,
        columns: &mut Vec<Row>,
        mut visit: impl FnMut(A, A, f32),
    ) {
        let mut base = self.bias;
        for &input in &grid.base {
            base.add(self.row(input));
        }
        if let Some(role) = self.rows.last().filter(|_| replies) {
            base.add(role);
        }
        let extra = |half: &Half<A>| half.also_on.map_or(&Row::ZERO, |input| self.row(input));
        columns.resize(columns.len().max(grid.columns.len()), Row::ZERO);
        for (sums, half) in columns.iter_mut().zip(&grid.columns) {
            sums.set(extra(half), self.row(half.on), self.row(half.off));
        }
        let mut sums = Row::ZERO;
        for (row, (half, partners)) in grid.rows.iter().enumerate() {
            sums.set(&base, self.row(half.on), self.row(half.off));
            if half.also_on.is_some() {
                sums.add(extra(half));
            }
            let (mut partners, second) = (*partners, grid.played_second >> (row % 64) & 1 == 1);
            while partners != 0 {
                let column = partners.trailing_zeros() as usize;
                let (other, standing) = (grid.columns[column].action, self.standing(&sums, &columns[column]));
                if second {
                    visit(other, half.action, standing)
                } else {
                    visit(half.action, other, standing)
                }
                partners &= partners - 1;
            }
        }
    }
}
