//! What a study has played so far. It is stored to resume, to merge shards, and to make the report again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::findings::Findings;
use super::job::{Job, Purpose};
use super::level::MAX_LEARNERS;
use super::plan::Plan;
use super::run::Run;
use crate::sim::{MAX_GAMES, Progress, Resumable, Shard, Stamp};
use crate::text::{Source, SourceError, require};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Results {
    #[serde(flatten)]
    pub(crate) stamp: Stamp,
    pub(crate) shard: Option<Shard>,
    pub(crate) plan: Plan,
    /// The plan's runs, and then those that their results called for.
    pub(crate) runs: Vec<Run>,
}

impl Results {
    pub(crate) fn new(stamp: Stamp, plan: Plan, shard: Option<Shard>) -> Results {
        Results { stamp, shard, runs: plan.jobs().into_iter().map(|job| Run::new(&plan, job)).collect(), plan }
    }

    /// The games of a run that this shard has yet to play.
    pub(crate) fn remaining(&self, run: usize) -> Range<u64> {
        let run = &self.runs[run];
        let range = Shard::range(self.shard, run.job.games - run.earlier);
        run.earlier + range.start + run.played()..run.earlier + range.end
    }

    /// Whether every run has all its games. The results of an earlier release may be so, and yet call for more today.
    pub(crate) fn is_played(&self) -> bool {
        (0..self.runs.len()).all(|run| self.remaining(run).is_empty())
    }

    pub(super) fn add(&mut self, job: Job) {
        self.runs.push(Run::new(&self.plan, job));
    }

    /// Gives each of some runs so many games in all.
    pub(super) fn extend(&mut self, runs: &[(usize, u64)]) {
        for &(run, games) in runs {
            self.runs[run].job.games = games;
        }
    }

    /// Gives a run a larger set of learners, which plays as many games afresh.
    pub(super) fn enlarge(&mut self, run: usize, learners: u64) {
        let job = &mut self.runs[run].job;
        job.extra_learners = learners - self.plan.level_of(job).learners;
        job.pilot_games += job.games;
        self.restart(run);
    }

    /// Forgets a run's games, so that it starts again.
    pub(crate) fn restart(&mut self, run: usize) {
        self.runs[run] = Run::new(&self.plan, self.runs[run].job.clone());
    }

    pub(crate) fn progress(&self) -> Progress {
        let played = self.played();
        let left: u64 = (0..self.runs.len()).map(|run| self.remaining(run).count() as u64).sum();
        Progress { played, total: played + left }
    }

    pub(crate) fn findings(&self) -> Findings {
        Findings::new(self.plan.clone(), &self.runs)
    }

    /// What the levels that need no training show, if there are levels of both kinds. They must have been played.
    pub(super) fn findings_without_learners(&self) -> Option<Findings> {
        let is_quick = |run: &&Run| run.job.purpose == Purpose::Balance && !self.plan.has_learners(&run.job);
        let runs: Vec<Run> = self.runs.iter().filter(is_quick).cloned().collect();
        let has_both = !runs.is_empty() && self.plan.levels.iter().any(|level| level.is_learned());
        (self.shard.is_none() && has_both).then(|| Findings::new(self.plan.clone(), &runs))
    }

    /// The first thing in which another study differs from this one, whichever shards they are.
    pub(super) fn difference_of_study(&self, other: &Results) -> Option<String> {
        self.plan.difference(&other.plan).or(self.other_bot(other)).or(self.stamp.difference(&other.stamp))
    }

    /// A bot that played in another study by another command than it has here.
    pub(super) fn other_bot(&self, other: &Results) -> Option<String> {
        let has_bot = |run: &Run| run.played() > 0 && !other.plan.run_spec(&run.job).bots.is_empty();
        if other.runs.iter().any(has_bot) { self.plan.bot_commands.difference(&other.plan.bot_commands) } else { None }
    }

    /// The run that is another study's, however far either has grown.
    pub(super) fn run_like(&self, other: &Run) -> Option<&Run> {
        self.runs.iter().find(|run| run.job.is_like(&other.job))
    }

    /// Whether two shards are of one round.
    pub(super) fn is_in_step_with(&self, other: &Results) -> bool {
        // One from an earlier release may lack some of the lesser runs, which never grow.
        let rounds = |results: &Results| {
            let growing = results.runs.iter().filter(|run| run.job.purpose == Purpose::Balance);
            Vec::from_iter(growing.map(|run| (run.earlier..run.job.games, results.plan.learners_of(&run.job))))
        };
        rounds(self) == rounds(other)
    }

    /// Says why these cannot be the results of their plan.
    fn check(&self) -> Result<(), String> {
        let plan = &self.plan;
        plan.check()?;
        let jobs = plan.jobs();
        let has_follow_ups = self.runs.len() > jobs.len() && self.shard.is_none();
        require!(self.runs.len() == jobs.len() || has_follow_ups, "its runs are not its plan's");
        for (index, Run { job, earlier, totals }) in self.runs.iter().enumerate() {
            require!(job.variant < plan.variants.len(), "its runs are not its plan's");
            let planned =
                jobs.get(index).cloned().or_else(|| plan.follow_up(job)).ok_or("its runs are not its plan's")?;
            let most_extra = if plan.adds_learners { MAX_LEARNERS - plan.level_of(job).learners } else { 0 };
            let is_in_bounds = job.games <= plan.most_games_to_decide(job)
                && job.extra_learners <= most_extra
                && job.pilot_games <= MAX_GAMES;
            let has_grown = plan.auto && job.purpose.has_verdict() && planned.is_like(job) && is_in_bounds;
            let most_earlier = if self.shard.is_some() { job.games } else { 0 };
            require!((planned == *job || has_grown) && *earlier <= most_earlier, "its runs are not its plan's");
            let games = Shard::range(self.shard, job.games - earlier);
            totals.check(&Run::new(plan, job.clone()).totals, games.end - games.start, plan.max_turns)?;
        }
        let has_every_level = |variant| {
            let cells =
                self.runs.iter().filter(|run| run.job.variant == variant && run.job.purpose == Purpose::Balance);
            [0, plan.levels.len()].contains(&cells.count())
        };
        require!((0..plan.variants.len()).all(has_every_level), "its runs are not its plan's");
        Ok(())
    }
}

impl Resumable for Results {
    const KIND: &str = "study";

    /// Plans of versions 1 and 2 call for fewer kinds of run and measure. They say so by the fields that they lack, and
    /// play the same games in the runs that they have, so they are plans of version 3 as they stand.
    fn read(source: &Source) -> Result<Results, SourceError> {
        let mut results: Results = Stamp::unseal(source, "the results of a study")?;
        results.stamp.raise(Plan::PART, 3);
        // Format 2 began by stamping a study with the version of its judge too.
        if !results.plan.agents().iter().any(|agent| agent.starts_with("learned")) {
            results.stamp.forget("learned");
        }
        results.check().map_err(|cause| source.error(None, cause))?;
        Ok(results)
    }

    fn difference(&self, earlier: &Results) -> Option<String> {
        let other_round = self.shard.is_some() && !self.is_in_step_with(earlier);
        let difference = self.difference_of_study(earlier).or_else(|| Shard::difference(self.shard, earlier.shard));
        let difference = difference.or(other_round.then(|| "another round".to_owned()))?;
        Some(format!("{difference} ({})", earlier.plan.command.as_deref().unwrap_or_default()))
    }

    fn played(&self) -> u64 {
        self.runs.iter().map(Run::played_in_all).sum()
    }
}
