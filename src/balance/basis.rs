//! The data behind a figure, from which its interval follows at any confidence.

use super::totals::Totals;
use crate::sim::Tally;
use crate::stats::{Averaged, Confidence, Crossed, Disagreement, Estimate, Histogram, Moments, Ratio, Share};

/// A total of some games and, if a set of learners played them, of the games in which each took part.
#[derive(Clone, Debug)]
pub(super) struct Pooled<T> {
    pub(super) total: T,
    learners: Vec<T>,
}

impl<T: Averaged> Pooled<T> {
    pub(super) fn plain(total: T) -> Self {
        Pooled { total, learners: Vec::new() }
    }

    pub(super) fn of(run: &Totals, part: impl Fn(&Tally) -> T) -> Self {
        Pooled { total: part(&run.tally), learners: run.learners.iter().map(|learner| part(&learner.0)).collect() }
    }

    fn crossed(&self) -> Option<Crossed<'_, T>> {
        self.has_learners().then_some(Crossed { total: self.total, learners: &self.learners })
    }

    pub(super) fn has_learners(&self) -> bool {
        !self.learners.is_empty()
    }

    pub(super) fn interval(&self, confidence: Confidence) -> Estimate {
        self.crossed().map_or_else(|| self.total.plain(confidence), |crossed| crossed.interval(confidence))
    }

    pub(super) fn disagreement(&self) -> Option<Disagreement> {
        self.crossed()?.disagreement()
    }
}

/// Wins among the games not drawn: as they fell, and had every unfinished game been won too.
#[derive(Clone, Debug)]
pub(super) struct Wins {
    pub(super) won: Pooled<Share>,
    pub(super) at_best: Pooled<Share>,
}

impl Wins {
    pub(super) fn of(run: &Totals, wins: impl Fn(&Tally) -> u64) -> Wins {
        // A draw is no one's loss.
        let share = |tally: &Tally, count| Share { count, of: tally.games - tally.drawn() };
        Wins {
            won: Pooled::of(run, |tally| share(tally, wins(tally))),
            at_best: Pooled::of(run, |tally| share(tally, wins(tally) + tally.unfinished())),
        }
    }

    /// The share, with an interval that holds however the unfinished games would have ended.
    pub(super) fn bounds(&self, confidence: Confidence) -> Estimate {
        let own = self.won.interval(confidence);
        Estimate { high: self.at_best.interval(confidence).high.max(own.high), ..own }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Basis {
    Share(Pooled<Share>),
    /// A share of wins, less an offset.
    Wins(Wins, f64),
    /// A mean, and a factor to scale it by.
    Mean(Pooled<Moments>, f64),
    /// The mean of some shares, each in thousandths.
    Thousandths(Moments),
    Quantile(Histogram, f64),
    Ratio(Ratio),
}

impl Basis {
    pub(super) fn estimate(&self, confidence: Confidence) -> Estimate {
        match self {
            Basis::Share(share) => share.interval(confidence),
            Basis::Wins(wins, offset) => wins.won.interval(confidence).map(|share| share - offset),
            Basis::Mean(moments, factor) => moments.interval(confidence).map(|mean| mean * factor),
            Basis::Thousandths(moments) => moments.mean(confidence).map(|mean| (mean / 1000.0).min(1.0)),
            Basis::Quantile(histogram, share) => histogram.quantile(*share, confidence),
            Basis::Ratio(ratio) => ratio.estimate(confidence),
        }
    }

    /// The estimate, with an interval that holds however the unfinished games would have ended.
    pub(super) fn bounds(&self, confidence: Confidence) -> Estimate {
        match self {
            Basis::Wins(wins, offset) => wins.bounds(confidence).map(|share| share - offset),
            _ => self.estimate(confidence),
        }
    }

    /// The games behind the figure.
    pub(super) fn games(&self) -> u64 {
        match self {
            Basis::Share(share) | Basis::Wins(Wins { won: share, .. }, _) => share.total.of,
            Basis::Mean(moments, _) => moments.total.count,
            Basis::Thousandths(moments) => moments.count,
            Basis::Quantile(histogram, _) => histogram.moments().count,
            Basis::Ratio(ratio) => ratio.below.count.min(ratio.below.sum),
        }
    }
}
