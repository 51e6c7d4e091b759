//! What one run of a study has added up to.

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::plan::Plan;
use crate::game::Record;
use crate::sim::{Chunk, Detail, Seating, StoredTally, Tally};
use crate::text::require;

/// A run, and the totals of the first so many of its games in this shard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) job: Job,
    #[serde(with = "StoredTally")]
    pub(crate) tally: Tally,
    pub(crate) detail: Detail,
    /// If a set of learners played each other, the games in which each took part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) learners: Vec<LearnerTotals>,
    /// The first player's wins after each of the job's openings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) opening_wins: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LearnerTotals(#[serde(with = "StoredTally")] pub(super) Tally);

impl Totals {
    pub(super) fn new(plan: &Plan, job: Job) -> Totals {
        let tally = Tally::new(plan.variants[job.variant].seats.len());
        let run = plan.run(&job);
        let learners = if run.seating_version == Seating::IN_PAIRS { run.agents.len() } else { 0 };
        Totals {
            learners: vec![LearnerTotals(tally.clone()); learners],
            opening_wins: vec![0; job.openings.len()],
            detail: Detail::default(),
            tally,
            job,
        }
    }

    pub(super) fn add(&mut self, chunk: &Chunk, seating: Seating) {
        self.tally.merge(&chunk.tally);
        self.detail.merge(&chunk.detail);
        for (learner, LearnerTotals(tally)) in self.learners.iter_mut().enumerate() {
            let took_part = |record: &&Record| seating.pair(record.index).is_some_and(|pair| pair.contains(&learner));
            let own: Vec<Record> = chunk.records.iter().filter(took_part).copied().collect();
            tally.merge(&Tally::of(&own, tally.seats, seating, Vec::new()));
        }
        if !self.opening_wins.is_empty() {
            let first_won =
                |record: &&Record| record.winner().is_some_and(|seat| record.order_of(seat, chunk.tally.seats) == 0);
            for record in chunk.records.iter().filter(first_won) {
                self.opening_wins[(record.index / self.job.games_each()) as usize] += 1;
            }
        }
    }

    /// Adds another shard's part of the same run. Openings are never played in shards.
    pub(super) fn merge(&mut self, other: &Totals) {
        self.tally.merge(&other.tally);
        self.detail.merge(&other.detail);
        self.learners.iter_mut().zip(&other.learners).for_each(|(own, more)| own.0.merge(&more.0));
    }

    /// Says why these cannot be the totals of at most so many games of a job that is the plan's own.
    pub(super) fn check(&self, plan: &Plan, games: u64) -> Result<(), String> {
        let fresh = Totals::new(plan, self.job.clone());
        let learners = self.learners.iter().map(|learner| &learner.0);
        let fits = self.learners.len() == fresh.learners.len()
            && self.opening_wins.len() == fresh.opening_wins.len()
            && self.opening_wins.iter().all(|&wins| wins <= games)
            && learners.clone().chain([&self.tally]).all(|tally| tally.seats == fresh.tally.seats);
        require!(fits, "its totals do not fit its plan");
        self.tally.check(games, plan.max_turns)?;
        learners.into_iter().try_for_each(|tally| tally.check(self.tally.games, plan.max_turns))?;
        require!(self.detail.is_sound(self.tally.games), "its measures of sampled games do not fit its games");
        Ok(())
    }
}
