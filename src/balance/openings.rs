//! The search for a variant's best first turn, since an even average can hide a winning one.
//!
//! Every first turn gets some games, the better half get more, and so on (successive halving). The best of many is
//! flattered by luck, so its figure comes from games of its own.

use std::collections::HashMap;

use super::job::{Job, Purpose, short};
use super::plan::Plan;
use super::totals::Totals;
use crate::random::derive_seed;

/// The most games of a search. Beyond that it would only tell equals apart.
const MAX_GAMES: u64 = 20_000;

/// The search ends with a round of at most so many contenders.
const FINALISTS: u64 = 6;

impl Plan {
    /// The games that all the rounds of a search share. Half as many again confirm the best.
    fn opening_budget(&self) -> u64 {
        self.strongest().games.min(MAX_GAMES)
    }

    /// About how many games go to the first turns of all the variants.
    pub(crate) fn opening_games(&self) -> u64 {
        self.variants.iter().filter(|variant| variant.first_turns > 0).count() as u64 * self.opening_budget() * 3 / 2
    }

    /// The round that these contenders play, or with only one the run that confirms it.
    pub(super) fn opening_job(&self, variant: usize, openings: Vec<String>) -> Job {
        let contenders = openings.len().max(1) as u64;
        if contenders == 1 {
            let job = self.job(Purpose::BestOpening, variant, self.strongest());
            return Job { games: self.opening_budget().div_ceil(2), openings, ..job };
        }
        let halve = |&left: &u64| (left > FINALISTS).then(|| left.div_ceil(2));
        let rounds = std::iter::successors(Some(self.variants[variant].first_turns), halve).count() as u64;
        let job = self.job(Purpose::Openings, variant, self.strongest());
        let games = contenders * (self.opening_budget() / rounds / contenders).max(1);
        Job { games, openings, seed: short(derive_seed(job.seed, contenders)), ..job }
    }

    /// The next run of a variant's search, given all that has been played, unless the search is over.
    pub(super) fn next_opening_job(
        &self,
        variant: usize,
        runs: &[Totals],
        all: impl FnOnce() -> Vec<String>,
    ) -> Option<Job> {
        let rounds: Vec<&Totals> =
            runs.iter().filter(|run| run.job.variant == variant && !run.job.openings.is_empty()).collect();
        let mut contenders = match rounds.last() {
            None if self.variants[variant].first_turns > 0 => return Some(self.opening_job(variant, all())),
            Some(round) if round.job.purpose == Purpose::Openings => round.job.openings.clone(),
            _ => return None,
        };
        // Those still in have all had the same number of games.
        let mut wins: HashMap<&str, u64> = HashMap::new();
        for (opening, won) in rounds.iter().flat_map(|round| round.job.openings.iter().zip(&round.opening_wins)) {
            *wins.entry(opening).or_default() += won;
        }
        contenders.sort_by_key(|opening| std::cmp::Reverse(wins.get(opening.as_str()).copied()));
        contenders.truncate(if contenders.len() as u64 > FINALISTS { contenders.len().div_ceil(2) } else { 1 });
        Some(self.opening_job(variant, contenders))
    }
}
