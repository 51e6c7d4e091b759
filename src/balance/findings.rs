//! What a study's results show: figures, verdicts, differences, reversals and recommendations.

use super::cell::Cell;
use super::comparison::Comparison;
use super::figure::Figure;
use super::job::Purpose;
use super::measure::Measure;
use super::plan::Plan;
use super::recommendation::Recommendation;
use super::repair::Screened;
use super::run::Run;
use super::verdict::Verdict;
use crate::stats::{Confidence, Estimate};

/// The results of a study, analysed.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) plan: Plan,
    /// A cell for each variant and level, variant by variant.
    pub(crate) cells: Vec<Cell>,
    /// One for each baseline.
    pub(crate) recommendations: Vec<Recommendation>,
    /// Every variant that was played again on fresh seeds.
    pub(crate) confirmations: Vec<Cell>,
    /// Each variant under other play: with loose openings, a stronger search or a best reply.
    pub(crate) trials: Vec<Cell>,
    /// In a repair, every candidate that was screened. The plan then has only the baseline and the finalists.
    pub(crate) screened: Vec<Screened>,
    pub(crate) reversals: Vec<Reversal>,
    /// All the games that were played.
    pub(crate) games: u64,
    /// How many shares the chance of a wrong verdict is divided among.
    pub(crate) judged: usize,
}

/// A figure that is shown to lie on one side at one level, and on the other side at another.
#[derive(Clone, Debug)]
pub(crate) struct Reversal {
    pub(crate) variant: usize,
    pub(crate) measure: Measure,
    pub(crate) subject: String,
    /// Whether the sides are those of the baseline's figure, rather than of the players' average.
    pub(crate) of_difference: bool,
    /// The level at which it is above, and the level at which it is below.
    pub(crate) above: String,
    pub(crate) below: String,
}

impl Findings {
    /// What these runs show. A level that has none among them is left out.
    pub(super) fn new(plan: Plan, runs: &[Run]) -> Findings {
        let games = runs.iter().map(Run::played_in_all).sum();
        if !plan.repair {
            return Findings::of_study(plan, runs, games);
        }
        let screened = plan.screened(runs);
        let (plan, runs) = plan.of_finalists(runs);
        Findings { screened, ..Findings::of_study(plan, &runs, games) }
    }

    fn of_study(mut plan: Plan, runs: &[Run], games: u64) -> Findings {
        let runs_for = |purpose| runs.iter().filter(move |run| run.job.purpose == purpose);
        let with_draws = runs_for(Purpose::Balance).any(|run| run.totals.tally.drawn() > 0);
        let cell = |run: &Run| {
            let others: Vec<&Run> = runs
                .iter()
                .filter(|other| other.job.variant == run.job.variant && other.job.level == run.job.level)
                .collect();
            Cell::new(&plan, run, &others, with_draws)
        };
        let cells: Vec<Cell> = runs_for(Purpose::Balance).map(cell).collect();
        let alone = |run: &Run| Cell::new(&plan, run, &[], run.totals.tally.drawn() > 0);
        let confirmations = runs_for(Purpose::Confirmation).map(alone).collect();
        let trials = runs.iter().filter(|run| run.job.purpose.is_trial()).map(alone).collect();
        let judged = plan.levels.len() * plan.free_shares();
        plan.levels.retain(|level| cells.iter().any(|cell| cell.job.level == level.agent));

        let mut findings = Findings {
            plan,
            cells,
            recommendations: Vec::new(),
            confirmations,
            trials,
            screened: Vec::new(),
            reversals: Vec::new(),
            games,
            judged,
        };
        findings.compare();
        let variants = 0..findings.plan.variants.len();
        let baselines = variants.clone().filter(|&variant| findings.plan.variants[variant].baseline == variant);
        findings.recommendations = baselines.map(|baseline| findings.choose(baseline)).collect();
        findings.reversals = variants.flat_map(|variant| findings.reversals_of(variant)).collect();
        findings
    }

    /// The verdict on a variant at a level, both by name.
    pub fn verdict(&self, variant: &str, level: &str) -> Option<Verdict> {
        self.find(variant, level).map(|cell| cell.fairness.verdict)
    }

    /// The variant to play, and its verdict: on fresh seeds, if it was played again. It is the baseline unless that
    /// breaks a limit, or is not fair and another is shown to be fairer. A study of one variant has none.
    pub fn recommendation(&self) -> Option<(&str, Verdict)> {
        let recommendation = self.contested().next()?;
        let variant = recommendation.variant?;
        let fresh = recommendation.confirmation.as_ref().filter(|cell| cell.job.variant == variant);
        Some((&self.plan.variants[variant].name, fresh.unwrap_or(self.strongest(variant)).fairness.verdict))
    }

