//! Tests of counts against what a fair device would give, and the smallest bias that each test would notice.

use std::collections::BTreeMap;

use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, Discrete, DiscreteCDF, Normal, Poisson};

use super::bisect::bisect;

/// The chance with which a bias must be noticed to count as detectable.
pub(crate) const POWER: f64 = 0.8;

/// The least expected count in a cell at which the chi-squared approximation holds.
const LEAST_EXPECTED: f64 = 5.0;

/// The result of a test, and what it needs to know its own power.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub(crate) p: f64,
    trials: f64,
    design: Design,
}

#[derive(Clone, Copy, Debug)]
enum Design {
    Even { cells: f64 },
    Rate { fair: f64 },
    Independent { classes: f64 },
}

impl Test {
    /// The chi-squared test that all cells are equally likely. `None` if the counts are too few.
    pub(crate) fn even(counts: &[u64]) -> Option<Test> {
        let trials = counts.iter().sum::<u64>() as f64;
        let cells = counts.len() as f64;
        let statistic = statistic(counts.iter().map(|&count| (count, trials / cells)))?;
        Some(Test { p: ChiSquared::new(cells - 1.0).ok()?.sf(statistic), trials, design: Design::Even { cells } })
    }

    /// The two-sided binomial test that something happens at the `fair` rate. `None` if the trials are too few.
    pub(crate) fn rate(hits: u64, trials: u64, fair: f64) -> Option<Test> {
        let binomial = Binomial::new(fair, trials).ok()?;
        let size = trials as f64;
        if size * fair < LEAST_EXPECTED {
            return None;
        }
        let tail = if trials <= 10_000 {
            binomial.cdf(hits).min(hits.checked_sub(1).map_or(1.0, |fewer| binomial.sf(fewer)))
        } else {
            // The exact tail loses its accuracy over millions of trials, and the normal one gains it.
            Normal::standard().sf(((hits as f64 - size * fair).abs() - 0.5) / (size * fair * (1.0 - fair)).sqrt())
        };
        Some(Test { p: (2.0 * tail).min(1.0), trials: size, design: Design::Rate { fair } })
    }

    /// The chi-squared test that the column does not depend on the row. `None` if the counts are too few.
    pub(crate) fn independent<const N: usize>(table: &[[u64; N]; N]) -> Option<Test> {
        let rows = table.map(|row| row.iter().sum::<u64>() as f64);
        let columns: [f64; N] = std::array::from_fn(|column| table.iter().map(|row| row[column]).sum::<u64>() as f64);
        let trials = rows.iter().sum::<f64>();
        let cells = (0..N).flat_map(|row| (0..N).map(move |column| (row, column)));
        let statistic =
            statistic(cells.map(|(row, column)| (table[row][column], rows[row] * columns[column] / trials)))?;
        let classes = N as f64;
        let p = ChiSquared::new((classes - 1.0).powi(2)).ok()?.sf(statistic);
        Some(Test { p, trials, design: Design::Independent { classes } })
    }
}

/// The smaller of Pearson's statistic and the likelihood ratio's, for counts and what is expected of them. `None` if
/// too little is expected of any.
///
/// A correction for many tests asks for a very small p. That far out, Pearson's statistic makes too much of one full
/// cell, and the likelihood ratio of empty ones.
fn statistic(cells: impl Iterator<Item = (u64, f64)>) -> Option<f64> {
    let (mut pearson, mut likelihood_ratio) = (0.0, 0.0);
    for (count, expected) in cells {
        if expected.is_nan() || expected < LEAST_EXPECTED {
            return None;
        }
        let count = count as f64;
        pearson += (count - expected).powi(2) / expected;
        if count > 0.0 {
            likelihood_ratio += 2.0 * count * (count / expected).ln();
        }
    }
    Some(f64::min(pearson, likelihood_ratio).max(0.0))
}

/// For each test, the smallest bias that it notices with [`POWER`] at this level: a rise in the chance of one cell or
/// in the rate, or the chance that a draw merely repeats the one before.
pub(crate) fn detectable(tests: &[Test], level: f64) -> Vec<f64> {
    // A noncentrality takes long to find, and thousands of tests share a few.
    let mut known = BTreeMap::new();
    let mut needed = |freedom: f64| *known.entry(freedom as u32).or_insert_with(|| noncentrality(freedom, level));
    let bias = |&Test { trials, design, .. }: &Test| match design {
        Design::Even { cells } => rise_of_one_cell(cells, needed(cells - 1.0) / trials),
        Design::Independent { classes } => {
            rise_of_one_cell(classes, needed((classes - 1.0).powi(2)) / trials) / (1.0 - 1.0 / classes)
        }
        Design::Rate { fair } => detectable_rise(fair, trials as u64, level),
    };
    tests.iter().map(bias).collect()
}

