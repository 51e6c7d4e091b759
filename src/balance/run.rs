//! One run of a study: a job, and what its games have added up to.

use serde::{Deserialize, Serialize};

use super::job::{Job, Purpose};
use super::level::is_zero;
use super::plan::Plan;
use crate::sim::{Detail, StoredTally, TableLuck, Tally, Totals};
use crate::stats::Moments;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredRun", into = "StoredRun")]
pub(crate) struct Run {
    pub(crate) job: Job,
    /// In a shard of a later round, the games of the rounds before.
    pub(super) earlier: u64,
    /// Of the first so many of its games in this shard.
    pub(crate) totals: Totals,
}

impl Run {
    pub(super) fn new(plan: &Plan, job: Job) -> Run {
        let totals = Totals::new(&plan.run_spec(&job), plan.variants[job.variant].seats.len());
        Run { job, earlier: 0, totals }
    }

    pub(crate) fn played(&self) -> u64 {
        self.totals.tally.games()
    }

    /// The same, with the games of the smaller sets of learners that it has left behind.
    pub(super) fn played_in_all(&self) -> u64 {
        self.played() + self.job.pilot_games
    }
}

/// Whether a variant is played at every level. In a repair, a candidate is only once it is a finalist.
pub(super) fn is_studied(variant: usize, runs: &[Run]) -> bool {
    runs.iter().any(|run| run.job.variant == variant && run.job.purpose == Purpose::Balance)
}

/// A run as its file has it. Flattening [`Totals`] would pass its 128-bit sums through a buffer that rounds them.
#[derive(Serialize, Deserialize)]
struct StoredRun {
    job: Job,
    #[serde(default, skip_serializing_if = "is_zero")]
    earlier: u64,
    #[serde(with = "StoredTally")]
    tally: Tally,
    detail: Detail,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    learners: Vec<LearnerTally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    opening_wins: Vec<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    luck: Vec<TableLuck>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    agent_wins: Vec<Moments>,
}

#[derive(Serialize, Deserialize)]
struct LearnerTally(#[serde(with = "StoredTally")] Tally);

impl From<StoredRun> for Run {
    fn from(StoredRun { job, earlier, tally, detail, learners, opening_wins, luck, agent_wins }: StoredRun) -> Run {
        let learners = learners.into_iter().map(|learner| learner.0).collect();
        let totals = Totals { tally, detail, learners, opening_wins, luck, agent_wins, scores: Vec::new() };
        Run { job, earlier, totals }
    }
}

impl From<Run> for StoredRun {
    fn from(Run { job, earlier, totals }: Run) -> StoredRun {
        let Totals { tally, detail, learners, opening_wins, luck, agent_wins, .. } = totals;
        let learners = learners.into_iter().map(LearnerTally).collect();
        StoredRun { job, earlier, tally, detail, learners, opening_wins, luck, agent_wins }
    }
}
