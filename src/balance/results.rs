//! What a study has played so far. It is stored to resume, to merge shards, and to make the report again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::budget::FIRST_ROUND;
use super::error::StudyError;
use super::findings::Findings;
use super::job::{Job, Purpose};
use super::plan::Plan;
use super::rounds::{next_round, unspent};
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
    pub(crate) action_lists: &'a [String],
    pub(crate) batches: &'a dyn Batches,
}

impl Results {
    pub(crate) fn new(stamp: Stamp, plan: Plan, shard: Option<Shard>) -> Results {
        Results { stamp, shard, runs: plan.jobs().into_iter().map(|job| Totals::new(&plan, job)).collect(), plan }
    }

    /// The games of a run that this shard has yet to play.
    pub(crate) fn remaining(&self, run: usize) -> Range<u64> {
        let run = &self.runs[run];
        let range = Shard::range(self.shard, run.job.games - run.earlier);
        run.earlier + range.start + run.tally.games..run.earlier + range.end
    }

    /// Forgets a run's games, so that it starts again.
    pub(crate) fn restart(&mut self, run: usize) {
        self.runs[run] = Totals::new(&self.plan, self.runs[run].job.clone());
    }

    pub(super) fn all_played(&self) -> bool {
        (0..self.runs.len()).all(|run| self.remaining(run).is_empty())
    }

    /// Takes over the games of the same study under a smaller budget, unless they are more than this one allows.
    ///
    /// Its confirmations are dropped, since the advice may change.
    pub(crate) fn take_over(&mut self, earlier: &Results) -> bool {
        let plan = &self.plan;
        let spent = earlier.runs.iter().filter(|run| run.job.purpose == Purpose::Balance).map(|run| run.job.games);
        let is_whole = self.shard.is_none() && earlier.shard.is_none();
        if !(is_whole
            && self.stamp == earlier.stamp
            && plan.continues(&earlier.plan)
            && Some(spent.sum()) <= plan.pool())
        {
            return false;
        }
        for (own, run) in self.runs.iter_mut().zip(&earlier.runs).filter(|(own, run)| own.job.is_like(&run.job)) {
            if own.job.purpose == Purpose::Balance || run.tally.games <= own.job.games {
                let games = own.job.games.max(if own.job.purpose == Purpose::Balance { run.job.games } else { 0 });
                *own = Totals { job: Job { games, ..run.job.clone() }, ..run.clone() };
            }
        }
        if plan.strongest().games == earlier.plan.strongest().games {
            self.runs.extend(earlier.runs.iter().filter(|run| !run.job.openings.is_empty()).cloned());
        }
        true
    }

    /// The runs that get more games now, each with its new number. A shard knows too little to have any.
    fn growth(&self) -> Vec<(usize, u64)> {
        let purposes = [Purpose::Balance, Purpose::Confirmation].into_iter().filter(|_| self.shard.is_none());
        purposes.flat_map(|purpose| next_round(&self.plan, &self.runs, purpose)).collect()
    }

    /// Gives more games to the runs that are still open, and says whether any variant and level has some to play.
    pub(crate) fn start_round(&mut self) -> bool {
        self.growth().into_iter().for_each(|(run, games)| self.runs[run].job.games = games);
        (0..self.runs.len())
            .any(|run| self.runs[run].job.purpose == Purpose::Balance && !self.remaining(run).is_empty())
    }

    /// The runs that follow once all others are over: the searches for first turns, and then the confirmations.
    fn follow_ups(&self, first_turns: &dyn Fn(usize) -> Vec<String>) -> Vec<Job> {
        if self.shard.is_some() {
            return Vec::new();
        }
        let plan = &self.plan;
        let next = |variant| plan.next_opening_job(variant, &self.runs, || first_turns(variant));
        let openings: Vec<Job> = (0..plan.variants.len()).filter_map(next).collect();
        if !openings.is_empty() || self.runs.iter().any(|run| run.job.purpose == Purpose::Confirmation) {
            return openings;
        }
        let chosen: Vec<usize> = self.findings().choices.iter().filter_map(|choice| choice.to_confirm(plan)).collect();
        let confirm = |&variant: &usize| {
            let job = plan.job(Purpose::Confirmation, variant, &plan.confirmation);
            let affordable = unspent(plan, &self.runs).map_or(u64::MAX, |left| left / chosen.len() as u64);
            Job {
                games: if plan.auto { FIRST_ROUND.min(plan.confirmation.most).min(affordable) } else { job.games },
                ..job
            }
        };
        chosen.iter().map(confirm).collect()
    }

    /// The runs that can be played now. Once all have been, it adds those that follow from them, until none do.
    pub(crate) fn pending(&mut self, variants: &[&dyn Playable]) -> Vec<usize> {
        self.start_round();
        if self.all_played() {
            let due = self.follow_ups(&|variant| variants[variant].first_turns());
            self.runs.extend(due.into_iter().map(|job| Totals::new(&self.plan, job)));
        }
        (0..self.runs.len()).filter(|&run| !self.remaining(run).is_empty()).collect()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.all_played() && self.growth().is_empty() && self.follow_ups(&|_| Vec::new()).is_empty()
    }

    pub(crate) fn findings(&self) -> Findings {
        Findings::new(self.plan.clone(), &self.runs)
    }

    /// What the levels that need no training show, if there are levels of both kinds. They must have been played.
    pub(crate) fn findings_without_learners(&self) -> Option<Findings> {
        let is_quick = |run: &&Totals| run.job.purpose == Purpose::Balance && !self.plan.has_learners(&run.job);
        let runs: Vec<Totals> = self.runs.iter().filter(is_quick).cloned().collect();
        let has_both = !runs.is_empty() && self.plan.levels.iter().any(|level| level.is_learned());
        (self.shard.is_none() && has_both).then(|| Findings::new(self.plan.clone(), &runs))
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

    /// Plays what is left of these runs, on the plan's games, until `observer` fails.
    pub(crate) fn play<E: From<StudyError> + From<SimError>>(
        &mut self,
        runs: &[usize],
        variants: &[&dyn Playable],
        workers: &Workers,
        observer: &mut dyn FnMut(Counted<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        for &run in runs {
            let job = &self.runs[run].job;
            let batches = &*variants[self.plan.game_of(job)].batches(&self.plan.run(job)).map_err(StudyError::from)?;
            let layout = batches.layout();
            let sample = if job.purpose.is_sampled() { SAMPLE } else { 0 };
            workers.try_in_order(self.remaining(run), &|games| batches.play(games, sample), &mut |chunk| {
                self.runs[run].add(&chunk, layout.seating, &layout.agents);
                observer(Counted {
                    results: self,
                    run,
                    records: &chunk.records,
                    action_lists: &chunk.action_lists,
                    batches,
                })
            })?;
        }
        Ok(())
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
            let has_grown = |planned: &Job| plan.auto && job.purpose.is_judged() && planned.is_like(job);
            let is_planned = planned
                .is_some_and(|planned| planned == *job || has_grown(&planned) && job.games <= plan.level_of(job).most);
            let earlier = if self.shard.is_some() { job.games } else { 0 };
            require!(is_planned && run.earlier <= earlier, "its runs are not its plan's");
            let range = Shard::range(self.shard, job.games - run.earlier);
            run.check(plan, range.end - range.start)?;
        }
        Ok(())
    }
}
