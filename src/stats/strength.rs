//! Playing strength: Elo differences, and a sequential test between two of them.

use super::Fractions;

/// The Elo difference at which the logistic model expects this share of the points.
pub(crate) fn elo(score: f64) -> f64 {
    // A score within rounding of 0 is 0, as its complement is 1.
    let score = if score < f64::EPSILON { 0.0 } else { score.min(1.0) };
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
    /// The log-likelihood ratio at which the test stops: ln(1 / 0.05). Wald's ln(0.95 / 0.05) can err a little more.
    pub(crate) const BOUND: f64 = 2.995_732_273_553_991;
    /// The shape of the scores' distribution is estimated, so the test waits for this many observations.
    const MIN_OBSERVATIONS: u64 = 30;

    /// The generalised log-likelihood ratio: each difference is given the distribution of scores that suits it best.
    ///
    /// Where every score is 0 or 1 this is Wald's ratio. A normal approximation to it fails at lopsided scores.
    pub(crate) fn ratio(self, scores: &Fractions) -> f64 {
        scores.evidence_against(expected_score(self.lower)) - scores.evidence_against(expected_score(self.higher))
    }

    /// Whether the higher difference is accepted, once either is.
    pub(crate) fn decision(self, scores: &Fractions) -> Option<bool> {
        let ratio = self.ratio(scores);
        if scores.count() >= Sprt::MIN_OBSERVATIONS && ratio.abs() >= Sprt::BOUND { Some(ratio > 0.0) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;
    use crate::stats::Histogram;
    use crate::stats::coverage::Distribution;

    /// Even bounds, and bounds about 97% and 99.5%, where the highest that may be asked for is 99.7%.
    const TESTS: [Sprt; 3] = [
        Sprt { lower: 0.0, higher: 40.0 },
        Sprt { lower: 611.0, higher: 711.0 },
        Sprt { lower: 750.0, higher: 1000.0 },
    ];

    fn all_or_nothing(won: u64, lost: u64) -> Fractions {
        let mut scores = Histogram::default();
        scores.record(1, won);
        scores.record(0, lost);
        Fractions::of(&scores, 1.0)
    }

    #[test]
    fn ten_to_one_is_400_points() {
        assert!((elo(10.0 / 11.0) - 400.0).abs() < 1e-9 && elo(0.5) == 0.0 && elo(1.0) == f64::INFINITY);
    }

    /// A win is 20/11 times as likely at 400 points as at none, and a loss 2/11 times.
    #[test]
    fn wins_and_losses_have_walds_ratio() {
        for (won, lost) in [(30, 10), (40, 0), (0, 40)] {
            let wald = won as f64 * (20.0f64 / 11.0).ln() + lost as f64 * (2.0f64 / 11.0).ln();
            let ratio = Sprt { lower: 0.0, higher: 400.0 }.ratio(&all_or_nothing(won, lost));
            assert!((ratio - wald).abs() < 1e-6, "{ratio} is not {wald}");
        }
    }

    /// Follows the chance of every run of wins and losses until next to none is undecided.
    #[test]
    fn both_errors_are_within_5_percent_when_blocks_are_won_or_lost_whole() {
        for test in TESTS {
            for (truth, wrong) in [(test.lower, true), (test.higher, false)] {
                let share = expected_score(truth);
                let mut undecided = vec![1.0];
                let mut errors = 0.0;
                while undecided.iter().sum::<f64>() > 1e-4 {
                    undecided.push(0.0);
                    let blocks = undecided.len() - 1;
                    for lost in (0..=blocks).rev() {
                        let by_losing = lost.checked_sub(1).map_or(0.0, |fewer| undecided[fewer] * (1.0 - share));
                        let chance = undecided[lost] * share + by_losing;
                        let decide = || test.decision(&all_or_nothing((blocks - lost) as u64, lost as u64));
                        let decision = (chance > 0.0).then(decide).flatten();
                        undecided[lost] = if decision.is_some() { 0.0 } else { chance };
                        errors += if decision == Some(wrong) { chance } else { 0.0 };
                    }
                }
                assert!((0.015..=0.05).contains(&errors), "{errors} at {truth} in {test:?}");
            }
        }
    }

    /// How many of 400 tests accept the wrong bound, with blocks of four games from each distribution in turn.
    fn errors(test: Sprt, distributions: &[Distribution], wrong: bool, stream: &mut Stream) -> usize {
        let mut run = || {
            let mut wins = Histogram::default();
            distributions.iter().cycle().find_map(|distribution| {
                wins.record(distribution.draw(stream), 1);
                test.decision(&Fractions::of(&wins, 4.0))
            })
        };
        (0..400).filter(|_| run() == Some(wrong)).count()
    }

    #[test]
    fn both_errors_are_within_5_percent_when_blocks_are_shared() {
        let mut stream = Stream::new(3);
        for test in TESTS {
            for (truth, wrong) in [(test.lower, true), (test.higher, false)] {
                let share = expected_score(truth);
                let swing = (1.0 - share) / 2.0;
                let apart = vec![Distribution::of_block(4, share, 0.0)];
                let correlated = vec![Distribution::of_block(4, share, 0.3)];
                let by_order =
                    vec![Distribution::of_block(4, share + swing, 0.0), Distribution::of_block(4, share - swing, 0.0)];
                let counts =
                    [apart, correlated, by_order].map(|distributions| errors(test, &distributions, wrong, &mut stream));
                // At 5%, one count in 1,000 is above 35, and one total in 1,000 is above 84.
                let within = counts.iter().all(|&count| count <= 35) && counts.iter().sum::<usize>() <= 84;
                assert!(within, "{counts:?} of 400 at {truth} in {test:?}");
            }
        }
    }
}
