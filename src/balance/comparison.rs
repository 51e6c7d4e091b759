//! A variant against another. The advice, the tables, the plots and the JSON all read these differences.

use super::cell::Cell;
use super::figure::Figure;
use super::measure::Measure;
use super::plan::Plan;
use crate::stats::{Confidence, Estimate};

/// Two cells of one level.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    plan: &'a Plan,
    cell: &'a Cell,
    base: &'a Cell,
}

/// How far a share is above even, or with a negative sign below it.
#[derive(Clone, Copy)]
struct Distance<'a> {
    share: &'a Figure,
    sign: f64,
    estimate: Estimate,
}

fn distances<'a>(cell: &'a Cell, confidence: Confidence) -> Vec<Distance<'a>> {
    let both_ways = |share: &'a Figure| {
        let above = share.estimator.bounds(confidence).map(|share| share - cell.even());
        [Distance { share, sign: 1.0, estimate: above }, Distance { share, sign: -1.0, estimate: above.negated() }]
    };
    cell.shares().flat_map(both_ways).collect()
}

fn largest<'a>(distances: &[Distance<'a>]) -> Option<Distance<'a>> {
    distances.iter().copied().max_by(|one, other| one.estimate.value.total_cmp(&other.estimate.value))
}

impl<'a> Comparison<'a> {
    pub(super) fn new(plan: &'a Plan, cell: &'a Cell, base: &'a Cell) -> Self {
        Comparison { plan, cell, base }
    }

    fn covariance(self, figure: &Figure, base: &Figure, confidence: Confidence) -> f64 {
        let [own, other] = [self.cell, self.base].map(|cell| &self.plan.variants[cell.job.variant]);
        if own.is_akin_to(other) { figure.estimator.covariance(&base.estimator, confidence) } else { 0.0 }
    }

    /// One of the cell's figures less the base's, if that would be down to their rules.
    pub(super) fn difference(self, figure: &Figure, confidence: Confidence) -> Option<Estimate> {
        let base = self.base.figure(figure.measure, &figure.subject).filter(|base| self.can_compare(figure, base))?;
        let [own, other] = [figure, base].map(|figure| figure.estimator.bounds(confidence));
        Some(own.minus_paired(other, self.covariance(figure, base, confidence)))
    }

    fn can_compare(self, figure: &Figure, base: &Figure) -> bool {
        // Each variant has models of its own, which differ by chance too.
        let is_confounded = |figure: &Figure| figure.rests_on_models || figure.repeats_order;
        if is_confounded(figure) || is_confounded(base) || figure.by_symmetry && base.by_symmetry {
            return false;
        }
        match figure.measure {
            Measure::BestOpeningShare | Measure::PlaceShareByOrder(_) | Measure::PlaceShareByColour(_) => false,
            // A share of four cannot be set against a share of two.
            Measure::WinShareByOrder
            | Measure::WinShareByColour
            | Measure::WinShareByAgent
            | Measure::MeanPlaceByOrder
            | Measure::MeanPlaceByColour
            | Measure::SkillShare
            | Measure::BestReplyShare => {
                self.cell.tally.seats == self.base.tally.seats && self.cell.even() == self.base.even()
            }
            _ => true,
        }
    }

    /// The cell's largest imbalance less the base's. It is fairer if the whole interval is below zero.
    ///
    /// To be fairer, each of its shares must be nearer to even than the base's most uneven one, and so the upper end is
    /// the highest of theirs. The lower end is found the other way round.
    pub(super) fn imbalance(self) -> Option<Estimate> {
        if self.cell.is_one_learner() || self.base.is_one_learner() {
            return None;
        }
        let confidence = self.plan.confidence_of_advice(self.plan.variants[self.base.job.variant].baseline);
        let [own, other] = [self.cell, self.base].map(|cell| distances(cell, confidence));
        let (own_largest, other_largest) = (largest(&own)?, largest(&other)?);
        let gap = |own: Distance<'_>, other: Distance<'_>| {
            let shared = own.sign * other.sign * self.covariance(own.share, other.share, confidence);
            own.estimate.minus_paired(other.estimate, shared)
        };
        Some(Estimate {
            value: gap(own_largest, other_largest).value,
            low: other.iter().map(|&other| gap(own_largest, other).low).fold(f64::INFINITY, f64::min),
            high: own.iter().map(|&own| gap(own, other_largest).high).fold(f64::NEG_INFINITY, f64::max),
        })
    }
}
