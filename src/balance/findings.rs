//! What a study's results show: figures, verdicts, differences, reversals and recommendations.

use super::cell::Cell;
use super::figure::Figure;
use super::job::Purpose;
use super::measure::Measure;
use super::plan::Plan;
use super::recommendation::Recommendation;
use super::run::Run;
use super::verdict::Verdict;
use crate::stats::Estimate;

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
    pub(crate) reversals: Vec<Reversal>,
    /// All the games that were played.
    pub(crate) games: u64,
    /// How many shares the chance of a wrong verdict is divided among, and how many differences were taken.
    pub(crate) judged: usize,
    pub(crate) compared: usize,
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

/// Whether the difference between two variants' figures of one measure would be down to their rules.
fn are_comparable(figure: &Figure, base: &Figure, same_table: bool) -> bool {
    // Each variant has models of its own, which differ by chance too.
    let is_confounded = |figure: &Figure| figure.rests_on_models || figure.repeats_order;
    if is_confounded(figure) || is_confounded(base) || figure.by_symmetry && base.by_symmetry {
        return false;
    }
    match figure.measure {
        Measure::BestOpeningShare | Measure::PlaceShareByOrder(_) | Measure::PlaceShareByColour(_) => false,
        // A share of four cannot be set against a share of two.
        Measure::WinShareByOrder
        | Measure::WinShareByColour
        | Measure::WinShareByAgent
        | Measure::MeanPlaceByOrder
        | Measure::MeanPlaceByColour
        | Measure::SkillShare
        | Measure::BestReplyShare => same_table,
        _ => true,
    }
}

impl Findings {
    /// What these runs show. A level that has none among them is left out.
    pub(super) fn new(mut plan: Plan, runs: &[Run]) -> Findings {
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
        let confirm = |run: &Run| Cell::new(&plan, run, &[], run.totals.tally.drawn() > 0);
        let confirmations = runs_for(Purpose::Confirmation).map(confirm).collect();
        let judged = plan.levels.len() * plan.free_shares();
        plan.levels.retain(|level| cells.iter().any(|cell| cell.job.level == level.agent));

        let mut findings = Findings {
            plan,
            cells,
            recommendations: Vec::new(),
            confirmations,
            reversals: Vec::new(),
            games: runs.iter().map(|run| run.totals.tally.games()).sum(),
            judged,
            compared: 0,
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

    /// How much of a variant is luck, if that was measured.
    pub(crate) fn luck(&self, variant: usize) -> Option<&Figure> {
        self.row(variant).iter().find_map(Cell::luck)
    }

    /// The recommendations among two or more variants.
    pub(crate) fn contested(&self) -> impl Iterator<Item = &Recommendation> + Clone {
        self.recommendations.iter().filter(|recommendation| recommendation.is_contested)
    }

    /// Takes each figure's difference from the baseline's.
    fn compare(&mut self) {
        let mut pairs = Vec::new();
        for (index, cell) in self.cells.iter().enumerate() {
            let baseline = self.plan.variants[cell.job.variant].baseline;
            if baseline == cell.job.variant {
                continue;
            }
            let base = &self.row(baseline)[index % self.plan.levels.len()];
            let same_table = cell.tally.seats == base.tally.seats && cell.even() == base.even();
            for (place, figure) in cell.figures.iter().enumerate() {
                if let Some(base) = base.figure(figure.measure, &figure.subject)
                    && are_comparable(figure, base, same_table)
                {
                    pairs.push((index, place, base.estimator.clone()));
                }
            }
        }
        self.compared = pairs.len();
        let confidence = self.plan.family().shared_by(self.compared);
        for (index, place, base) in pairs {
            let figure = &mut self.cells[index].figures[place];
            figure.difference = Some(figure.estimator.bounds(confidence).minus(base.bounds(confidence)));
        }
    }

    fn choose(&self, baseline: usize) -> Recommendation {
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
        for Figure { measure, subject, .. } in row[0].figures.iter().filter(watched) {
            for of_difference in [false, true] {
                let lean = |cell: &Cell| {
                    let figure = cell.figure(*measure, subject)?;
                    if of_difference {
                        figure.difference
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
