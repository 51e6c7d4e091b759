//! Going on from a study that is stored. No change of budget may cost a game that has been played.

use super::job::{Job, Purpose};
use super::results::Results;
use super::run::Run;
use crate::sim::Resumable;
use crate::text::{counted, require};

impl Results {
    /// The very command that began a study of fixed games goes on with it, even if the defaults have changed since.
    pub(crate) fn take_defaults_from(&mut self, earlier: &Results) {
        if self.plan.command == earlier.plan.command && !earlier.plan.auto {
            self.plan.levels.clone_from(&earlier.plan.levels);
            self.plan.confirmation.clone_from(&earlier.plan.confirmation);
            self.runs.clone_from(&earlier.runs);
        }
    }

    /// Whether this is an earlier study with another budget or less precision. A repair never is, since those
    /// decide its finalists.
    pub(crate) fn continues(&self, earlier: &Results) -> bool {
        self.shard.is_none()
            && earlier.shard.is_none()
            && !self.plan.repair
            && self.plan.differs_only_in_effort(&earlier.plan)
    }

    /// Takes over the games of the study that this one [continues](Results::continues), or says what that one has
    /// that forbids it.
    ///
    /// Confirmations follow from the other runs, so they are played again. So is a search for first turns that can now
    /// afford larger rounds.
    pub(crate) fn take_over(&mut self, earlier: &Results) -> Result<(), String> {
        if let Some(difference) = self.other_bot(earlier).or(self.stamp.difference(&earlier.stamp)) {
            return Err(difference);
        }
        let mut plan = self.plan.clone();
        plan.take_sizes_from(&earlier.plan);
        let resized = Results::new(self.stamp.clone(), plan.clone(), None);
        // The lesser runs are sized by the budget. If that leaves no room for what has been played, they keep their size.
        for (own, level) in plan.levels.iter_mut().zip(&earlier.plan.levels) {
            own.games = level.games;
        }
        for (own, variant) in plan.variants.iter_mut().zip(&earlier.plan.variants) {
            own.first_turns = variant.first_turns;
        }
        let unresized = Results::new(self.stamp.clone(), plan, None);
        *self = resized.with_games_of(earlier).or_else(|_| unresized.with_games_of(earlier))?;
        Ok(())
    }

    fn with_games_of(mut self, earlier: &Results) -> Result<Results, String> {
        let plan = &self.plan;
        let too_many = format!("{}, more than this budget has room for", counted(earlier.played(), "game"));
        let balance = earlier.runs.iter().filter(|run| run.job.purpose == Purpose::Balance);
        let spent: u64 = balance.map(|run| run.job.spent()).sum();
        require!(plan.first_round() > 0 && plan.pool().is_none_or(|pool| spent <= pool), "{too_many}");
        require!(plan.budget.is_none_or(|budget| earlier.played() <= budget), "{too_many}");

        let searches: Vec<&Run> = earlier.runs.iter().filter(|run| !run.job.openings.is_empty()).collect();
        require!(searches.is_empty() || plan.strongest().games >= earlier.plan.strongest().games, "{too_many}");
        for own in &mut self.runs {
            let Some(run) = earlier.run_like(own) else { continue };
            if own.job.purpose == Purpose::Balance {
                require!(run.job.games <= plan.most_games(&run.job), "{too_many}");
                own.job = Job { games: own.job.games.max(run.job.games), ..run.job.clone() };
            }
            require!(run.played() <= own.job.games, "{too_many}");
            own.totals = run.totals.clone();
        }
        if plan.strongest().games == earlier.plan.strongest().games {
            self.runs.extend(searches.into_iter().cloned());
        }
        Ok(self)
    }
}
