//! The search for a variant's best first turn, since an even average can hide a winning one.
//!
//! Every first turn gets some games, the better half get more, and so on (successive halving). The best of many is
//! flattered by luck, so its figure comes from games of its own. Wins are those of the player who opened, so where the
//! other may take over that colour, the best turn is one that is not worth taking.

use std::collections::HashMap;

use super::job::{Job, Purpose, short};
use super::plan::Plan;
use super::run::{Run, is_studied};
use crate::random::derive_seed;

/// The most games of a search. Beyond that it would only tell equals apart.
const MAX_GAMES: u64 = 20_000;

/// The search ends with a round of at most so many contenders.
const FINALISTS: u64 = 6;

fn rounds_of(variant: usize, runs: &[Run]) -> Vec<&Run> {
    runs.iter().filter(|run| run.job.variant == variant && !run.job.openings.is_empty()).collect()
}

impl Plan {
    /// Whether the rounds are played by the learners without their search, who play many times as fast.
    pub(super) fn screens_openings(&self) -> bool {
        self.auto && self.strongest().learners > 0
    }

    /// The games that all the rounds of a search share, and those that confirm the best.
    fn opening_budget(&self) -> (u64, u64) {
        let games = self.strongest().games.min(MAX_GAMES);
        if self.screens_openings() {
            ((4 * games).min(MAX_GAMES), games.div_ceil(4))
        } else {
            (games, games.div_ceil(2))
        }
    }

    /// With fewer games than first turns, a search would cost more than the study.
    pub(super) fn drop_openings_that_cost_too_much(&mut self) {
        let games = self.strongest().games;
        self.variants
            .iter_mut()
            .filter(|variant| variant.first_turns > games)
            .for_each(|variant| variant.first_turns = 0);
    }

    /// The contenders in each round of a variant's search.
    fn contenders(&self, variant: usize) -> impl Iterator<Item = u64> {
        let halve = |&left: &u64| (left > FINALISTS).then(|| left.div_ceil(2));
        std::iter::successors(Some(self.variants[variant].first_turns), halve)
    }

    fn games_in_round(&self, variant: usize, contenders: u64) -> u64 {
        let rounds = self.contenders(variant).count() as u64;
        contenders * (self.opening_budget().0 / rounds / contenders).max(1)
    }

    /// How many games go to the first turns of all the variants.
    pub(crate) fn opening_games(&self) -> u64 {
        (0..self.variants.len()).map(|variant| self.opening_games_of(variant)).sum()
    }

    pub(super) fn opening_games_of(&self, variant: usize) -> u64 {
        if self.variants[variant].first_turns == 0 {
            return 0;
        }
        let rounds = self.contenders(variant).filter(|&contenders| contenders > 1);
        rounds.map(|contenders| self.games_in_round(variant, contenders)).sum::<u64>() + self.opening_budget().1
    }

    /// The round that these contenders play, or with only one the run that confirms it.
    pub(super) fn opening_job(&self, variant: usize, openings: Vec<String>) -> Job {
        let contenders = openings.len().max(1) as u64;
        if contenders == 1 {
            let job = self.job(Purpose::BestOpening, variant, self.strongest());
            return Job { games: self.opening_budget().1, openings, ..job };
        }
        let job = self.job(Purpose::Openings, variant, self.strongest());
        let games = self.games_in_round(variant, contenders);
        Job { games, openings, seed: short(derive_seed(job.seed, contenders)), ..job }
    }

    /// Whether a variant is being studied, has first turns to try, and none has been.
    pub(super) fn awaits_openings(&self, variant: usize, runs: &[Run]) -> bool {
        is_studied(variant, runs) && self.variants[variant].first_turns > 0 && rounds_of(variant, runs).is_empty()
    }

    /// The run that follows the rounds of a variant's search, unless the search is over.
    pub(super) fn next_opening_job(&self, variant: usize, runs: &[Run]) -> Option<Job> {
        let rounds = rounds_of(variant, runs);
        let last = rounds.last().filter(|round| round.job.purpose == Purpose::Openings)?;
        let mut contenders = last.job.openings.clone();
        // Those still in have all had the same number of games.
        let mut wins: HashMap<&str, u64> = HashMap::new();
        for (opening, won) in rounds.iter().flat_map(|round| round.job.openings.iter().zip(&round.totals.opening_wins))
        {
            *wins.entry(opening).or_default() += won;
        }
        contenders.sort_by_key(|opening| std::cmp::Reverse(wins.get(opening.as_str()).copied()));
        contenders.truncate(if contenders.len() as u64 > FINALISTS { contenders.len().div_ceil(2) } else { 1 });
        Some(self.opening_job(variant, contenders))
    }
}
