//! How a study's chance of a wrong verdict is divided among its intervals.
//!
//! The intervals of each family hold together at 95%. A family's size follows from the plan alone, so that no run's
//! verdict waits on another's games.

use super::job::{Job, Purpose};
use super::plan::{Plan, Variant};
use super::repair::FINALISTS;
use crate::stats::Confidence;

/// The part of the error that goes to sets of learners, where a study has other levels too. Those can narrow their
/// intervals with more games, and a set only with more learners.
const FOR_LEARNERS: f64 = 0.8;

impl Variant {
    /// How many of its win shares could be misjudged apart. Partners have the same, one of two sides mirrors the
    /// other, and symmetry leaves nothing to find in those by colour.
    pub(super) fn free_shares(&self) -> usize {
        let by_order = if self.sides() == 2 { 1 } else { self.sides() };
        if self.symmetric { by_order } else { 2 * by_order }
    }
}

impl Plan {
    /// The confidence of a whole family. It holds wherever the study stops.
    pub(super) fn family(&self) -> Confidence {
        let confidence = if self.auto { Confidence::USUAL.sequential() } else { Confidence::USUAL };
        if self.adds_learners { confidence.self_sized() } else { confidence }
    }

    /// How many shares are judged at each level.
    pub(super) fn free_shares(&self) -> usize {
        self.variants.iter().map(Variant::free_shares).sum()
    }

    /// How many changes could be advised.
    fn changes(&self) -> usize {
        let is_change = |&(index, variant): &(usize, &Variant)| variant.baseline != index;
        if self.repair { FINALISTS } else { self.variants.iter().enumerate().filter(is_change).count() }
    }

    /// The confidence for each win share of a run, and for each mean place, which are a family of the same size.
    pub(super) fn confidence(&self, job: &Job) -> Confidence {
        let own = self.variants[job.variant].free_shares();
        if job.purpose == Purpose::Confirmation {
            let groups = if self.repair { FINALISTS } else { self.contested_baselines().count() };
            return self.family().shared_by(groups * own);
        }
        if job.purpose.is_trial() {
            return Confidence::USUAL.shared_by(if self.repair { FINALISTS * own } else { self.free_shares() });
        }
        let sets = self.levels.iter().filter(|level| level.learners > 0).count();
        let (part, levels) = match (self.level_of(job).learners > 0, self.levels.len() - sets) {
            (true, 0) => (1.0, sets),
            (true, _) => (FOR_LEARNERS, sets),
            (false, others) if sets == 0 => (1.0, others),
            (false, others) => (1.0 - FOR_LEARNERS, others),
        };
        // A repair judges its baseline before it knows the finalists, so that has half of the error, and they the rest.
        let shares = match job.variant {
            _ if !self.repair => self.free_shares(),
            0 => 2 * own,
            _ => 2 * FINALISTS * own,
        };
        self.family().part(part).shared_by(levels * shares)
    }

    /// The confidence for how much fairer a change is than a baseline, whose most uneven share is picked from several.
    pub(super) fn confidence_of_advice(&self, baseline: usize) -> Confidence {
        self.family().shared_by(self.changes() * self.variants[baseline].free_shares())
    }

    /// The confidence for each variant's best first turn.
    pub(super) fn confidence_of_openings(&self) -> Confidence {
        let searched = self.variants.iter().filter(|variant| variant.first_turns > 0).count();
        Confidence::USUAL.shared_by(if self.repair { 1 + FINALISTS } else { searched })
    }
}
