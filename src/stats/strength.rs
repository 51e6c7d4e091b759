//! Playing strength: Elo differences, and a sequential test between two of them.

/// The Elo difference at which the logistic model expects this share of the points.
pub(crate) fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A sequential probability ratio test of one Elo difference against a higher one, wrong 5% of the time either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(crate) lower: f64,
    pub(crate) higher: f64,
}

impl Sprt {
    /// The log-likelihood ratio at which the test stops: ln(0.95 / 0.05).
    pub(crate) const BOUND: f64 = 2.944_438_979_166_44;
    /// The variance is estimated, so the test waits for this many observations.
    const LEAST: u64 = 30;

    /// The log-likelihood ratio of scores with this mean and variance, by the normal approximation.
    pub(crate) fn ratio(self, count: u64, mean: f64, variance: f64) -> f64 {
        let (lower, higher) = (expected_score(self.lower), expected_score(self.higher));
        // Scores that are all alike would otherwise prove anything at once.
        let variance = variance.max(0.25 / count as f64);
        count as f64 * (higher - lower) * (2.0 * mean - lower - higher) / (2.0 * variance)
    }

    /// Whether the higher difference is accepted, once either is.
    pub(crate) fn decision(self, count: u64, mean: f64, variance: f64) -> Option<bool> {
        let ratio = self.ratio(count, mean, variance);
        (count >= Sprt::LEAST && ratio.abs() >= Sprt::BOUND).then_some(ratio > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;
    use crate::stats::Moments;

    #[test]
    fn ten_to_one_is_400_points() {
        assert!((elo(10.0 / 11.0) - 400.0).abs() < 1e-9 && elo(0.5) == 0.0 && elo(1.0) == f64::INFINITY);
    }

    #[test]
    fn the_sequential_test_errs_at_about_its_stated_rate() {
        let (test, mut stream) = (Sprt { lower: 0.0, higher: 40.0 }, Stream::new(3));
        for (truth, wrong) in [(0.0, true), (40.0, false)] {
            let mut run = || {
                let mut scores = Moments::default();
                loop {
                    scores.add(stream.happens(expected_score(truth)).into());
                    if let Some(decision) = test.decision(scores.count, scores.value(), scores.variance()) {
                        return decision;
                    }
                }
            };
            let errors = (0..1000).filter(|_| run() == wrong).count();
            assert!((25..=70).contains(&errors), "{errors} of 1000 at {truth}");
        }
    }
}
