//! Values when every decision is made at random, which makes the game a Markov chain.
//!
//! The probability of each end rises from 0 towards its true value, so what their sum lacks of 1 bounds the error.

use super::graph::{Edge, Graph, Root, Terminal, branches};
use super::value::RandomPlay;
use super::value_iteration::{Backup, ROUNDING, ValueIteration, larger};
use crate::game::MAX_SEATS;

/// The widths of value that are compiled. Sweeps wait on memory, so a game gets the least that holds its ends.
const NARROW: usize = 4;
const MEDIUM: usize = 6;
const WIDE: usize = MAX_SEATS + 4;

/// Random play, with values of `N` lanes: the expected turns to come, counting none for an endless game, and then
/// the probability of each end.
struct Chain<'a, const N: usize> {
    ends: &'a [Terminal],
    /// 1 in the lanes of the ends that finish a game.
    finishes: [f64; N],
}

impl<'a, const N: usize> Chain<'a, N> {
    fn new(ends: &'a [Terminal]) -> Self {
        Chain { ends, finishes: lanes(ends, |end| end != Terminal::Endless) }
    }
}

/// A value with 1 in the lanes of some of the ends.
fn lanes<const N: usize>(ends: &[Terminal], chosen: impl Fn(Terminal) -> bool) -> [f64; N] {
    let mut lanes = [0.0; N];
    lanes[1..].iter_mut().zip(ends).for_each(|(lane, &end)| *lane = chosen(end).into());
    lanes
}

impl<const N: usize> Backup for Chain<'_, N> {
    type Value = [f64; N];

    const NAME: &'static str = "random play";

    fn initial(&self, end: Option<Terminal>) -> [f64; N] {
        lanes(self.ends, |other| end == Some(other))
    }

    #[inline]
    fn back_up(&self, edges: &[Edge], values: &[[f64; N]]) -> [f64; N] {
        // The second sum is only over the edges that end a turn.
        let mut sums = [0.0; N];
        let mut turning = [0.0; N];
        let mut total = 0.0;
        for branch in branches(edges) {
            let weight = f64::from(branch[0].weight);
            let share = weight / f64::from(branch.len() as u32);
            total += weight;
            for edge in branch {
                let after = &values[edge.target()];
                let turn = share * f64::from(edge.ends_turn());
                for lane in 0..N {
                    sums[lane] += share * after[lane];
                    turning[lane] += turn * after[lane];
                }
            }
        }
        sums[0] += turning.iter().zip(self.finishes).map(|(turning, finishes)| turning * finishes).sum::<f64>();
        sums.map(|sum| sum / total)
    }

    #[inline]
    fn distance(one: &[f64; N], other: &[f64; N]) -> f64 {
        (1..N).map(|lane| (one[lane] - other[lane]).abs()).fold(0.0, larger)
    }
}

/// Every node's value under random play.
pub(super) struct RandomValues {
    /// The ends that occur, in the order of their lanes.
    ends: Vec<Terminal>,
    values: Values,
}

enum Values {
    Narrow(Vec<[f64; NARROW]>),
    Medium(Vec<[f64; MEDIUM]>),
    Wide(Vec<[f64; WIDE]>),
}

impl RandomValues {
    /// What a node takes at most, if every seat can win and the game can also be drawn, blocked and endless.
    pub(super) fn bytes_per_node(seats: usize) -> usize {
        size_of::<f64>() * if seats + 4 <= MEDIUM { MEDIUM } else { WIDE }
    }

    pub(super) fn solve(iteration: &ValueIteration<'_>) -> RandomValues {
        let ends = ends_in(iteration.graph);
        let values = match 1 + ends.len() {
            width if width <= NARROW => Values::Narrow(iteration.run(&Chain::new(&ends))),
            width if width <= MEDIUM => Values::Medium(iteration.run(&Chain::new(&ends))),
            _ => Values::Wide(iteration.run(&Chain::new(&ends))),
        };
        RandomValues { ends, values }
    }

    /// The value of a game that opens in one of these ways.
    pub(super) fn value(&self, seats: usize, openings: &[Root]) -> RandomPlay {
        let mut turns = 0.0;
        let mut won = 0.0;
        let mut play = RandomPlay::nothing(seats);
        for &Root { chance, first, ref edges, sides } in openings {
            let value: &[f64] = match &self.values {
                Values::Narrow(values) => &Chain::new(&self.ends).back_up(edges, values),
                Values::Medium(values) => &Chain::new(&self.ends).back_up(edges, values),
                Values::Wide(values) => &Chain::new(&self.ends).back_up(edges, values),
            };
            turns += chance * value[0];
            for (&end, lane) in self.ends.iter().zip(&value[1..]) {
                match end {
                    Terminal::Won(side) => {
                        won += chance * lane;
                        for seat in (0..seats).filter(|&seat| sides[seat] == usize::from(side)) {
                            play.wins_by_seat[seat] += chance * lane;
                            play.wins_by_order[(seats + seat - first) % seats] += chance * lane;
                        }
                    }
                    Terminal::Drawn => play.drawn += chance * lane,
                    Terminal::Blocked => play.blocked += chance * lane,
                    Terminal::Endless => play.endless += chance * lane,
                }
            }
        }
        let finished = won + play.drawn + play.blocked;
        let error = (1.0 - finished - play.endless).abs() + ROUNDING;
        RandomPlay { mean_turns: (finished > 0.0).then(|| turns / finished), error, ..play }
    }
}

fn ends_in(graph: &Graph) -> Vec<Terminal> {
    let mut ends = Vec::new();
    for &end in graph.ends.iter().flatten() {
        if !ends.contains(&end) {
            ends.push(end);
        }
    }
    ends
}