/// The smallest rise in a rate that a two-sided test at this level notices with [`POWER`].
pub(crate) fn detectable_rise(fair: f64, trials: u64, level: f64) -> f64 {
    let trials = trials as f64;
    let z = |p| Normal::standard().inverse_cdf(p);
    let standard_error = |rate: f64| (rate * (1.0 - rate) / trials).sqrt();
    // A binomial's upper tail is longer than the normal one, by the Cornish-Fisher term for its skew.
    let critical = z(1.0 - level / 2.0);
    let skew = (1.0 - 2.0 * fair) * (critical * critical - 1.0) / 6.0;
    let threshold = critical * standard_error(fair) + (skew + 0.5) / trials;
    // The standard error under the bias depends on the bias, but so little that a few rounds settle it.
    (0..8).fold(0.0, |rise, _| threshold + z(POWER) * standard_error((fair + rise).min(0.5)))
}

/// The rise in the chance of one of so many cells that adds `gain` to the likelihood ratio's statistic for each trial.
fn rise_of_one_cell(cells: f64, gain: f64) -> f64 {
    let fair = 1.0 / cells;
    let divergence = |own: f64| own * (own / fair).ln() + (1.0 - own) * ((1.0 - own) / (1.0 - fair)).ln();
    least(1.0 - fair, |rise| 2.0 * divergence(fair + rise) >= gain)
}

/// The noncentrality at which a chi-squared test at this level rejects with [`POWER`].
fn noncentrality(freedom: f64, level: f64) -> f64 {
    let tail = |freedom: f64, critical: f64| ChiSquared::new(freedom).map_or(1.0, |chi| chi.sf(critical));
    let critical = least(400.0, |critical| tail(freedom, critical) <= level);
    // A noncentral chi-squared is a Poisson mixture of central ones.
    let tails: Vec<f64> = (0..400).map(|extra| tail(freedom + 2.0 * f64::from(extra), critical)).collect();
    let power = |mixture: Poisson| (0..).zip(&tails).map(|(extra, tail)| mixture.pmf(extra) * tail).sum::<f64>();
    least(400.0, |shift| Poisson::new(shift / 2.0).is_ok_and(|mixture| power(mixture) >= POWER))
}

/// The least number from 0 to `most` that is enough, by bisection.
fn least(most: f64, enough: impl Fn(f64) -> bool) -> f64 {
    bisect(0.0..most, 30, |number| !enough(number)).end
}

/// Holm's adjustment: a value below a level rejects with at most that chance of any false alarm in the family.
pub(crate) fn holm(p: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p.len()).collect();
    order.sort_by(|&a, &b| p[a].total_cmp(&p[b]));
    let mut adjusted = vec![0.0; p.len()];
    let mut highest = 0.0f64;
    for (rank, at) in order.into_iter().enumerate() {
        highest = highest.max(p[at] * (p.len() - rank) as f64);
        adjusted[at] = highest.min(1.0);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(actual: f64, expected: f64, within: f64) {
        assert!((actual - expected).abs() < within, "{actual} is not {expected}");
    }

    #[test]
    fn tests_give_the_tails_worked_out_by_hand() {
        // With two degrees of freedom the tail is exp(-x/2), and x is (100 + 0 + 100) / 20.
        assert_near(Test::even(&[10, 20, 30]).unwrap().p, (-5.0f64).exp(), 1e-9);
        assert_near(Test::rate(1, 10, 0.5).unwrap().p, 2.0 * 11.0 / 1024.0, 1e-9);
        assert_near(Test::rate(0, 10, 0.5).unwrap().p, 2.0 / 1024.0, 1e-9);
        // x is 4, which is two standard deviations.
        assert_near(Test::independent(&[[30, 20], [20, 30]]).unwrap().p, 0.0455, 1e-4);
        assert!(Test::even(&[4, 5]).is_none() && Test::independent(&[[0, 0], [0, 0]]).is_none());
    }

    #[test]
    fn one_degree_of_freedom_needs_the_shift_of_a_z_test() {
        assert_near(noncentrality(1.0, 0.05), (1.959_96f64 + 0.841_62).powi(2), 1e-3);
    }

    #[test]
    fn holm_steps_down_and_never_falls() {
        assert_eq!(holm(&[0.125, 0.031_25, 0.093_75]), [0.1875, 0.093_75, 0.1875]);
    }
}
