//! Clopper and Pearson's exact bounds on a share, for counts that need not be whole.

use statrs::function::beta::beta_reg;

use super::bisect::bisect;

/// Below this many of the rarer outcome, the normal approximation is not to be trusted.
const FEW: f64 = 100.0;

/// Past this many of the commoner outcome the beta function loses digits, and a bound only shrinks in proportion.
const MANY: f64 = 1e7;

/// The least and the greatest share that leave a chance of `tail` to a result as far out as this one.
///
/// `None` unless one of the two outcomes is rare.
pub(super) fn bounds(hits: f64, misses: f64, tail: f64) -> Option<(f64, f64)> {
    if hits > misses {
        return bounds(misses, hits, tail).map(|(low, high)| (1.0 - high, 1.0 - low));
    }
    if hits < FEW && misses > 0.0 {
        let low = if hits > 0.0 { beta_quantile(hits, misses + 1.0, tail) } else { 0.0 };
        return Some((low, beta_quantile(hits + 1.0, misses, 1.0 - tail)));
    }
    None
}

/// By bisection of the logarithm, since the quantile may be minute.
fn beta_quantile(a: f64, b: f64, share: f64) -> f64 {
    if b > MANY {
        return beta_quantile(a, MANY, share) * (a + MANY) / (a + b);
    }
    bisect(-60.0..0.0, 40, |logarithm| beta_reg(a, b, logarithm.exp()) < share).end.exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `scipy.stats.beta.ppf`.
    #[test]
    fn bounds_match_scipy_at_every_size() {
        let cases = [
            [0.0, 20.0, 0.025, 0.0, 1.684335e-1],
            [1.0, 28.0, 0.025, 8.726469e-4, 1.776443e-1],
            [15.0, 133.0, 0.025, 5.784401e-2, 1.616505e-1],
            [0.8, 2.5, 0.025, 2.681744e-3, 8.440416e-1],
            [197.0, 3.0, 0.025, 9.567917e-1, 9.968959e-1],
            [99.0, 1e6, 1e-6, 5.866867e-5, 1.548994e-4],
            [99.0, 9e6, 0.025, 8.940168e-6, 1.339194e-5],
            [3.0, 1e12, 0.025, 6.186721e-13, 8.767273e-12],
        ];
        for [hits, misses, tail, low, high] in cases {
            let found = bounds(hits, misses, tail).unwrap();
            assert!((found.0 - low).abs() <= 1e-5 * low && (found.1 - high).abs() <= 1e-5 * high, "{found:?}");
        }
        assert_eq!([bounds(100.0, 100.0, 0.025), bounds(0.0, 0.0, 0.025)], [None; 2]);
    }
}
