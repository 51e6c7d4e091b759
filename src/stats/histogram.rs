//! Counts of whole numbers, with quantiles and an example of each value.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, DiscreteCDF};

use super::{Confidence, Estimate, Moments};

/// For each value seen: how often, and the least label that came with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Histogram(BTreeMap<u32, (u64, u64)>);

impl Histogram {
    /// The histogram of some values, each with a label.
    pub(crate) fn of(values: impl Iterator<Item = (u32, u64)>) -> Histogram {
        /// Values below this are first counted in an array, which is several times faster than the map.
        const SMALL: u32 = 4096;
        let mut small = Vec::new();
        let mut histogram = Histogram::default();
        for (value, label) in values {
            if value < SMALL {
                small.resize(small.len().max(value as usize + 1), (0, u64::MAX));
                let (count, least) = &mut small[value as usize];
                *count += 1;
                *least = label.min(*least);
            } else {
                histogram.add(value, (1, label));
            }
        }
        (0..).zip(small).filter(|(_, (count, _))| *count > 0).for_each(|(value, bin)| histogram.add(value, bin));
        histogram
    }

    /// Counts a value so many times, where no example of it is wanted.
    pub(crate) fn record(&mut self, value: u32, times: u64) {
        if times > 0 {
            self.add(value, (times, 0));
        }
    }

    fn add(&mut self, value: u32, (count, label): (u64, u64)) {
        let bin = self.0.entry(value).or_insert((0, label));
        *bin = (bin.0 + count, bin.1.min(label));
    }

    pub(crate) fn merge(&mut self, other: &Histogram) {
        other.0.iter().for_each(|(&value, &bin)| self.add(value, bin));
    }

    /// Whether a stored histogram is one of `count` values up to `most`, with labels below `labels`.
    pub(crate) fn is_sound(&self, count: u64, most: u32, labels: u64) -> bool {
        self.0.iter().all(|(&value, &(times, label))| value <= most && times > 0 && label < labels)
            && self.counts().try_fold(0, |total: u64, (_, times)| total.checked_add(times)) == Some(count)
            && Moments::has_room(count, self.counts().map(|(value, times)| u128::from(value) * u128::from(times)).sum())
    }

    /// Each value seen, in rising order, with its count.
    pub(crate) fn counts(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> {
        self.0.iter().map(|(&value, &(count, _))| (value, count))
    }

    /// The least label that came with a value.
    pub(crate) fn example(&self, value: u32) -> Option<u64> {
        self.0.get(&value).map(|&(_, label)| label)
    }

    pub(crate) fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        self.counts().for_each(|(value, count)| moments.add_many(value, count));
        moments
    }

    /// The observation of this rank, from 1. Before the first there is 0, and past the last no bound.
    fn ranked(&self, rank: u64) -> f64 {
        let mut passed = 0;
        let reached = self.counts().find(|(_, count)| {
            passed += count;
            passed >= rank
        });
        if rank == 0 { 0.0 } else { reached.map_or(f64::INFINITY, |(value, _)| value.into()) }
    }

    /// The least value that at least `share` of the observations do not exceed. The interval runs between two order
    /// statistics, so it assumes nothing about the distribution.
    pub(crate) fn quantile(&self, share: f64, confidence: Confidence) -> Estimate {
        let count = self.moments().count;
        let centre = share * count as f64;
        let spread = confidence.z() * (centre * (1.0 - share)).sqrt();
        let (low, high) = match Binomial::new(share, count) {
            Ok(below) if count <= 5000 => {
                let rank =
                    |tail: f64| (0..=count).collect::<Vec<_>>().partition_point(|&rank| below.cdf(rank) < tail) as u64;
                (rank(confidence.tail()), rank(1.0 - confidence.tail()) + 1)
            }
            _ => ((centre - spread).floor() as u64, (centre + spread).ceil() as u64 + 1),
        };
        Estimate { value: self.ranked((centre.ceil() as u64).max(1)), low: self.ranked(low), high: self.ranked(high) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sign test's interval for the median of 100 observations runs from the 40th to the 61st.
    #[test]
    fn the_median_has_the_textbook_interval() {
        let histogram = Histogram::of((1..=100).map(|value| (value * 100, 0)));
        assert_eq!(histogram.quantile(0.5, Confidence::USUAL), Estimate { value: 5000.0, low: 4000.0, high: 6100.0 });
        assert_eq!(histogram.quantile(0.99, Confidence::USUAL).high, f64::INFINITY);
    }

    #[test]
    fn merging_keeps_the_first_example() {
        let mut histogram = Histogram::of([(7, 5), (9000, 6)].into_iter());
        histogram.merge(&Histogram::of([(7, 2), (7, 3), (9000, 8)].into_iter()));
        assert_eq!(histogram.counts().collect::<Vec<_>>(), [(7, 3), (9000, 2)]);
        assert_eq!([histogram.example(7), histogram.example(9000)], [Some(2), Some(6)]);
    }
}