    /// A measure's figures for a variant at a level, both by name: one for each subject, or none if it was not taken.
    pub fn figures(&self, variant: &str, level: &str, measure: Measure) -> Vec<&Figure> {
        let figures = self.find(variant, level).into_iter().flat_map(|cell| &cell.figures);
        figures.filter(|figure| figure.measure == measure).collect()
    }

    fn find(&self, variant: &str, level: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| self.plan.variants[cell.job.variant].name == variant && cell.job.level == level)
    }

    /// A variant's cells, from the weakest level.
    pub(crate) fn row(&self, variant: usize) -> &[Cell] {
        &self.cells[variant * self.plan.levels.len()..][..self.plan.levels.len()]
    }

    /// A variant's cell at the strongest level.
    pub(crate) fn strongest(&self, variant: usize) -> &Cell {
        &self.row(variant)[self.plan.levels.len() - 1]
    }

    /// A variant's cell in one kind of trial, if it had that.
    pub(crate) fn trial(&self, variant: usize, purpose: Purpose) -> Option<&Cell> {
        self.trials.iter().find(|cell| cell.job.variant == variant && cell.job.purpose == purpose)
    }

    /// Whether any figure has a difference from a baseline's.
    pub(crate) fn has_differences(&self) -> bool {
        self.cells.iter().flat_map(|cell| &cell.figures).any(|figure| figure.difference.is_some())
    }

    /// How much of a variant is luck, if that was measured.
    pub(crate) fn luck(&self, variant: usize) -> Option<&Figure> {
        self.row(variant).iter().find_map(Cell::luck)
    }

    /// The recommendations among two or more variants.
    pub(crate) fn contested(&self) -> impl Iterator<Item = &Recommendation> + Clone {
        self.recommendations.iter().filter(|recommendation| recommendation.is_contested)
    }

    /// A cell against its baseline's at the same level, unless it is a baseline's.
    fn with_baseline<'a>(&'a self, cell: &'a Cell) -> Option<Comparison<'a>> {
        let baseline = self.plan.variants[cell.job.variant].baseline;
        let base = self.row(baseline).iter().find(|base| base.job.level == cell.job.level)?;
        (baseline != cell.job.variant).then(|| Comparison::new(&self.plan, cell, base))
    }

    /// Takes each figure's difference from the baseline's.
    fn compare(&mut self) {
        for index in 0..self.cells.len() {
            let cell = &self.cells[index];
            let Some(comparison) = self.with_baseline(cell) else { continue };
            let differences: Vec<_> =
                cell.figures.iter().map(|figure| comparison.difference(figure, Confidence::USUAL)).collect();
            let is_last = cell.job.level == self.plan.strongest().agent;
            self.cells[index].imbalance_change = if is_last { comparison.imbalance() } else { None };
            for (figure, difference) in self.cells[index].figures.iter_mut().zip(differences) {
                figure.difference = difference;
            }
        }
    }

    fn choose(&self, baseline: usize) -> Recommendation {
        if self.plan.repair {
            return self.choose_repair();
        }
        let group = (0..self.plan.variants.len()).filter(|&variant| self.plan.variants[variant].baseline == baseline);
        Recommendation::new(&self.plan, &Vec::from_iter(group.map(|variant| self.row(variant))), &self.confirmations)
    }

    fn reversals_of(&self, variant: usize) -> Vec<Reversal> {
        let row = self.row(variant);
        let mut reversals = Vec::new();
        // A partner's share only repeats another, and so does that of the second of two sides.
        let own = &self.plan.variants[variant];
        let leaders = if own.sides() == 2 { 1 } else { own.sides() };
        let is_new = |figure: &Figure| {
            (0..leaders).any(|at| figure.subject == (at + 1).to_string() || figure.subject == own.seats[at])
        };
        let watched = |figure: &&Figure| {
            figure.measure == Measure::MeanTurns
                || figure.measure.has_verdict() && figure.is_informative() && is_new(figure)
        };
        // Reversals are looked for everywhere, so plain intervals would find some by chance.
        let searched = self.plan.family().shared_by(self.judged + self.cells.len());
        for Figure { measure, subject, .. } in row[0].figures.iter().filter(watched) {
            for of_difference in [false, true] {
                let lean = |cell: &Cell| {
                    let figure = cell.figure(*measure, subject)?;
                    if of_difference {
                        self.with_baseline(cell)?.difference(figure, searched)
                    } else {
                        figure.conclusion.map(|judged| cell.lead(judged.bounds))
                    }
                };
                let level_where = |test: fn(Estimate) -> bool| {
                    row.iter().rfind(|cell| lean(cell).is_some_and(test)).map(|cell| cell.job.level.clone())
                };
                if let Some((above, below)) =
                    level_where(|lean| lean.low > 0.0).zip(level_where(|lean| lean.high < 0.0))
                {
                    reversals.push(Reversal {
                        variant,
                        measure: *measure,
                        subject: subject.clone(),
                        of_difference,
                        above,
                        below,
                    });
                }
            }
        }
        reversals
    }
}
