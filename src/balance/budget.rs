//! How a study that plays until it is settled divides its budget of games.

use super::job::{Job, Purpose};
use super::level::FULL_SIZE;
use super::plan::Plan;
use super::repair::FINALISTS;
use crate::text::{require, thousands};

/// The games of a run's first round.
pub(super) const FIRST_ROUND: u64 = 1000;

/// The games up to which a repair plays on where its advice hangs on one undecided verdict.
const GAMES_TO_DECIDE: u64 = 40_000;

/// The rungs within each power of ten, each about a quarter above the last.
const RUNGS: [u64; 10] = [100, 125, 160, 200, 250, 320, 400, 500, 640, 800];

/// The first rung above so many games. A run is looked at only on a rung.
pub(super) fn next_rung(games: u64) -> u64 {
    let scales = std::iter::successors(Some(FIRST_ROUND / RUNGS[0]), |scale| scale.checked_mul(10));
    let mut rungs = scales.flat_map(|scale| RUNGS.map(|rung| rung.saturating_mul(scale)));
    rungs.find(|&rung| rung > games).unwrap_or(u64::MAX)
}

impl Plan {
    /// The most games of the runs that do not grow, such as those among weaker players and of first turns.
    pub(crate) fn lesser_games(&self) -> u64 {
        let of_variant = |variant| {
            let jobs = self.jobs_of(variant).into_iter().filter(|job| job.purpose != Purpose::Balance);
            jobs.map(|job| job.games).sum::<u64>() + self.opening_games_of(variant)
        };
        let each = (0..self.variants.len()).map(of_variant);
        if self.repair {
            each.max().unwrap_or(0) * self.studied() + self.searching_games()
        } else {
            each.chain(self.restricted_jobs().map(|job| job.games)).sum()
        }
    }

    /// The most variants that are played at every level.
    fn studied(&self) -> u64 {
        (if self.repair { self.variants.len().min(1 + FINALISTS) } else { self.variants.len() }) as u64
    }

    fn cells(&self) -> u64 {
        (self.studied() * self.levels.len() as u64).max(1)
    }

    /// The most games that a run may have, for its verdict and for the study's precision.
    pub(super) fn most_games(&self, job: &Job) -> u64 {
        let most = self.level_of(job).most;
        match self.budget {
            Some(_) => most.saturating_sub(job.pilot_games),
            None => most.max(self.most_games_for_precision(job)),
        }
    }

    /// The same for a run on which a repair's advice hangs.
    pub(super) fn most_games_to_decide(&self, job: &Job) -> u64 {
        let plays_on = self.repair && self.auto && self.budget.is_none();
        self.most_games(job).max(if plays_on { GAMES_TO_DECIDE } else { 0 })
    }

    /// The games that the variants and levels may share. A tenth of the budget is kept to confirm a change.
    pub(super) fn pool(&self) -> Option<u64> {
        let kept = |budget: u64| if self.contested_baselines().next().is_some() { budget / 10 } else { 0 };
        self.budget.map(|budget| budget.saturating_sub(kept(budget) + self.lesser_games()))
    }

    /// The games that each variant could have at each level, if all were alike.
    pub(super) fn share_of_budget(&self) -> u64 {
        self.pool().map_or(u64::MAX, |pool| pool / self.cells())
    }

    /// The games that each variant starts with at each level.
    pub(super) fn first_round(&self) -> u64 {
        FIRST_ROUND.min(self.share_of_budget())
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
        // The runs of a repair come one after another, so the first must leave the last its share.
        if self.repair {
            let share = self.share_of_budget();
            self.levels.iter_mut().for_each(|level| level.most = share.max(1));
            self.confirmation.most = (budget / 10 / FINALISTS as u64).max(1);
        }
    }

    /// Refuses a budget that leaves some run without a game.
    pub(super) fn check_budget(&self) -> Result<(), String> {
        let Some(budget) = self.budget else { return Ok(()) };
        let least = (10 * self.jobs().len() as u64).max(if self.repair { 3 * self.lesser_games() } else { 0 });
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
