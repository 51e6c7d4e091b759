//! Ratings that are fitted to all the pairings of a tournament together (Bradley and Terry's model).
//!
//! Each pairing gets one more game, half won and half lost, so that a clean sweep has a finite rating. The intervals
//! take each pairing's variance from its blocks of games, which need not be independent within a block (a sandwich).

use super::{Confidence, Estimate, Moments};

/// Elo points for a unit of log-odds.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// The games between two players.
pub(crate) struct Meeting {
    pub(crate) players: [usize; 2],
    /// The first one's points in each block, in parts of a game.
    pub(crate) points: Moments,
    pub(crate) parts: f64,
    /// The games in a block.
    pub(crate) games: f64,
}

impl Meeting {
    /// The first player's points, and the games, with the one that is added.
    fn totals(&self) -> (f64, f64) {
        (self.points.sum as f64 / self.parts + 0.5, self.points.count as f64 * self.games + 1.0)
    }

    /// The variance of those points, with room for a result that has happened not to come.
    fn variance(&self) -> f64 {
        let blocks = self.points.count as f64;
        let seen = if blocks > 1.0 { blocks * self.points.variance() / self.parts.powi(2) } else { 0.0 };
        seen + self.games / 2.0
    }
}

/// Gauss and Jordan's elimination, which for a positive definite matrix needs no choice of pivot.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let scale = 1.0 / std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|cell| *cell *= scale);
        let own = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(at, _)| at != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&own).for_each(|(cell, own)| *cell -= factor * own);
        }
    }
    matrix
}

/// Each player's Elo, with a mean of 0. The meetings must link them all.
pub(crate) fn ratings(players: usize, meetings: &[Meeting]) -> Vec<Estimate> {
    let mut strengths = vec![0.0; players];
    let mut inverse = Vec::new();
    for _ in 0..200 {
        // The ones pin the mean, and have no effect on differences.
        let (mut slope, mut curvature) = (vec![0.0; players], vec![vec![1.0; players]; players]);
        for meeting in meetings {
            let ([one, other], (points, games)) = (meeting.players, meeting.totals());
            let expected = 1.0 / (1.0 + f64::exp(strengths[other] - strengths[one]));
            for (own, rival, sign) in [(one, other, 1.0), (other, one, -1.0)] {
                slope[own] += sign * (points - games * expected);
                curvature[own][own] += games * expected * (1.0 - expected);
                curvature[own][rival] -= games * expected * (1.0 - expected);
            }
        }
        inverse = invert(curvature);
        let steps: Vec<f64> =
            inverse.iter().map(|row| row.iter().zip(&slope).map(|(cell, slope)| cell * slope).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-10 {
            break;
        }
    }
    let blocks = meetings.iter().map(|meeting| meeting.points.count).min().unwrap_or(0);
    let rate = |(strength, row): (f64, &Vec<f64>)| {
        let spread =
            |meeting: &Meeting| (row[meeting.players[0]] - row[meeting.players[1]]).powi(2) * meeting.variance();
        Estimate::around(
            ELO * strength,
            ELO * Confidence::USUAL.t(blocks) * meetings.iter().map(spread).sum::<f64>().sqrt(),
        )
    };
    strengths.into_iter().zip(&inverse).map(rate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;

    fn meeting(players: [usize; 2], blocks: impl Iterator<Item = u32>) -> Meeting {
        let mut points = Moments::default();
        blocks.for_each(|wins| points.add(wins));
        Meeting { players, points, parts: 1.0, games: 4.0 }
    }

    #[test]
    fn three_wins_in_four_are_191_points_and_ratings_add_along_a_chain() {
        let chain = [[0, 1], [1, 2]].map(|players| meeting(players, std::iter::repeat_n(3, 100_000)));
        let found = ratings(3, &chain);
        for (rating, expected) in found.iter().zip([190.85, 0.0, -190.85]) {
            assert!((rating.value - expected).abs() < 0.01, "{found:?}");
        }
    }

    #[test]
    fn intervals_cover_the_true_ratings_however_a_blocks_games_go_together() {
        let mut stream = Stream::new(1);
        let fields: [&[f64]; 3] = [&[20.0, -20.0], &[150.0, 30.0, 0.0, -180.0], &[500.0, 150.0, -100.0, -550.0]];
        for (truth, blocks, together, gauntlet) in fields.into_iter().flat_map(|truth| {
            [(10, 0.0, false), (10, 0.5, false), (100, 0.0, true), (100, 0.5, false)].map(|(a, b, c)| (truth, a, b, c))
        }) {
            let pairs =
                (1..truth.len()).flat_map(|other| (0..if gauntlet { 1 } else { other }).map(move |one| [one, other]));
            let mut covered = vec![0; truth.len()];
            for _ in 0..400 {
                let mut meet = |[one, other]: [usize; 2]| {
                    let chance = 1.0 / (1.0 + 10f64.powf((truth[other] - truth[one]) / 400.0));
                    let block = |_| match stream.happens(together) {
                        true => 4 * u32::from(stream.happens(chance)),
                        false => (0..4).map(|_| u32::from(stream.happens(chance))).sum(),
                    };
                    meeting([one, other], (0..blocks).map(block))
                };
                let found = ratings(truth.len(), &Vec::from_iter(pairs.clone().map(&mut meet)));
                (0..truth.len()).for_each(|at| covered[at] += u32::from(found[at].covers(truth[at])));
            }
            // 95% of 400, less three standard errors.
            assert!(covered.iter().all(|&count| count >= 367), "{truth:?}, {blocks} blocks, {together}: {covered:?}");
        }
    }
}
