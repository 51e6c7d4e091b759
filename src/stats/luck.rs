//! Shares of wins with the luck of the dice taken out.
//!
//! Anything that is measured of a game and is known to average zero can be subtracted from its result without
//! changing the mean (a control variate). The better it foretells the result, the less variance is left.

use serde::{Deserialize, Serialize};

use super::jackknife::Sample;
use super::{Confidence, Estimate, Share};

/// With fewer wins or losses than this, a share is left as it fell, since its interval is then an exact one.
const FEW: u64 = 100;

/// The sums of one player's luck over some games, in whole numbers that add up the same in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Luck {
    sum: i64,
    squares: u128,
    /// The sum over the games that the player won.
    in_wins: i64,
}

impl Luck {
    /// The luck that is worth one win.
    pub(crate) const WIN: f32 = 65_536.0;

    /// The most that one game's luck counts for, either way: far beyond any that has been seen.
    const MOST: i64 = 1 << 22;

    pub(crate) fn add(&mut self, luck: i32, won: bool) {
        let luck = i64::from(luck).clamp(-Luck::MOST, Luck::MOST);
        self.merge(&Luck { sum: luck, squares: luck.pow(2) as u128, in_wins: luck * i64::from(won) });
    }

    pub(crate) fn merge(&mut self, other: &Luck) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.in_wins += other.in_wins;
    }

    /// Whether stored sums could be those of so many games.
    pub(crate) fn is_sound(&self, games: u64) -> bool {
        let most = u128::from(games) * Luck::MOST as u128;
        [self.sum, self.in_wins].iter().all(|sum| u128::from(sum.unsigned_abs()) <= most)
            && self.squares <= most * Luck::MOST as u128
    }

    /// In wins.
    fn total(self) -> f64 {
        self.sum as f64 / f64::from(Luck::WIN)
    }

    /// The variance of a game's luck, and its covariance with a win.
    fn moments(self, wins: Share) -> (f64, f64) {
        let [games, win] = [wins.of as f64, Luck::WIN.into()];
        let mean = self.total() / games;
        (
            self.squares as f64 / win.powi(2) / games - mean.powi(2),
            self.in_wins as f64 / win / games - mean * wins.value(),
        )
    }

    /// How much of the luck to subtract: the part that leaves these players' wins the least variance. They all get
    /// the same, so that their shares still add up.
    pub(crate) fn weight(players: impl Iterator<Item = (Share, Luck)>) -> Option<f64> {
        let (mut variance, mut covariance) = (0.0, 0.0);
        for (wins, luck) in players {
            if wins.count.min(wins.of.saturating_sub(wins.count)) < FEW {
                return None;
            }
            let moments = luck.moments(wins);
            variance += moments.0;
            covariance += moments.1;
        }
        if variance > 0.0 { Some(covariance / variance) } else { None }
    }
}

/// A share of wins, less whatever luck is known of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AdjustedShare {
    wins: Share,
    /// The wins that are put down to luck, and the variance that is left in one game.
    luck: Option<(f64, f64)>,
}

impl AdjustedShare {
    pub(crate) fn new(wins: Share, luck: Option<(Luck, f64)>) -> AdjustedShare {
        let subtracted = |(luck, weight): (Luck, f64)| {
            let (variance, covariance) = luck.moments(wins);
            (weight * luck.total(), (wins.variance() - 2.0 * weight * covariance + weight.powi(2) * variance).max(0.0))
        };
        AdjustedShare { wins, luck: if wins.of > 0 { luck.map(subtracted) } else { None } }
    }

    /// The same, had so many more of the games been won. Their luck is not known apart, so each is taken to have
    /// been half a win unlucky.
    pub(crate) fn with_more(self, count: u64) -> AdjustedShare {
        let wider = |(luck, variance)| (luck, variance + 2.0 * count as f64 / self.wins.of as f64);
        AdjustedShare { wins: Share { count: self.wins.count + count, ..self.wins }, luck: self.luck.map(wider) }
    }
}

impl Sample for AdjustedShare {
    const MAX: f64 = 1.0;

    fn games(self) -> u64 {
        self.wins.of
    }

    fn sum(self) -> f64 {
        self.wins.sum() - self.luck.map_or(0.0, |(luck, _)| luck)
    }

    fn variance(self) -> f64 {
        self.luck.map_or(self.wins.variance(), |(_, variance)| variance)
    }

    fn interval(self, confidence: Confidence) -> Estimate {
        if self.luck.is_none() {
            return self.wins.interval(confidence);
        }
        // A few games that luck does not explain may have been missed, so the margin is never quite zero.
        let margin = confidence.margin(self.games(), self.variance(), 0.1);
        Estimate::around(self.average(), margin).map(|share| share.clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Dice, Stream};
    use crate::stats::coverage::assert_covers;

    /// A win takes 21 or more on two dice of 20 sides, which 210 of the 400 rolls give. Luck is judged from the
    /// first die alone, at twice its worth.
    #[test]
    fn a_poor_measure_of_luck_narrows_the_interval_and_leaves_it_honest() {
        let stream = &mut Stream::new(1);
        assert_covers("two dice", [0.525], || {
            let (mut wins, mut luck) = (Share { count: 0, of: 600 }, Luck::default());
            for _ in 0..wins.of {
                let [one, other] = [(); 2].map(|()| 1 + stream.below(20));
                wins.count += u64::from(one + other > 20);
                luck.add(((one as f32 - 10.5) / 10.0 * Luck::WIN).round() as i32, one + other > 20);
            }
            let weight = Luck::weight([(wins, luck)].into_iter()).unwrap();
            let adjusted = AdjustedShare::new(wins, Some((luck, weight)));
            // The first die accounts for a third of the variance.
            assert!((0.5..0.8).contains(&(adjusted.variance() / wins.variance())), "{adjusted:?}");
            [adjusted.interval(Confidence::USUAL)]
        });
    }
}
