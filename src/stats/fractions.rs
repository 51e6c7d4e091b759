//! Observations that are each a fraction of a whole, such as an agent's share of the points in a block of games.

use super::bisect::bisect;
use super::{Confidence, Estimate, Histogram, exact};

/// A sample of fractions. Knowing their range says how far out the ones not yet seen could be.
pub(crate) struct Fractions {
    /// Each value seen, and how often.
    seen: Vec<(f64, f64)>,
    count: u64,
    mean: f64,
}

impl Fractions {
    /// The fractions that these whole numbers are of `whole`.
    pub(crate) fn of(parts: &Histogram, whole: f64) -> Fractions {
        let moments = parts.moments();
        Fractions {
            seen: parts.counts().map(|(value, count)| (f64::from(value) / whole, count as f64)).collect(),
            count: moments.count,
            mean: (moments.value() / whole).min(1.0),
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.seen.iter().map(|&(value, count)| count * term(value)).sum()
    }

    /// The mean, with Student's interval stretched towards the side where rare results lie or could lie.
    pub(crate) fn mean(&self, confidence: Confidence) -> Estimate {
        let squares = self.sum(|value| (value - self.mean).powi(2));
        let cubes = self.sum(|value| (value - self.mean).powi(3));
        let skew = if self.seen.len() > 1 { cubes / squares } else { 0.0 };
        Estimate {
            value: self.mean,
            low: self.lower_bound(self.mean, squares, -skew, confidence),
            high: 1.0 - self.lower_bound(1.0 - self.mean, squares, skew, confidence),
        }
    }

    /// The lower bound on a mean, given the sample's squared deviations and the size of its usual drop.
    fn lower_bound(&self, mean: f64, squares: f64, drop: f64, confidence: Confidence) -> f64 {
        if self.count < 2 || mean <= 0.0 {
            return 0.0;
        }
        let count = self.count as f64;
        // Observations that are all alike say nothing of how far another might drop, so the worst counts as one more
        // among those that differ from the commonest.
        let differing = count - self.seen.iter().map(|&(_, count)| count).fold(0.0, f64::max);
        let drop = drop.max(0.0);
        let step = drop + (mean - drop).max(0.0) / (differing + 1.0);
        let margin = confidence.margin(self.count, squares / (count - 1.0), step);
        // That margin can reach 0, which one success rules out. Korn and Graubard's bound does not: it is the exact
        // one for as many independent trials as would have the same margin.
        let trials = mean * (1.0 - mean) * (confidence.z() / margin).powi(2);
        let exact = exact::bounds(mean * trials, (1.0 - mean) * trials, confidence.tail());
        exact.map_or(0.0, |(low, _)| low).max(mean - margin)
    }

    /// How much less likely the sample is, as a logarithm, under the likeliest distribution of fractions that has
    /// this mean than under the likeliest of all.
    ///
    /// By duality that is the most that could have been won by staking a fixed part of one's wealth, at each
    /// observation, on its being above the mean or on its being below.
    pub(super) fn evidence_against(&self, mean: f64) -> f64 {
        let slope = |stake: f64| self.sum(|value| (value - mean) / (1.0 + stake * (value - mean)));
        let stakes = bisect(-1.0 / (1.0 - mean)..1.0 / mean, 36, |stake| slope(stake) > 0.0);
        let stake = stakes.start.midpoint(stakes.end);
        self.sum(|value| (stake * (value - mean)).ln_1p())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean of blocks of four games, of which so many had no win, one win, and so on.
    fn mean(blocks: [u64; 5]) -> Estimate {
        let mut wins = Histogram::default();
        (0..).zip(blocks).for_each(|(won, times)| wins.record(won, times));
        Fractions::of(&wins, 4.0).mean(Confidence::USUAL)
    }

    /// The standard errors are 0.25 / √1599 and 0.25 / √15990, and t is 1.9614.
    #[test]
    fn an_even_result_has_students_interval_and_keeps_the_gain_from_pairing() {
        for (blocks, student) in [([100, 400, 600, 400, 100], 0.012_263), ([0, 80, 1440, 80, 0], 0.003_878)] {
            let Estimate { value, low, high } = mean(blocks);
            assert!(value == 0.5 && [0.5 - low, high - 0.5].iter().all(|side| (1.0..1.01).contains(&(side / student))));
        }
    }

    /// If 7% of blocks were lost whole, all of 50 would be won in 2.7% of matches.
    #[test]
    fn a_clean_sweep_allows_for_blocks_lost_whole() {
        let sweep = mean([0, 0, 0, 0, 50]);
        assert!(sweep.high == 1.0 && (0.92..0.93).contains(&sweep.low), "{sweep:?}");
    }

    #[test]
    fn one_loss_rules_out_perfection_and_one_block_rules_out_nothing() {
        assert!(mean([0, 0, 0, 1, 49]).high < 1.0);
        assert_eq!(mean([0, 0, 0, 1, 0]), Estimate { value: 0.75, low: 0.0, high: 1.0 });
    }
}
