//! How a study that plays until it is settled divides its budget of games.

use super::job::Purpose;
use super::level::FULL_SIZE;
use super::plan::Plan;
use crate::text::{require, thousands};

/// The games of a run's first round.
pub(super) const FIRST_ROUND: u64 = 1000;

impl Plan {
    /// The games of the runs that do not grow: those among weaker players, under restrictions and of first turns.
    pub(crate) fn lesser_games(&self) -> u64 {
        let jobs = self.jobs_in_full().into_iter().filter(|job| job.purpose != Purpose::Balance);
        jobs.map(|job| job.games).sum::<u64>() + self.opening_games()
    }

    fn cells(&self) -> u64 {
        (self.variants.len() * self.levels.len()).max(1) as u64
    }

    /// The games that the variants and levels may share. A tenth of the budget is kept to confirm a change.
    pub(super) fn pool(&self) -> Option<u64> {
        let kept = |budget: u64| if self.contested_baselines().next().is_some() { budget / 10 } else { 0 };
        self.budget.map(|budget| budget.saturating_sub(kept(budget) + self.lesser_games()))
    }

    /// The games that each variant starts with at each level.
    pub(super) fn first_round(&self) -> u64 {
        self.pool().map_or(FIRST_ROUND, |pool| FIRST_ROUND.min(pool / self.cells()))
    }

    /// Sets a budget, and makes the lesser runs as large as they can be in a third of it.
    pub(super) fn fit_budget(&mut self, budget: u64) {
        let resized = |plan: &Plan, games: u64| {
            let mut plan = Plan { budget: Some(budget), ..plan.clone() };
            plan.levels.iter_mut().chain([&mut plan.confirmation]).for_each(|level| level.games = games);
            plan.drop_openings_that_cost_too_much();
            plan
        };
        let sizes = Vec::from_iter(1..=FULL_SIZE.min(budget / self.cells()));
        let fitting = sizes.partition_point(|&games| resized(self, games).lesser_games() <= budget / 3);
        *self = resized(self, fitting.max(1) as u64);
    }

    /// Refuses a budget that leaves some run without a game.
    pub(super) fn check_budget(&self) -> Result<(), String> {
        let Some(budget) = self.budget else { return Ok(()) };
        let least = 10 * self.jobs_in_full().len() as u64;
        require!(self.auto, "a budget is for a study whose `games` are `auto`");
        require!(
            budget >= least && self.first_round() > 0,
            "a budget of {} games is too small for this study: give it at least {}",
            thousands(budget),
            thousands(least)
        );
        Ok(())
    }
}
