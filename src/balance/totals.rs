//! What one run of a study has added up to.

use serde::{Deserialize, Serialize};

use super::plan::{Job, Plan};
use crate::sim::{Chunk, Detail, StoredTally, Tally};

/// A run, and the totals of the first so many of its games in this shard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) job: Job,
    #[serde(with = "StoredTally")]
    pub(crate) tally: Tally,
    pub(crate) detail: Detail,
}

impl Totals {
    pub(super) fn new(plan: &Plan, job: Job) -> Totals {
        Totals { tally: Tally::new(plan.variants[job.variant].seats.len()), detail: Detail::default(), job }
    }

    pub(super) fn add(&mut self, chunk: &Chunk) {
        self.tally.merge(&chunk.tally);
        self.detail.merge(&chunk.detail);
    }

    pub(super) fn merge(&mut self, other: &Totals) {
        self.tally.merge(&other.tally);
        self.detail.merge(&other.detail);
    }
}
