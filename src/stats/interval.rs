//! Estimates with intervals, and the intervals of shares.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::exact;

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

    /// Half the interval's width.
    pub(crate) fn radius(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// How far the interval's further end is from the figure.
    pub(crate) fn reach(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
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
        self.minus_paired(other, 0.0)
    }

    /// The same for two that vary together. `shared` is their covariance, in the unit of a squared margin.
    pub(crate) fn minus_paired(self, other: Estimate, shared: f64) -> Estimate {
        let value = self.value - other.value;
        let margin = |one: f64, other: f64| (one * one + other * other - 2.0 * shared).max(0.0).sqrt();
        Estimate {
            value,
            low: value - margin(self.value - self.low, other.high - other.value),
            high: value + margin(self.high - self.value, other.value - other.low),
        }
    }

    /// The estimate of the figure's negative.
    pub(crate) fn negated(self) -> Estimate {
        Estimate { value: -self.value, low: -self.high, high: -self.low }
    }
}

/// How often an interval may miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confidence {
    alpha: f64,
    /// Whether that is for all the intervals of a growing sample together.
    sequential: bool,
    /// Whether the sample grows until its own variance looks small enough.
    self_sized: bool,
}

/// The observations at which intervals that hold at any time start to be nearly as narrow as they can be.
const TUNING: f64 = 500.0;

/// The degrees of freedom that a sample gives up for choosing its own size. The simulations of precision need so many.
const FREEDOM_FOR_SIZING: u64 = 2;

impl Confidence {
    /// 95%.
    pub(crate) const USUAL: Confidence = Confidence { alpha: 0.05, sequential: false, self_sized: false };

    /// The confidence for each of `count` intervals that makes them all hold together at this one (Bonferroni).
    pub(crate) fn shared_by(self, count: usize) -> Confidence {
        Confidence { alpha: self.alpha / count.max(1) as f64, ..self }
    }

    /// The confidence for an interval that may have this part of the misses.
    pub(crate) fn part(self, part: f64) -> Confidence {
        Confidence { alpha: self.alpha * part, ..self }
    }

    /// The same for a sample that is watched as it grows, and stopped by what it shows. See [`Confidence::after`].
    pub(crate) fn sequential(self) -> Confidence {
        Confidence { sequential: true, ..self }
    }

    /// The same for a sample that grows until its interval is narrow enough. It tends to stop while its variance happens
    /// to look small, so Student's t gets fewer degrees of freedom.
    pub(crate) fn self_sized(self) -> Confidence {
        Confidence { self_sized: true, ..self }
    }

    /// The confidence to give the interval of so many observations.
    ///
    /// For a sample that is watched, the intervals of every size then hold together (a confidence sequence, by
    /// Robbins's normal mixture).
    pub(crate) fn after(self, observations: u64) -> Confidence {
        if !self.sequential {
            return self;
        }
        let size = observations.max(1) as f64 / TUNING;
        let z = ((1.0 + 1.0 / size) * (size.ln_1p() - 2.0 * self.alpha.ln())).sqrt();
        // Beyond this the interval of a few observations spans all that is possible anyway.
        Confidence { alpha: 2.0 * Normal::standard().sf(z.min(30.0)), ..Confidence::USUAL }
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
        let freedom = observations.saturating_sub(1);
        let freedom =
            if self.self_sized && freedom > 0 { freedom.saturating_sub(FREEDOM_FOR_SIZING).max(1) } else { freedom }
                as f64;
        let z = self.z();
        match StudentsT::new(0.0, 1.0, freedom) {
            Err(_) => f64::INFINITY,
            // The series is exact to six places here, where the iterative inverse is slow.
            Ok(_) if freedom > 1000.0 => z + (z.powi(3) + z) / (4.0 * freedom),
            Ok(distribution) => -distribution.inverse_cdf(self.tail()),
        }
    }

    /// How far to one side the true mean of observations with this variance may lie, if it would get there by
    /// observations that are each `step` out.
    ///
    /// A sample that is short of those is short of their variance too, so the margin is the one that agrees with the
    /// variance at its own end (a score bound). With no step it is Student's; with no variance it allows for about
    /// four such observations that were not seen.
    pub(super) fn margin(self, observations: u64, variance: f64, step: f64) -> f64 {
        if observations < 2 {
            return f64::INFINITY;
        }
        let count = observations as f64;
        let shift = self.z().powi(2) * step / (2.0 * count);
        shift + shift.hypot(self.t(observations) * (variance / count).sqrt())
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

    /// Wilson's score interval, or the exact one where either outcome is rare, as Wilson's is then too narrow.
    pub(crate) fn interval(self, confidence: Confidence) -> Estimate {
        match exact::bounds(self.count as f64, self.of.saturating_sub(self.count) as f64, confidence.tail()) {
            Some((low, high)) => Estimate { value: self.value(), low, high },
            None => self.wilson(confidence),
        }
    }

    fn wilson(self, confidence: Confidence) -> Estimate {
        let p = self.value();
        let n = self.of as f64;
        let z = confidence.z();
        let centre = (p + z * z / (2.0 * n)) / (1.0 + z * z / n);
        let radius = z * (p * (1.0 - p) / n + z * z / (4.0 * n * n)).sqrt() / (1.0 + z * z / n);
        let low = if self.count == 0 { 0.0 } else { centre - radius };
        Estimate { value: p, low, high: if self.count == self.of { 1.0 } else { centre + radius } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wilson(count: u64, of: u64) -> Estimate {
        Share { count, of }.wilson(Confidence::USUAL)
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

    /// From `scipy.stats.binomtest`, by its methods `exact` and `wilson`.
    #[test]
    fn a_share_is_exact_until_both_outcomes_are_common() {
        let interval = |count, of| Share { count, of }.interval(Confidence::USUAL);
        assert_ends(interval(99, 1000), 0.0812, 0.1192);
        assert_ends(interval(100, 1000), 0.0829, 0.1202);
        assert_ends(interval(900, 1000), 0.8798, 0.9171);
        assert_ends(interval(901, 1000), 0.8808, 0.9188);
    }
}
