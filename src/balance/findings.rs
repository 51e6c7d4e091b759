//! What a study's results show: figures, verdicts, differences, reversals and recommendations.

use super::basis::{Basis, Wins};
use super::job::{Job, Purpose};
use super::measure::{Figure, Measure, figures};
use super::plan::Plan;
use super::totals::Totals;
use super::verdict::{Judgement, Verdict};
use crate::sim::Tally;
use crate::stats::{Confidence, Disagreement, Estimate};

/// The results of a study, analysed.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) plan: Plan,
    /// A cell for each variant and level, variant by variant.
    pub(crate) cells: Vec<Cell>,
    pub(crate) choices: Vec<Choice>,
    pub(crate) reversals: Vec<Reversal>,
    /// How many shares were judged, and how many differences were taken.
    pub(crate) judged: usize,
    pub(crate) compared: usize,
}

/// One variant at one level.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) job: Job,
    pub(crate) tally: Tally,
    pub(crate) figures: Vec<Figure>,
    pub(crate) fairness: Judgement,
    /// How far a set of learners differ on the first player's share.
    pub(crate) disagreement: Option<Disagreement>,
}

/// The recommendation among the variants that share a baseline.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) baseline: usize,
    /// `None` if every variant is longer than the limit.
    pub(crate) variant: Option<usize>,
    /// The others within the limit that the data cannot show to be less fair.
    pub(crate) rivals: Vec<usize>,
    pub(crate) confirmation: Option<Cell>,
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

impl Cell {
    fn new(plan: &Plan, run: &Totals, mut figures: Vec<Figure>, confidence: Confidence) -> Cell {
        let even = 1.0 / run.tally.seats as f64;
        // The best openings are a family of their own, and no part of a variant's verdict.
        let of_openings =
            Confidence::USUAL.shared_by(plan.variants.iter().filter(|variant| variant.first_turns > 0).count());
        for figure in &mut figures {
            let confidence = if figure.measure == Measure::BestOpeningShare {
                Some(of_openings)
            } else {
                figure.measure.is_judged().then_some(confidence)
            };
            if let Some((Basis::Wins(wins, _), confidence)) = Some(&figure.basis).zip(confidence) {
                figure.judgement = Some(Judgement::of_share(wins, even, plan.margin, confidence));
            }
        }
        let judged = figures.iter().filter(|figure| figure.measure.is_judged());
        let shares: Vec<Judgement> = judged.filter_map(|figure| figure.judgement).collect();
        Cell {
            job: run.job.clone(),
            tally: run.tally.clone(),
            figures,
            fairness: Judgement::of_variant(&shares, even, plan.margin),
            disagreement: Wins::of(run, |tally| tally.by_order[0]).won.disagreement(),
        }
    }

