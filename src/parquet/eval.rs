//! How a Parquet position is judged: mostly by the steps that each side still needs, around the voids.

use super::action::{Action, Square};
use super::fast::{Parquet, Stage, State};
use crate::game::{Evaluate, Features, MAX_SEATS, weigh};

/// Tuned in self-play as `docs/agents.md` describes, in the order of [`Parquet::measure`].
pub(super) const WEIGHTS: Features =
    [-0.4876, -0.25, -1.2776, -0.0906, -0.0194, 0.4234, 0.0734, 0.0244, 0.38, 0.0901, -0.0091, 0.1672];

const FILE_A: u64 = 0x0101_0101_0101_0101;

/// A board moved so many files and ranks towards a side's goal, or away from it. What leaves a file's end is lost.
#[inline(always)]
fn moved(board: u64, files: u32, ranks: u32, up: bool) -> u64 {
    let edge = FILE_A * ((1 << files) - 1);
    if up { board << (files + 8 * ranks) & !edge } else { (board & !edge) >> (files + 8 * ranks) }
}

impl Parquet {
    /// The steps that a side's leading pieces need to complete its stack, the same where entering a void costs a
    /// step more, and the steps that all its pieces need.
    #[inline(always)]
    fn distances(&self, state: &State, side: usize) -> (u32, u32, u32) {
        let (pieces, needed) = (state.pieces[side], u32::from(self.rules.stack.saturating_sub(state.stacks[side])));
        let widen = |squares: u64| {
            let beside = squares | moved(squares, 1, 0, side == 1);
            beside | moved(beside, 0, 1, side == 1)
        };
        // No piece is drawn on the goal itself, so the first step is owed by all.
        let (goal, count) = (self.sides[side].goal, pieces.count_ones());
        let (mut direct, mut around, mut all) = (needed, needed, count);
        let (mut ring, mut near, mut nearer) = (goal, goal, 0);
        for _ in 1..self.rules.size {
            (ring, near, nearer) = (widen(ring), near | widen(near & !state.voids | nearer), near);
            let within = (pieces & ring).count_ones();
            direct += needed.saturating_sub(within);
            around += needed.saturating_sub((pieces & near).count_ones());
            all += count - within;
        }
        (direct, around, all)
    }

    #[inline(always)]
    fn measure(&self, state: &State, side: usize) -> Features {
        let (own, up, goal) = (state.pieces[side], side == 0, self.sides[side].goal);
        let pieces = state.pieces[0] | state.pieces[1];
        let open = self.sides[side].board & !(pieces | state.voids);
        let (direct, around, all) = self.distances(state, side);
        let hurdles = self.sides[side].forward_hurdles(own, state.pieces[1 - side]);
        let leaps = moved(moved(own, 1, 1, up) & hurdles, 1, 1, up) & open;
        let diagonals = moved(own, 1, 1, up) & open;
        let fillers = (moved(goal, 1, 0, !up) | moved(goal, 0, 1, !up)) & open;
        let acts = state.turn() == side;
        let (may_move, may_slide) = (acts && state.stage() != Stage::Moved, acts && state.stage() != Stage::Slid);
        [
            direct as f32,
            (around - direct) as f32,
            (around as f32).sqrt(),
            all as f32,
            f32::from(u8::from(state.voids & goal != 0)),
            leaps.count_ones() as f32,
            diagonals.count_ones() as f32,
            f32::from(state.stacks[side].min(1)),
            // A player who has moved but not slid is about to hand the move to the other.
            f32::from(u8::from(may_move || (!acts && state.stage() == Stage::Moved))),
            f32::from(u8::from(may_slide)),
            f32::from(u8::from(state.voids & goal != 0 && fillers == 0)),
            f32::from(u8::from(may_move && leaps != 0)),
        ]
    }

    pub(super) fn measure_all(&self, state: &State) -> [Features; MAX_SEATS] {
        std::array::from_fn(|side| if side < 2 { self.measure(state, side) } else { Features::default() })
    }
}

impl Evaluate for Parquet {
    fn evaluate(&self, state: &State) -> [f32; MAX_SEATS] {
        let (blue, yellow) = self.cpu.scalar(
            #[inline(always)]
            || (weigh(&self.measure(state, 0), &self.weights), weigh(&self.measure(state, 1), &self.weights)),
        );
        [blue, yellow, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    }

    fn has_chance(&self) -> bool {
        false
    }

    /// The move before the slide, unless the order matters.
    #[inline]
    fn candidates(&self, state: &State, previous: Option<Action>, visit: impl FnMut(Action)) {
        self.actions_in_one_order(state, previous, visit);
    }

    /// Moves by the ground that they gain, then slides that carry a void towards the opponent's goal.
    #[inline]
    fn promise(&self, state: &State, action: Action) -> i32 {
        let sign = if state.turn() == 0 { 1 } else { -1 };
        let gain = |from: Square, to: Square| sign * i32::from(to.file() + to.rank() - from.file() - from.rank());
        match action {
            Action::Move(from, to) => 4 * gain(from, to) - 3,
            Action::Slide(from, to) => gain(from, to),
            Action::Pass => 0,
        }
    }
}
