//! What a study has played so far. It is stored to resume, to merge shards, and to make the report again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::error::StudyError;
use super::findings::Findings;
use super::job::{Job, Purpose};
use super::plan::Plan;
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
    /// The plan's runs, and then those that their results called for.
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

    /// The runs that the results so far call for. A shard knows too little to have any.
    fn follow_ups(&self, first_turns: &dyn Fn(usize) -> Vec<String>) -> Vec<Job> {
        if self.shard.is_some() {
            return Vec::new();
        }
        let plan = &self.plan;
        let confirmed = self.runs.iter().any(|run| run.job.purpose == Purpose::Confirmation);
        let choices = if confirmed { Vec::new() } else { self.findings().choices };
        let confirmations = choices
            .iter()
            .filter_map(|choice| Some(plan.job(Purpose::Confirmation, choice.variant?, &plan.confirmation)));
        let openings = (0..plan.variants.len())
            .filter_map(|variant| plan.next_opening_job(variant, &self.runs, || first_turns(variant)));
        confirmations.chain(openings).collect()
    }

    /// The runs that can be played now. Once all have been, it adds those that follow from them, until none do.
    pub(crate) fn pending(&mut self, variants: &[&dyn Playable]) -> Vec<usize> {
        if self.all_played() {
            let due = self.follow_ups(&|variant| variants[variant].first_turns());
            self.runs.extend(due.into_iter().map(|job| Totals::new(&self.plan, job)));
        }
        (0..self.runs.len()).filter(|&run| !self.remaining(run).is_empty()).collect()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.all_played() && self.follow_ups(&|_| Vec::new()).is_empty()
    }

    pub(crate) fn findings(&self) -> Findings {
        Findings::new(self.plan.clone(), &self.runs)
    }

    /// What the levels that need no training show, if there are levels of both kinds. They must have been played.
    pub(crate) fn findings_without_learners(&self) -> Option<Findings> {
        let mut plan = self.plan.clone();
        plan.levels.retain(|level| !level.is_learned());
        let is_quick = |run: &&Totals| run.job.purpose == Purpose::Balance && !self.plan.has_learners(&run.job);
        let runs: Vec<Totals> = self.runs.iter().filter(is_quick).cloned().collect();
        (self.shard.is_none() && (1..self.plan.levels.len()).contains(&plan.levels.len()))
            .then(|| Findings::new(plan, &runs))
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

    /// Plays what is left of these runs, on the plan's variants, until `observer` fails.
    pub(crate) fn play<E: From<StudyError> + From<SimError>>(
        &mut self,
        runs: &[usize],
        variants: &[&dyn Playable],
        workers: &Workers,
        observer: &mut dyn FnMut(Counted<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        for &run in runs {
            let job = &self.runs[run].job;
            let batches = &*variants[job.variant].batches(&self.plan.run(job)).map_err(StudyError::from)?;
            let seating = batches.layout().seating;
            let sample = if job.purpose.is_sampled() { SAMPLE } else { 0 };
            workers.try_in_order(self.remaining(run), &|games| batches.play(games, sample), &mut |chunk| {
                self.runs[run].add(&chunk, seating);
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
        // The games are the same at either version, so a shard of the first can be joined by later ones.
        if let Some(stamp) =
            shards.iter().map(|(_, _, results)| &results.stamp).find(|stamp| stamp.version(Plan::PART) == 1).cloned()
        {
            shards.iter_mut().for_each(|(_, _, results)| results.lower_to(&stamp));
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

    /// Makes a shard into what version 1 of the plan, which has this stamp, can use of it.
    fn lower_to(&mut self, stamp: &Stamp) {
        if self.stamp.version(Plan::PART) > 1 && self.stamp.without(Plan::PART) == *stamp {
            self.stamp = stamp.clone();
            self.plan = self.plan.clone().into_version_one();
            self.runs.iter_mut().for_each(|run| run.detail.forget_judgements());
        }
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
        for (index, run @ Totals { job, .. }) in self.runs.iter().enumerate() {
            let follows = || match &job.openings[..] {
                [] => plan.job(Purpose::Confirmation, job.variant, &plan.confirmation),
                openings => plan.opening_job(job.variant, openings.to_vec()),
            };
            let planned = jobs.get(index).cloned().or_else(|| (job.variant < plan.variants.len()).then(follows));
            require!(planned.as_ref() == Some(job), "its runs are not its plan's");
            let range = Shard::range(self.shard, job.games);
            run.check(plan, range.end - range.start)?;
        }
        Ok(())
    }
}
