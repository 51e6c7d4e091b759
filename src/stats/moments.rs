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

    /// The mean, with Student's interval.
    ///
    /// Observations that are nearly all alike have little spread to go by, so the interval is never narrower than
    /// Wilson's for an event not yet seen: about four in so many could have been one apart.
    pub(crate) fn mean(&self, confidence: Confidence) -> Estimate {
        let (count, t) = (self.count as f64, confidence.t(self.count));
        let radius = (t * (self.variance() / count).sqrt()).max(t * t / count);
        let mean = Estimate::around(self.value(), radius);
        Estimate { low: mean.low.max(0.0), ..mean }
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
    pub(crate) fn estimate(&self, confidence: Confidence) -> Estimate {
        let (ratio, count) = (self.above.sum as f64 / self.below.sum as f64, self.above.count as f64);
        let residuals =
            self.above.squares as f64 - 2.0 * ratio * self.products as f64 + ratio * ratio * self.below.squares as f64;
        let (error, t) =
            ((residuals.max(0.0) / (count - 1.0) / count).sqrt() / self.below.value(), confidence.t(self.above.count));
        let estimate = Estimate::around(ratio, (t * error).max(t * t / count));
        Estimate { low: estimate.low.max(0.0), ..estimate }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Dice, Stream};

    #[test]
    fn a_mean_has_students_interval() {
        let mut moments = Moments::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| moments.add(value));
        // The variance is 32/7, and t with 7 degrees of freedom is 2.36462.
        let mean = moments.mean(Confidence::USUAL);
        assert!((mean.value, (mean.high - 6.78749).abs() < 1e-4) == (5.0, true), "{mean:?}");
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
