//! Values when two players both play as well as can be. Seat 0 wants them high, and seat 1 low.

use super::graph::{Edge, Root, Terminal, branches};
use super::value::PerfectPlay;
use super::value_iteration::{Backup, ROUNDING, ValueIteration, larger};

/// The result of a game without dice: positive if seat 0 can force a win, negative if seat 1 can, and otherwise 0.
///
/// A win is worth less for each turn on the way to it, and a little less for each action, so that the winner hurries,
/// the loser holds out, and no circle of actions within a turn looks as good as getting on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Score(i64);

const WIN: i64 = 1 << 62;
const TURN: i64 = 1 << 31;

impl Score {
    /// The score one action earlier.
    #[inline]
    fn before(self, ends_turn: bool) -> i64 {
        self.0 - self.0.signum() * (1 + TURN * i64::from(ends_turn))
    }

    fn turns(self) -> Option<u32> {
        (self.0 != 0).then(|| ((WIN - self.0.abs()) / TURN) as u32)
    }
}

/// Perfect play without dice.
struct Minimax;

impl Backup for Minimax {
    type Value = Score;

    const NAME: &'static str = "perfect play";

    fn initial(&self, end: Option<Terminal>) -> Score {
        Score(match end {
            Some(Terminal::Won(0)) => WIN,
            Some(Terminal::Won(_)) => -WIN,
            _ => 0,
        })
    }

    #[inline]
    fn back_up(&self, edges: &[Edge], scores: &[Score]) -> Score {
        let sign = if edges.first().is_some_and(|edge| edge.by_seat_0()) { 1 } else { -1 };
        Score(sign * edges.iter().map(|edge| sign * scores[edge.target()].before(edge.ends_turn())).max().unwrap_or(0))
    }

    #[inline]
    fn distance(one: &Score, other: &Score) -> f64 {
        if one == other { 0.0 } else { f64::INFINITY }
    }
}

/// The result of a game with dice, as two intervals that close in from 0 and 1: for the probability that seat 0
/// wins, and for the probability that seat 1 does not. They differ only where a game can end without a winner.
#[derive(Clone, Copy)]
pub(super) struct Bounds([f64; 4]);

impl Bounds {
    /// The probability of winning that each seat can be sure of.
    fn wins(self) -> [f64; 2] {
        [self.0[0], (1.0 - self.0[3]).max(0.0)]
    }

    fn width(self) -> f64 {
        (self.0[1] - self.0[0]).abs().max((self.0[3] - self.0[2]).abs())
    }
}

/// Perfect play with dice.
struct Expectimax;

impl Backup for Expectimax {
    type Value = Bounds;

    const NAME: &'static str = "perfect play";

    fn initial(&self, end: Option<Terminal>) -> Bounds {
        Bounds(match end {
            Some(Terminal::Won(0)) => [1.0; 4],
            Some(Terminal::Won(_)) => [0.0; 4],
            Some(_) => [0.0, 0.0, 1.0, 1.0],
            None => [0.0, 1.0, 0.0, 1.0],
        })
    }

    #[inline]
    fn back_up(&self, edges: &[Edge], bounds: &[Bounds]) -> Bounds {
        let mut sums = [0.0; 4];
        let mut total = 0.0;
        for branch in branches(edges) {
            let weight = f64::from(branch[0].weight);
            let mut best = bounds[branch[0].target()].0;
            let pick = |best: f64, other: f64| if (other > best) == branch[0].by_seat_0() { other } else { best };
            for edge in &branch[1..] {
                best.iter_mut().zip(bounds[edge.target()].0).for_each(|(best, other)| *best = pick(*best, other));
            }
            sums.iter_mut().zip(best).for_each(|(sum, best)| *sum += weight * best);
            total += weight;
        }
        Bounds(sums.map(|sum| sum / total))
    }

    #[inline]
    fn distance(one: &Bounds, other: &Bounds) -> f64 {
        one.0.iter().zip(other.0).map(|(one, other)| (one - other).abs()).fold(0.0, larger)
    }
}

/// Every node's value under perfect play.
pub(super) enum PerfectValues {
    Scores(Vec<Score>),
    Bounds(Vec<Bounds>),
}

impl PerfectValues {
    pub(super) fn bytes_per_node(has_chance: bool) -> usize {
        if has_chance { size_of::<Bounds>() } else { size_of::<Score>() }
    }

    pub(super) fn solve(iteration: &ValueIteration<'_>) -> PerfectValues {
        if iteration.graph.has_chance {
            PerfectValues::Bounds(iteration.run(&Expectimax))
        } else {
            PerfectValues::Scores(iteration.run(&Minimax))
        }
    }

    /// The value of a game that opens in one of these ways.
    pub(super) fn value(&self, openings: &[Root]) -> PerfectPlay {
        let mut play = PerfectPlay { wins_by_order: [0.0; 2], wins_by_seat: [0.0; 2], turns: None, error: 0.0 };
        let mut results = Vec::new();
        for &Root { chance, first, ref edges, sides } in openings {
            let wins = match self {
                PerfectValues::Scores(scores) => {
                    let score = Minimax.back_up(edges, scores);
                    results.push(score.turns().map(|turns| (turns, (score.0 > 0) == (sides[first] == 0))));
                    [score.0 > 0, score.0 < 0].map(f64::from)
                }
                PerfectValues::Bounds(bounds) => {
                    let bounds = Expectimax.back_up(edges, bounds);
                    play.error += chance * (bounds.width() + ROUNDING);
                    bounds.wins()
                }
            };
            for (seat, wins) in [wins[sides[0]], wins[sides[1]]].into_iter().enumerate() {
                play.wins_by_seat[seat] += chance * wins;
                play.wins_by_order[usize::from(seat != first)] += chance * wins;
            }
        }
        results.dedup();
        PerfectPlay { turns: if let [Some((turns, _))] = results[..] { Some(turns) } else { None }, ..play }
    }

    /// What `seat` thinks of an action that leads to a position with these edges: by a first criterion, and then by a second.
    pub(super) fn preference(&self, edges: &[Edge], ends_turn: bool, seat: usize) -> [f64; 2] {
        match self {
            PerfectValues::Scores(scores) => {
                let score = Minimax.back_up(edges, scores).before(ends_turn) * if seat == 0 { 1 } else { -1 };
                [(score / TURN) as f64, (score % TURN) as f64]
            }
            PerfectValues::Bounds(bounds) => {
                let wins = Expectimax.back_up(edges, bounds).wins();
                // Thwarting the other could mean waiting for ever, so it counts only where no win is to be had.
                [wins[seat], if wins[seat] == 0.0 { -wins[1 - seat] } else { 0.0 }]
            }
        }
    }
}
