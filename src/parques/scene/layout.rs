//! Where everything lies on a board of four to eight arms.
//!
//! An arm is three lanes of eight cells. Tokens go out along one side, cross at the tip and come in along the other,
//! and the middle lane is the home row. Red's arm points down, and each jail is in the corner beside its start.

use std::f64::consts::PI;

use crate::game::scene::Point;
use crate::parques::action::Place;
use crate::parques::board::{ARM, Board, HOME_ROW};

/// A cell's measure across its arm.
pub(super) const WIDE: f64 = 78.0;
/// A cell's measure along its arm.
pub(super) const DEEP: f64 = 38.0;
/// The cells in a lane.
pub(super) const LANE: u8 = HOME_ROW + 1;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) arm: u8,
    /// -1 for the lane that leads out, 0 for the middle one, 1 for the one that leads in.
    pub(super) lane: i8,
    /// From 0 at the centre to 7 at the tip.
    pub(super) row: u8,
}

pub(super) struct Layout {
    pub(super) arms: u8,
}

impl Layout {
    pub(super) fn of(board: &Board) -> Layout {
        Layout { arms: board.rules.arms }
    }

    /// The cell of a place in play, for a token of this arm.
    pub(super) fn cell(&self, arm: u8, place: Place) -> Option<Cell> {
        match place {
            Place::Jail | Place::Home => None,
            Place::Row(square) => Some(Cell { arm, lane: 0, row: HOME_ROW - square }),
            Place::Track(square) => {
                // Counted from the tip of red's arm, five squares before square 1.
                let from_tip = (square + 4) % (ARM * self.arms);
                let arm = from_tip / ARM;
                let step = from_tip % ARM;
                Some(match step {
                    0 => Cell { arm, lane: 0, row: HOME_ROW },
                    1..=LANE => Cell { arm, lane: 1, row: LANE - step },
                    _ => Cell { arm: (arm + 1) % self.arms, lane: -1, row: step - LANE - 1 },
                })
            }
        }
    }

    /// Whose quarter a place is in. A quarter is a corner, the two lanes that border it, and its colour's middle lane.
    pub(super) fn quarter(&self, arm: u8, place: Place) -> u8 {
        match self.cell(arm, place) {
            Some(Cell { arm, lane: -1, .. }) => (arm + self.arms - 1) % self.arms,
            Some(cell) => cell.arm,
            None => arm,
        }
    }

    /// The point so far across an arm, towards its start square, and so far out from the centre.
    pub(super) fn point(&self, arm: u8, across: f64, out: f64) -> Point {
        let (sin, cos) = (2.0 * PI * f64::from(arm) / f64::from(self.arms)).sin_cos();
        Point((across * cos + out * sin).round() as i32, (out * cos - across * sin).round() as i32)
    }

    /// A point of a cell, measured from its centre.
    pub(super) fn within(&self, cell: Cell, across: f64, out: f64) -> Point {
        let centre = self.root() + DEEP * (f64::from(cell.row) + 0.5);
        self.point(cell.arm, WIDE * f64::from(cell.lane) + across, centre + out)
    }

    /// The corners of a place, for a token of this arm. A jail has its whole corner of the board.
    pub(super) fn outline(&self, arm: u8, place: Place) -> Vec<Point> {
        let side = 1.5 * WIDE;
        let inner = self.point(arm, side, self.root());
        match (self.cell(arm, place), place) {
            (Some(cell), _) => {
                let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
                corners.map(|(across, out)| self.within(cell, across * WIDE, out * DEEP)).into()
            }
            (None, Place::Home) => vec![Point(0, 0), self.point(arm, -side, self.root()), inner],
            (None, _) => vec![
                inner,
                self.point(arm, side, self.tip()),
                self.far_corner(arm),
                self.point(arm + 1, -side, self.tip()),
            ],
        }
    }

    /// The vertex of the board behind an arm's jail.
    pub(super) fn far_corner(&self, arm: u8) -> Point {
        self.point(arm, self.tip() * self.spread(), self.tip())
    }

    /// The tangent of half the angle between two arms.
    pub(super) fn spread(&self) -> f64 {
        (PI / f64::from(self.arms)).tan()
    }

    /// How far from the centre an arm begins.
    pub(super) fn root(&self) -> f64 {
        1.5 * WIDE / self.spread()
    }

    /// How far from the centre an arm ends.
    pub(super) fn tip(&self) -> f64 {
        self.root() + DEEP * f64::from(LANE)
    }

    /// The centre and the radius of the largest circle in an arm's corner.
    pub(super) fn corner(&self, arm: u8) -> (Point, f64) {
        let radius = DEEP * f64::from(LANE) * self.spread() / (1.0 + self.spread());
        (self.point(arm, 1.5 * WIDE + radius, self.tip() - radius), radius)
    }

    /// The scale of a jail and its tokens, in hundredths: corners are smaller on a board with more arms.
    pub(super) fn prisoner_size(&self) -> u8 {
        (50.0 + self.corner(0).1 / 2.0) as u8
    }

    /// The scale of the dice and their tray at the centre, in hundredths.
    pub(super) fn hub_size(&self) -> u8 {
        (100.0 * self.root() / (1.5 * WIDE)).round() as u8
    }

    /// How far an arm is turned from red's, in degrees clockwise.
    pub(super) fn heading(&self, arm: u8) -> i32 {
        -360 * i32::from(arm) / i32::from(self.arms)
    }

    /// Where a token of this arm stands, as the one with this index among a crowd in its place.
    pub(super) fn spot(&self, arm: u8, place: Place, index: usize, crowd: usize) -> Point {
        let offset = index as f64 - (crowd - 1) as f64 / 2.0;
        match (self.cell(arm, place), place) {
            (Some(cell), _) if crowd <= 4 => self.within(cell, offset * WIDE / crowd as f64, 0.0),
            (Some(cell), _) => {
                let columns = crowd.div_ceil(2);
                let across = (index % columns) as f64 - (columns - 1) as f64 / 2.0;
                self.within(cell, across * WIDE / columns as f64, ((index / columns) as f64 - 0.5) * DEEP / 2.0)
            }
            (None, Place::Home) => self.point(arm, offset * 36.0, self.root() - 24.0),
            (None, _) => {
                let gap = i32::from(self.prisoner_size()) / 5;
                let column = index as i32 % 2;
                let row = index as i32 / 2;
                let right = if index + 1 == crowd && column == 0 { 0 } else { 2 * column - 1 };
                let down = if crowd > 2 { 2 * row - 1 } else { 0 };
                self.corner(arm).0.shifted(gap * right, gap * down)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parques::Parques;

    #[test]
    fn every_step_of_a_token_is_to_a_cell_that_touches_the_last() {
        for arms in 4..=8 {
            let count = arms.to_string();
            let board = Parques::new(&[("players", &count), ("arms", &count)]).unwrap().layout();
            let layout = Layout::of(&board);
            for seat in board.seats() {
                let way = board.onwards(seat, board.start(seat));
                let spots: Vec<Point> = way.map(|place| layout.spot(board.arm(seat), place, 0, 1)).collect();
                for step in spots.windows(2) {
                    let length = f64::from(step[0].0 - step[1].0).hypot(f64::from(step[0].1 - step[1].1));
                    assert!((DEEP - 2.0..WIDE + 12.0).contains(&length), "{arms} arms, seat {seat}: {step:?}");
                }
            }
        }
    }
}
