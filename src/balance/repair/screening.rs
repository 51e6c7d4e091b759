//! Screening the candidates: many get a little, and the promising ones get more (successive halving).
//!
//! Its games only rank the candidates. No verdict or figure of a finalist rests on them.

use super::burden::Burden;
use crate::balance::cell::Cell;
use crate::balance::job::{Job, Purpose, short};
use crate::balance::level::set_for_each;
use crate::balance::plan::{Plan, Variant};
use crate::balance::run::{Run, is_studied};
use crate::random::derive_seed;

/// How many candidates are studied in full.
pub(in crate::balance) const FINALISTS: usize = 3;

struct Round {
    learners: u64,
    /// Whether a major change gets small models, since it cannot go on from the baseline's.
    is_quick: bool,
    /// Its games for each candidate, as a multiple of the size of the lesser runs.
    games: u64,
    survivors: usize,
}

const ROUNDS: [Round; 3] = [
    Round { learners: 2, is_quick: true, games: 2, survivors: 12 },
    Round { learners: 4, is_quick: true, games: 6, survivors: 5 },
    Round { learners: 6, is_quick: false, games: 12, survivors: FINALISTS },
];

/// The largest size of the lesser runs that a screening follows.
const MAX_SIZE: u64 = 2000;

/// How much of the baseline's unevenness one more option to explain is worth.
const WEIGHT_OF_BURDEN: f64 = 0.08;

/// A candidate as the last round that it reached found it.
#[derive(Clone, Debug)]
pub(crate) struct Screened {
    pub(crate) variant: Variant,
    pub(crate) cell: Cell,
    pub(crate) is_finalist: bool,
}

/// What a screening has come to.
pub(super) enum Screening {
    Round(Vec<Job>),
    Finalists(Vec<usize>),
}

/// How far all of a cell's shares are from even together. The largest alone would be mostly noise.
fn unevenness(cell: &Cell) -> f64 {
    let squares = cell.shares().map(|share| (share.estimate.value - cell.even()).powi(2));
    squares.reduce(|sum, square| sum + square).map_or(f64::INFINITY, f64::sqrt)
}

fn round_of(job: &Job) -> Option<&'static Round> {
    ROUNDS.get((job.round as usize).checked_sub(1)?)
}

impl Plan {
    /// A variant's run in a round, counted from 1.
    pub(in crate::balance) fn screening_job(&self, variant: usize, round: u64) -> Option<Job> {
        let job = Job { round, ..self.job(Purpose::Screening, variant, self.strongest()) };
        let games = round_of(&job)?.games * job.games.min(MAX_SIZE);
        Some(Job { games, seed: short(derive_seed(job.seed, round)), ..job })
    }

    /// The learners of a round, who play without their search.
    pub(in crate::balance) fn screeners(&self, job: &Job) -> Vec<String> {
        let round = round_of(job).unwrap_or(&ROUNDS[0]);
        let mut players = self.strongest().players(round.learners.min(self.strongest().learners), false);
        set_for_each(&mut players, "search", 0);
        let variant = &self.variants[job.variant];
        if let Some(learning) = &variant.learning
            && round.is_quick
            && !variant.is_akin_to(&self.variants[0])
            && !self.strongest().agent.contains(":games=")
        {
            set_for_each(&mut players, "games", learning.games_for_a_judge);
        }
        players
    }

    /// The most games of all the rounds.
    pub(super) fn screening_games(&self) -> u64 {
        let mut entrants = self.variants.len() - 1;
        let mut games = 0;
        for round in &ROUNDS {
            if entrants > round.survivors {
                games += (1 + entrants as u64) * round.games * self.strongest().games.min(MAX_SIZE);
                entrants = round.survivors;
            }
        }
        games
    }

    /// The next round, or else the finalists. `baseline` is its cell at the last level.
    pub(super) fn screen(&self, baseline: &Cell, runs: &[Run]) -> Screening {
        let favoured = baseline.favoured().map(|share| &share.subject);
        let can_help =
            |&variant: &usize| self.variants[variant].hinders.as_ref().is_none_or(|own| Some(own) == favoured);
        let mut entrants: Vec<usize> = (1..self.variants.len()).filter(can_help).collect();
        for (number, round) in (1..).zip(&ROUNDS) {
            if entrants.len() <= round.survivors {
                continue;
            }
            let cell = |variant: usize| {
                let run = runs.iter().find(|run| run.job.round == number && run.job.variant == variant)?;
                Some(Cell::with_verdicts(self, run))
            };
            // The baseline plays too, to show how long a game takes between these players.
            let Some(base) = cell(0) else {
                let variants = [0].into_iter().chain(entrants);
                return Screening::Round(variants.filter_map(|variant| self.screening_job(variant, number)).collect());
            };
            let score = |cell: Cell| {
                let left = unevenness(&cell) / unevenness(baseline).max(self.margin);
                (left + WEIGHT_OF_BURDEN * Burden::of(self, &cell, &base).total(), cell.job.variant)
            };
            let mut scores: Vec<(f64, usize)> = entrants.into_iter().filter_map(cell).map(score).collect();
            scores.sort_by(|one, other| one.0.total_cmp(&other.0));
            entrants = scores.into_iter().take(round.survivors).map(|(_, variant)| variant).collect();
        }
        Screening::Finalists(entrants)
    }

    /// Every candidate that has been screened, from those that went furthest and came out most even.
    pub(in crate::balance) fn screened(&self, runs: &[Run]) -> Vec<Screened> {
        let screened = |(index, variant): (usize, &Variant)| {
            let run = runs.iter().rfind(|run| run.job.purpose == Purpose::Screening && run.job.variant == index)?;
            let cell = Cell::with_verdicts(self, run);
            Some(Screened { variant: variant.clone(), cell, is_finalist: is_studied(index, runs) })
        };
        let mut all: Vec<Screened> = self.variants.iter().enumerate().skip(1).filter_map(screened).collect();
        let progress = |own: &Screened| (own.is_finalist, own.cell.job.round);
        all.sort_by(|one, other| {
            progress(other).cmp(&progress(one)).then(unevenness(&one.cell).total_cmp(&unevenness(&other.cell)))
        });
        all
    }

    /// The plan and the runs of the baseline and the finalists, as a study of their own.
    pub(in crate::balance) fn of_finalists(mut self, runs: &[Run]) -> (Plan, Vec<Run>) {
        let mut kept: Vec<usize> = Vec::new();
        let mut own_runs = Vec::new();
        for run in runs.iter().filter(|run| run.job.purpose != Purpose::Screening && is_studied(run.job.variant, runs))
        {
            if !kept.contains(&run.job.variant) {
                kept.push(run.job.variant);
            }
            let mut run = run.clone();
            run.job.variant = kept.iter().take_while(|&&variant| variant != run.job.variant).count();
            own_runs.push(run);
        }
        self.variants = kept.iter().map(|&variant| self.variants[variant].clone()).collect();
        (self, own_runs)
    }
}
