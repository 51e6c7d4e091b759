//! What a study has played so far. It is stored to resume, to merge shards, and to make the report again.

use std::ops::{ControlFlow, Range};

use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::detail::Detail;
use super::findings::Findings;
use super::plan::{Job, Plan, Purpose};
use crate::game::Record;
use crate::sim::{Shard, Stamp, StoredTally, Tally, Workers};
use crate::text::{Source, SourceError, require};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Results {
    #[serde(flatten)]
    stamp: Stamp,
    pub(crate) shard: Option<Shard>,
    pub(crate) plan: Plan,
    /// The plan's runs, and then any confirmations.
    pub(crate) runs: Vec<Run>,
}

/// A run, and the totals of the first so many of its games in this shard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) job: Job,
    #[serde(with = "StoredTally")]
    pub(crate) tally: Tally,
    pub(crate) detail: Detail,
}

/// Some games that have just been counted.
pub(crate) struct Progress<'a> {
    pub(crate) results: &'a Results,
    /// Which of the results' runs they belong to.
    pub(crate) run: usize,
    pub(crate) records: &'a [Record],
}

impl Run {
    fn new(plan: &Plan, job: Job) -> Run {
        Run { tally: Tally::new(plan.variants[job.variant].seats.len()), detail: Detail::default(), job }
    }
}

impl Results {
    pub(crate) fn new(plan: Plan, shard: Option<Shard>) -> Results {
        Results {
            stamp: Stamp::current(),
            shard,
            runs: plan.jobs().into_iter().map(|job| Run::new(&plan, job)).collect(),
            plan,
        }
    }

    /// The games of a run that this shard has yet to play.
    pub(crate) fn remaining(&self, run: usize) -> Range<u64> {
        let (run, range) = (&self.runs[run], Shard::range(self.shard, self.runs[run].job.games));
        range.start + run.tally.games..range.end
    }

    /// Forgets a run's games, so that it starts again.
    pub(crate) fn restart(&mut self, run: usize) {
        self.runs[run] = Run::new(&self.plan, self.runs[run].job.clone());
    }

    fn all_played(&self) -> bool {
        (0..self.runs.len()).all(|run| self.remaining(run).is_empty())
    }

    /// The confirmations that are called for and not yet among the runs. A shard knows too little to have any.
    fn confirmations_due(&self) -> Vec<Job> {
        if self.shard.is_some() || self.runs.iter().any(|run| run.job.purpose == Purpose::Confirmation) {
            return Vec::new();
        }
        let chosen = Findings::new(self.clone()).choices.into_iter().filter_map(|choice| choice.variant);
        chosen.map(|variant| self.plan.job(Purpose::Confirmation, variant, &self.plan.confirmation)).collect()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.all_played() && self.confirmations_due().is_empty()
    }

    /// Plays whatever is left, until `observer` breaks off.
    pub(crate) fn play<B>(
        &mut self,
        arena: &dyn Arena,
        workers: &Workers,
        observer: &mut dyn FnMut(Progress<'_>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let plan = self.plan.clone();
        for run in 0.. {
            if run == self.runs.len() {
                let due = self.confirmations_due();
                self.runs.extend(due.into_iter().map(|job| Run::new(&plan, job)));
            }
            let Some(job) = self.runs.get(run).map(|run| run.job.clone()) else { break };
            workers.in_order(self.remaining(run), &|games| arena.play(&plan, &job, games), &mut |(
                records,
                tally,
                detail,
            )| {
                self.runs[run].tally.merge(&tally);
                self.runs[run].detail.merge(&detail);
                observer(Progress { results: self, run, records: &records })
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Adds up the shards of one study, each with the name of its file. Confirmations are still to be played.
    pub(crate) fn merge(named: Vec<(String, Results)>) -> Result<Results, String> {
        let mut shards = Vec::new();
        for (name, results) in named {
            let shard = results.shard.ok_or_else(|| format!("{name} is a whole study, not a shard"))?;
            require!(results.all_played(), "{name} is not complete");
            shards.push((name, shard, results));
        }
        for (name, _, results) in &shards {
            require!(results.plan.plays_as(&shards[0].2.plan), "{name} is of another study than {}", shards[0].0);
        }
        Shard::order(&mut shards)?;
        let mut whole = Results::new(shards[0].2.plan.clone(), None);
        for (total, part) in shards.iter().flat_map(|(_, _, results)| results.runs.iter().enumerate()) {
            whole.runs[total].tally.merge(&part.tally);
            whole.runs[total].detail.merge(&part.detail);
        }
        Ok(whole)
    }

    pub(crate) fn to_text(&self) -> String {
        Stamp::seal(self)
    }

    pub(crate) fn read(source: &Source) -> Result<Results, SourceError> {
        let results: Results = Stamp::unseal(source, "the results of a study")?;
        results.check().map(|()| results).map_err(|cause| source.error(None, cause))
    }

    fn check(&self) -> Result<(), String> {
        let plan = &self.plan;
        plan.check()?;
        let jobs = plan.jobs();
        require!(
            self.runs.len() == jobs.len() || (self.runs.len() > jobs.len() && self.shard.is_none()),
            "its runs are not its plan's"
        );
        for (index, Run { job, tally, .. }) in self.runs.iter().enumerate() {
            let confirms = job.variant < plan.variants.len()
                && *job == plan.job(Purpose::Confirmation, job.variant, &plan.confirmation);
            require!(jobs.get(index).map_or(confirms, |planned| planned == job), "its runs are not its plan's");
            let range = Shard::range(self.shard, job.games);
            require!(
                tally.seats == plan.variants[job.variant].seats.len() && tally.games <= range.end - range.start,
                "its totals do not fit its plan"
            );
        }
        Ok(())
    }
}