    pub(crate) fn figure(&self, measure: Measure, subject: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.measure == measure && figure.subject == subject)
    }

    /// The first player's share after the best first turn, if one was looked for.
    pub(crate) fn best_opening(&self) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.measure == Measure::BestOpeningShare)
    }

    pub(crate) fn even(&self) -> f64 {
        1.0 / self.tally.seats as f64
    }

    /// How far a share is from the mean of the seats' shares, which games without a winner pull below an even one.
    fn lead(&self, share: Estimate) -> Estimate {
        let mean = |wins: u64| self.even() * wins as f64 / (self.tally.games() - self.tally.drawn()) as f64;
        let wins: u64 = self.tally.wins_by_seat().iter().sum();
        let at_most = mean(wins + self.tally.unfinished());
        Estimate { value: share.value - mean(wins), low: share.low - at_most, high: share.high - mean(wins) }
    }

    /// The win share that is furthest from even, the first of them if several are.
    pub(crate) fn most_uneven(&self) -> Option<&Figure> {
        let distance = |figure: &&Figure| (figure.estimate.value - self.even()).abs();
        self.figures
            .iter()
            .filter(|figure| figure.measure.is_judged())
            .rev()
            .max_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

impl Findings {
    pub(super) fn new(plan: Plan, runs: &[Totals]) -> Findings {
        let runs_for = |purpose| runs.iter().filter(move |run| run.job.purpose == purpose);
        let with_draws = runs_for(Purpose::Balance).any(|run| run.tally.drawn() > 0);
        let judged = runs_for(Purpose::Balance).map(|run| 2 * run.tally.seats).sum();
        let cell = |run: &Totals| {
            let others: Vec<&Totals> = runs
                .iter()
                .filter(|other| other.job.variant == run.job.variant && other.job.level == run.job.level)
                .collect();
            Cell::new(&plan, run, figures(&plan, run, &others, with_draws), Confidence::USUAL.shared_by(judged))
        };
        let cells = runs_for(Purpose::Balance).map(cell).collect();
        // Confirmations are fresh samples, and a family of their own.
        let confirming =
            Confidence::USUAL.shared_by(runs_for(Purpose::Confirmation).map(|run| 2 * run.tally.seats).sum());
        let confirm = |run: &Totals| Cell::new(&plan, run, figures(&plan, run, &[], run.tally.drawn() > 0), confirming);
        let confirmations: Vec<Cell> = runs_for(Purpose::Confirmation).map(confirm).collect();

        let mut findings = Findings { plan, cells, choices: Vec::new(), reversals: Vec::new(), judged, compared: 0 };
        findings.compare();
        findings.choices =
            findings.plan.contested_baselines().map(|baseline| findings.choose(baseline, &confirmations)).collect();
        findings.reversals =
            (0..findings.plan.variants.len()).flat_map(|variant| findings.reversals_of(variant)).collect();
        findings
    }

    /// The verdict on a variant at a level, both by name.
    pub fn verdict(&self, variant: &str, level: &str) -> Option<Verdict> {
        self.find(variant, level).map(|cell| cell.fairness.verdict)
    }

    /// The fairest variant within the limit on length, and its verdict on fresh seeds. A study of one has none.
    pub fn recommendation(&self) -> Option<(&str, Verdict)> {
        let cell = self.choices.first()?.confirmation.as_ref()?;
        Some((&self.plan.variants[cell.job.variant].name, cell.fairness.verdict))
    }

    /// A measure's figures for a variant at a level, both by name: one for each subject, or none if it was not taken.
    pub fn figures(&self, variant: &str, level: &str, measure: Measure) -> Vec<&Figure> {
        let figures = self.find(variant, level).into_iter().flat_map(|cell| &cell.figures);
        figures.filter(|figure| figure.measure == measure).collect()
    }

    /// A figure with its 95% interval, by its measure and subject in `summary.csv`. The subject is empty where a
    /// measure has none. `largest_imbalance`, `distinct_games` and the confirmations are only in that file.
    #[deprecated = "use `Findings::figures`"]
    pub fn estimate(&self, variant: &str, level: &str, measure: &str, subject: &str) -> Option<Estimate> {
        self.named(variant, level, measure, subject).map(|figure| figure.estimate)
    }

    /// A figure less the baseline's. The intervals of all of a study's differences hold together at 95%.
    #[deprecated = "use `Findings::figures`"]
    pub fn difference(&self, variant: &str, level: &str, measure: &str, subject: &str) -> Option<Estimate> {
        self.named(variant, level, measure, subject)?.difference
    }

    fn find(&self, variant: &str, level: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| self.plan.variants[cell.job.variant].name == variant && cell.job.level == level)
    }

    fn named(&self, variant: &str, level: &str, measure: &str, subject: &str) -> Option<&Figure> {
        self.find(variant, level)?
            .figures
            .iter()
            .find(|figure| figure.measure.name() == measure && figure.subject == subject)
    }

    /// A variant's cells, from the weakest level.
    pub(crate) fn row(&self, variant: usize) -> &[Cell] {
        &self.cells[variant * self.plan.levels.len()..][..self.plan.levels.len()]
    }

    /// A variant's cell at the strongest level.
    pub(crate) fn strongest(&self, variant: usize) -> &Cell {
        &self.row(variant)[self.plan.levels.len() - 1]
    }

    /// Takes each figure's difference from the baseline's.
    fn compare(&mut self) {
        let mut pairs = Vec::new();
        for (index, cell) in self.cells.iter().enumerate() {
            let baseline = self.plan.variants[cell.job.variant].baseline;
            let base = &self.row(baseline)[index % self.plan.levels.len()];
            for (place, figure) in cell.figures.iter().enumerate().filter(|_| baseline != cell.job.variant) {
                // A share of four cannot be set against a share of two.
                let comparable = match figure.measure {
                    Measure::BestOpeningShare => false,
                    Measure::WinShareByOrder
                    | Measure::WinShareByColour
                    | Measure::SkillShare
                    | Measure::BestReplyShare => cell.tally.seats == base.tally.seats,
                    _ => true,
                };
                pairs.extend(
                    base.figure(figure.measure, &figure.subject)
                        .filter(|_| comparable)
                        .map(|base| (index, place, base.basis.clone())),
                );
            }
        }
        self.compared = pairs.len();
        let confidence = Confidence::USUAL.shared_by(self.compared);
        for (index, place, base) in pairs {
            let figure = &mut self.cells[index].figures[place];
            figure.difference = Some(figure.basis.bounds(confidence).minus(base.bounds(confidence)));
        }
    }

    /// The variant with the least imbalance at the strongest level, among those within the limit on length.
    fn choose(&self, baseline: usize, confirmations: &[Cell]) -> Choice {
        let short = |cell: &&Cell| self.plan.max_length.is_none_or(|limit| cell.tally.mean_turns().value <= limit);
        let group = (0..self.plan.variants.len()).filter(|&variant| self.plan.variants[variant].baseline == baseline);
        let eligible: Vec<&Cell> = group.map(|variant| self.strongest(variant)).filter(short).collect();
        // By the upper bound, so that a variant cannot win by having few decided games.
        let best = eligible.iter().min_by(|one, other| one.fairness.bounds.high.total_cmp(&other.fairness.bounds.high));
        let variant = best.map(|cell| cell.job.variant);
        let close = |cell: &&&Cell| {
            best.is_some_and(|best| cell.job != best.job && cell.fairness.bounds.low <= best.fairness.bounds.high)
        };
        let rivals = eligible.iter().filter(close).map(|cell| cell.job.variant).collect();
        Choice {
            baseline,
            variant,
            rivals,
            confirmation: confirmations.iter().find(|cell| Some(cell.job.variant) == variant).cloned(),
        }
    }

    fn reversals_of(&self, variant: usize) -> Vec<Reversal> {
        let row = self.row(variant);
        let mut reversals = Vec::new();
        // Between two players, the second's share only mirrors the first's.
        let mirrored = |figure: &Figure| {
            row[0].tally.seats == 2
                && figure.measure.is_judged()
                && ["2", &self.plan.variants[variant].seats[1]].contains(&figure.subject.as_str())
        };
        let watched = |figure: &&Figure| {
            (figure.measure.is_judged() || figure.measure == Measure::MeanTurns) && !mirrored(figure)
        };
        for Figure { measure, subject, .. } in row[0].figures.iter().filter(watched) {
            for of_difference in [false, true] {
                let lean = |cell: &Cell| {
                    let figure = cell.figure(*measure, subject)?;
                    if of_difference {
                        figure.difference
                    } else {
                        figure.judgement.map(|judged| cell.lead(judged.bounds))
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
