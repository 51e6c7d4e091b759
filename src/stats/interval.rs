//! Estimates with intervals, and the intervals of shares.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// A figure with its confidence interval. An end that the data cannot bound is infinite.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure as measured.
    #[serde(rename = "estimate")]
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn around(value: f64, radius: f64) -> Estimate {
        Estimate { value, low: value - radius, high: value + radius }
    }

    /// Whether the interval holds this value.
    pub fn covers(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The estimate of a rising function of the figure.
    pub(crate) fn map(self, rising: impl Fn(f64) -> f64) -> Estimate {
        Estimate { value: rising(self.value), low: rising(self.low), high: rising(self.high) }
    }

    /// The difference between two independent estimates, by squaring and adding their margins.
    ///
    /// For Wilson intervals this is Newcombe's method, and for symmetric ones the usual normal interval.
    pub(crate) fn minus(self, other: Estimate) -> Estimate {
        let value = self.value - other.value;
        Estimate {
            value,
            low: value - (self.value - self.low).hypot(other.high - other.value),
            high: value + (self.high - self.value).hypot(other.value - other.low),
        }
    }
}

/// How often an interval may miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confidence {
    alpha: f64,
}

impl Confidence {
    /// 95%.
    pub(crate) const USUAL: Confidence = Confidence { alpha: 0.05 };

    /// The confidence for each of `count` intervals that makes them all hold together at this one (Bonferroni).
    pub(crate) fn shared_by(self, count: usize) -> Confidence {
        Confidence { alpha: self.alpha / count.max(1) as f64 }
    }

    /// How often an interval may miss on one side.
    pub(crate) fn tail(self) -> f64 {
        self.alpha / 2.0
    }

    /// The two-sided critical value of the normal distribution.
    pub(crate) fn z(self) -> f64 {
        -Normal::standard().inverse_cdf(self.tail())
    }

    /// The two-sided critical value for the mean of so many observations. One alone bounds nothing.
    pub(crate) fn t(self, observations: u64) -> f64 {
        let (freedom, z) = (observations.saturating_sub(1) as f64, self.z());
        match StudentsT::new(0.0, 1.0, freedom) {
            Err(_) => f64::INFINITY,
            // The series is exact to six places here, where the iterative inverse is slow.
            Ok(_) if freedom > 1000.0 => z + (z.powi(3) + z) / (4.0 * freedom),
            Ok(distribution) => -distribution.inverse_cdf(self.tail()),
        }
    }
}

/// So many out of so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) count: u64,
    pub(crate) of: u64,
}

impl Share {
    pub(crate) fn value(self) -> f64 {
        self.count as f64 / self.of as f64
    }

    /// The Wilson score interval.
    pub(crate) fn interval(self, confidence: Confidence) -> Estimate {
        let (p, n, z) = (self.value(), self.of as f64, confidence.z());
        let centre = (p + z * z / (2.0 * n)) / (1.0 + z * z / n);
        let radius = z * (p * (1.0 - p) / n + z * z / (4.0 * n * n)).sqrt() / (1.0 + z * z / n);
        let low = if self.count == 0 { 0.0 } else { centre - radius };
        Estimate { value: p, low, high: if self.count == self.of { 1.0 } else { centre + radius } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;

    fn wilson(count: u64, of: u64) -> Estimate {
        Share { count, of }.interval(Confidence::USUAL)
    }

    #[track_caller]
    fn assert_ends(estimate: Estimate, low: f64, high: f64) {
        assert!((estimate.low - low).abs() < 6e-5 && (estimate.high - high).abs() < 6e-5, "{estimate:?}");
    }

    /// The worked examples of Newcombe's two papers in Statistics in Medicine 17 (1998); statsmodels gives the same.
    #[test]
    fn shares_and_their_differences_match_published_values() {
        assert_ends(wilson(81, 263), 0.2553, 0.3662);
        assert_ends(wilson(15, 148), 0.0624, 0.1605);
        assert_ends(wilson(0, 20), 0.0, 0.1611);
        assert_ends(wilson(1, 29), 0.0061, 0.1718);
        assert_ends(wilson(56, 70).minus(wilson(48, 80)), 0.0524, 0.3339);
        assert_ends(wilson(9, 10).minus(wilson(3, 10)), 0.1705, 0.8090);
        assert_ends(wilson(0, 10).minus(wilson(0, 20)), -0.1611, 0.2775);
    }

    #[test]
    fn critical_values_match_the_tables() {
        let usual = Confidence::USUAL;
        let found = [usual.z(), usual.shared_by(5).z(), usual.t(2), usual.t(11), usual.t(2001)];
        for (found, table) in found.into_iter().zip([1.95996, 2.57583, 12.70620, 2.22814, 1.96115]) {
            assert!((found - table).abs() < 1e-4, "{found} is not {table}");
        }
        assert_eq!(usual.t(1), f64::INFINITY);
    }

    #[test]
    fn intervals_cover_known_probabilities_at_their_rate() {
        let mut stream = Stream::new(1);
        for p in [0.5, 0.25, 0.03] {
            let sample = |_| wilson((0..1000).filter(|_| stream.happens(p)).count() as u64, 1000);
            let covered = (0..2000).map(sample).filter(|interval| interval.covers(p)).count();
            // 1,900 expected, with a standard deviation of 10 and some graininess.
            assert!((1860..=1940).contains(&covered), "{covered} of 2000 at {p}");
        }
    }
}
