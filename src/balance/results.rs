//! What a study has played so far. It is stored to resume, to merge shards, and to make the report again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::error::StudyError;
use super::findings::Findings;
use super::plan::{Job, Plan, Purpose};
use super::totals::Totals;
use crate::game::Record;
use crate::sim::{Batches, Playable, Progress, SAMPLE, Shard, SimError, Stamp, Workers};
use crate::text::{Source, SourceError, require};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Results {
    #[serde(flatten)]
    pub(crate) stamp: Stamp,
    pub(crate) shard: Option<Shard>,
    pub(crate) plan: Plan,
    /// The plan's runs, and then any confirmations.
    pub(crate) runs: Vec<Totals>,
}

/// Some games that have just been counted.
pub(crate) struct Counted<'a> {
    pub(crate) results: &'a Results,
    /// Which of the results' runs they belong to.
    pub(crate) run: usize,
    pub(crate) records: &'a [Record],
    pub(crate) batches: &'a dyn Batches,
}

impl Results {
    pub(crate) fn new(stamp: Stamp, plan: Plan, shard: Option<Shard>) -> Results {
        Results { stamp, shard, runs: plan.jobs().into_iter().map(|job| Totals::new(&plan, job)).collect(), plan }
    }

    /// The games of a run that this shard has yet to play.
    pub(crate) fn remaining(&self, run: usize) -> Range<u64> {
        let run = &self.runs[run];
        let range = Shard::range(self.shard, run.job.games);
        range.start + run.tally.games..range.end
    }

    /// Forgets a run's games, so that it starts again.
    pub(crate) fn restart(&mut self, run: usize) {
        self.runs[run] = Totals::new(&self.plan, self.runs[run].job.clone());
    }

    fn all_played(&self) -> bool {
        (0..self.runs.len()).all(|run| self.remaining(run).is_empty())
    }

    /// The confirmations that are called for and not yet among the runs. A shard knows too little to have any.
    fn confirmations_due(&self) -> Vec<Job> {
        if self.shard.is_some() || self.runs.iter().any(|run| run.job.purpose == Purpose::Confirmation) {
            return Vec::new();
        }
        let chosen = self.findings().choices.into_iter().filter_map(|choice| choice.variant);
        chosen.map(|variant| self.plan.job(Purpose::Confirmation, variant, &self.plan.confirmation)).collect()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.all_played() && self.confirmations_due().is_empty()
    }

    pub(crate) fn findings(&self) -> Findings {
        Findings::new(self.plan.clone(), &self.runs)
    }

    pub(crate) fn progress(&self) -> Progress {
        let played = self.runs.iter().map(|run| run.tally.games).sum();
        let left: u64 = (0..self.runs.len()).map(|run| self.remaining(run)).map(|games| games.end - games.start).sum();
        Progress { played, total: played + left }
    }

    /// The first thing in which another study differs from this one, whichever shards they are.
    pub(crate) fn difference(&self, other: &Results) -> Option<String> {
        let versions = || format!("{}, not {}", other.stamp.describe(), self.stamp.describe());
        self.plan.difference(&other.plan).or_else(|| (self.stamp != other.stamp).then(versions))
    }

    /// Plays whatever is left, on the plan's variants, until `observer` fails.
    pub(crate) fn play<E: From<StudyError> + From<SimError>>(
        &mut self,
        variants: &[&dyn Playable],
        workers: &Workers,
        observer: &mut dyn FnMut(Counted<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        for run in 0.. {
            if run == self.runs.len() {
                let due = self.confirmations_due();
                self.runs.extend(due.into_iter().map(|job| Totals::new(&self.plan, job)));
            }
            let Some(Totals { job, .. }) = self.runs.get(run) else { break };
            let batches = &*variants[job.variant].batches(&self.plan.run(job)).map_err(StudyError::from)?;
            let sample = if job.purpose == Purpose::Skill { 0 } else { SAMPLE };
            workers.try_in_order(self.remaining(run), &|games| batches.play(games, sample), &mut |chunk| {
                self.runs[run].add(&chunk);
                observer(Counted { results: self, run, records: &chunk.records, batches })
            })?;
        }
        Ok(())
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
            if let Some(difference) = shards[0].2.difference(results) {
                return Err(format!("{name} is of another study than {}: it has {difference}", shards[0].0));
            }
        }
        Shard::order(&mut shards)?;
        let mut whole = Results::new(shards[0].2.stamp.clone(), shards[0].2.plan.clone(), None);
        for (total, part) in shards.iter().flat_map(|(_, _, results)| results.runs.iter().enumerate()) {
            whole.runs[total].merge(part);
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
        for (index, Totals { job, tally, detail }) in self.runs.iter().enumerate() {
            let confirms = job.variant < plan.variants.len()
                && *job == plan.job(Purpose::Confirmation, job.variant, &plan.confirmation);
            require!(jobs.get(index).map_or(confirms, |planned| planned == job), "its runs are not its plan's");
            let range = Shard::range(self.shard, job.games);
            require!(tally.seats == plan.variants[job.variant].seats.len(), "its totals do not fit its plan");
            tally.check(range.end - range.start, plan.max_turns)?;
            require!(detail.is_sound(tally.games), "its measures of sampled games do not fit its games");
        }
        Ok(())
    }
}
