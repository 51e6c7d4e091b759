//! Means and ratios, from sums of whole numbers that add up the same in any order.

use serde::{Deserialize, Serialize};

use super::{Confidence, Estimate};

/// The count, sum and sum of squares of some observations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub(crate) count: u64,
    pub(crate) sum: u64,
    squares: u128,
}

impl Moments {
    /// Of so many 1s, so many 2s, and so on.
    pub(crate) fn of_counts(counts: &[u64]) -> Moments {
        let mut moments = Moments::default();
        (1..).zip(counts).for_each(|(value, &times)| moments.add_many(value, times));
        moments
    }

    #[inline]
    pub(crate) fn add(&mut self, value: u32) {
        self.add_many(value, 1);
    }

    #[inline]
    pub(crate) fn add_many(&mut self, value: u32, times: u64) {
        self.count += times;
        self.sum += u64::from(value) * times;
        self.squares += u128::from(u64::from(value) * u64::from(value)) * u128::from(times);
    }

    /// The same without so many observations that were 0.
    pub(crate) fn without_zeros(self, zeros: u64) -> Moments {
        Moments { count: self.count.saturating_sub(zeros), ..self }
    }

    pub(crate) fn merge(&mut self, other: &Moments) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// Whether stored sums could be those of some observations, and leave room to add those of every other shard.
    pub(crate) fn is_sound(&self) -> bool {
        let sum = u128::from(self.sum);
        Moments::has_room(self.count, sum) && (sum..=sum * u128::from(u32::MAX)).contains(&self.squares)
    }

    /// A mean of ten million is allowed, and far more in a short run. Under that, the sum of a million million
    /// observations in a hundred thousand parts still fits in 64 bits.
    pub(super) fn has_room(count: u64, sum: u128) -> bool {
        let count = u128::from(count);
        sum <= (count * u128::from(u32::MAX)).min(10_000_000 * (count + 5_000_000))
    }

    pub(crate) fn value(&self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// The sample variance; 0 for a single observation.
    pub(crate) fn variance(&self) -> f64 {
        let spread = self.squares as f64 - self.sum as f64 * self.value();
        spread.max(0.0) / (self.count.max(2) - 1) as f64
    }

    /// The mean, with Student's interval stretched for the rare results that a sample may be short of.
    ///
    /// Those are taken to be one apart from the rest, or above them by as much as the bursts in which counts come.
    pub(crate) fn mean(&self, confidence: Confidence) -> Estimate {
        let value = self.value();
        let margin = |step| confidence.margin(self.count, self.variance(), step);
        let burst = (self.variance() / value).max(1.0);
        Estimate { value, low: (value - margin(value.min(1.0))).max(0.0), high: value + margin(burst) }
    }
}

/// The ratio of two totals, such as choices to decisions, where each observation adds to both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ratio {
    pub(crate) above: Moments,
    pub(crate) below: Moments,
    products: u128,
}

impl Ratio {
    pub(crate) fn add(&mut self, above: u32, below: u32) {
        self.above.add(above);
        self.below.add(below);
        self.products += u128::from(above) * u128::from(below);
    }

    pub(crate) fn merge(&mut self, other: &Ratio) {
        self.above.merge(&other.above);
        self.below.merge(&other.below);
        self.products += other.products;
    }

    /// As for [`Moments::is_sound`].
    pub(crate) fn is_sound(&self) -> bool {
        let Ratio { above, below, products } = *self;
        above.count == below.count
            && above.is_sound()
            && below.is_sound()
            && products <= above.squares.max(below.squares)
    }

    /// The ratio, with an interval by the delta method, which allows for the dependence within an observation.
    ///
    /// Near 0 and 1 the ratio turns on rare results, and the interval is stretched for them as a mean's is.
    pub(crate) fn estimate(&self, confidence: Confidence) -> Estimate {
        let Ratio { above, below, products } = *self;
        let value = above.sum as f64 / below.sum as f64;
        let residuals = above.squares as f64 - 2.0 * value * products as f64 + value * value * below.squares as f64;
        let variance = residuals.max(0.0) / (above.count as f64 - 1.0) / below.value().powi(2);
        // Whole observations may be unlike any that was seen, and the larger of them weigh more.
        let weight = below.squares as f64 / below.sum as f64 / below.value();
        let least = confidence.margin(above.count, 0.0, weight);
        // The rare results are those that have brought the ratio so far from 0 or 1.
        let margin = |distance: f64| {
            let burst = if distance > 0.0 { variance / distance } else { 0.0 };
            confidence.margin(above.count, variance, burst).max(least)
        };
        let risen = if value < 1.0 { value } else { value - 1.0 };
        Estimate { value, low: (value - margin(1.0 - value)).max(0.0), high: value + margin(risen) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Dice, Stream};

    #[test]
    fn the_mean_of_many_has_students_interval() {
        let mut moments = Moments::default();
        [70, 130].into_iter().for_each(|value| moments.add_many(value, 5000));
        // The standard error is 30 / √9999, and t is 1.96020.
        let Estimate { value, low, high } = moments.mean(Confidence::USUAL);
        assert!(value == 100.0 && (low - 99.4119).abs() < 0.002 && (high - 100.5881).abs() < 0.002, "{low} to {high}");
    }

    /// Garwood's exact upper bounds for a Poisson count, from `scipy.stats.gamma.ppf`.
    #[test]
    fn a_rare_count_has_about_its_exact_upper_bound() {
        for (seen, exact) in [(1, 5.5716), (3, 8.7673), (10, 18.3904)] {
            let mut moments = Moments::default();
            moments.add_many(1, seen);
            moments.add_many(0, 1_000_000 - seen);
            assert!((1.0..1.02).contains(&(1e6 * moments.mean(Confidence::USUAL).high / exact)), "{seen}");
        }
    }

    #[test]
    fn an_event_never_seen_is_not_ruled_out() {
        let mut moments = Moments::default();
        moments.add_many(0, 1000);
        let mean = moments.mean(Confidence::USUAL);
        assert!(mean.low == 0.0 && (0.003..0.004).contains(&mean.high), "{mean:?}");
        moments.add(1);
        assert!(moments.mean(Confidence::USUAL).high > mean.high);
    }

    #[test]
    fn a_ratio_covers_the_truth_when_observations_are_lumpy() {
        let mut stream = Stream::new(2);
        let mut sample = |_| {
            let mut ratio = Ratio::default();
            for _ in 0..300 {
                // All or nothing within an observation, so an interval that ignored them would be far too narrow.
                let size = 1 + stream.below(50) as u32;
                ratio.add(size * u32::from(stream.happens(0.3)), size);
            }
            ratio.estimate(Confidence::USUAL)
        };
        let covered = (0..1000).map(&mut sample).filter(|interval| interval.covers(0.3)).count();
        assert!((925..=975).contains(&covered), "{covered} of 1000");
    }
}
