//! What to advise among variants that share a baseline. A change must earn its place.

use super::cell::Cell;
use super::measure::Measure;
use super::plan::Plan;
use super::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Advice {
    /// Keep the baseline, which is fair.
    KeepFair,
    /// Keep it, since no variant is shown to be fairer.
    KeepUnbeaten,
    /// Change to a variant that is shown to be fairer.
    Change,
    /// The baseline breaks a limit, so change to the fairest variant that does not.
    WithinLimits,
    /// Every variant breaks a limit.
    Nothing,
}

/// What a study may ask of a variant besides being fair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Limit {
    Turns,
    Minutes,
    Skill,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) baseline: usize,
    pub(crate) advice: Advice,
    /// The variant to play.
    pub(crate) variant: Option<usize>,
    /// The one within the limits whose imbalance has the lowest upper bound.
    pub(crate) fairest: Option<usize>,
    /// The others within the limits that the data cannot show to be less fair than the one to play.
    pub(crate) rivals: Vec<usize>,
    /// Each variant that breaks a limit, with the first that it breaks.
    pub(crate) excluded: Vec<(usize, Limit)>,
    /// The fairest, on fresh seeds.
    pub(crate) confirmation: Option<Cell>,
}

/// The first limit that a variant breaks, by its cells from the weakest level.
fn broken(plan: &Plan, row: &[Cell]) -> Option<Limit> {
    let strongest = |measure| Some(row.last()?.figure(measure, "")?.estimate.value);
    let skill = row.iter().find_map(Cell::luck).map(|luck| 1.0 - luck.estimate.value);
    let exceeds = |one: Option<f64>, other: Option<f64>| one.zip(other).is_some_and(|(one, other)| one > other);
    let limits = [
        (Limit::Turns, exceeds(strongest(Measure::MeanTurns), plan.max_length)),
        (Limit::Minutes, exceeds(strongest(Measure::MeanMinutes), plan.max_minutes)),
        (Limit::Skill, exceeds(plan.min_skill, skill)),
    ];
    limits.into_iter().find_map(|(limit, is_broken)| is_broken.then_some(limit))
}

/// Whether one cell is shown to be fairer than another.
fn beats(one: &Cell, other: &Cell) -> bool {
    other.fairness.bounds.minus(one.fairness.bounds).low > 0.0
}

impl Choice {
    /// The choice among the rows of a baseline's group, which start with its own.
    pub(super) fn new(plan: &Plan, rows: &[&[Cell]], confirmations: &[Cell]) -> Choice {
        let last = |row: &'_ [Cell]| row.len() - 1;
        let baseline = &rows[0][last(rows[0])];
        let excluded: Vec<_> = rows.iter().filter_map(|row| Some((row[0].job.variant, broken(plan, row)?))).collect();
        let is_eligible = |cell: &Cell| excluded.iter().all(|&(variant, _)| variant != cell.job.variant);
        let eligible: Vec<&Cell> = rows.iter().map(|row| &row[last(row)]).filter(|cell| is_eligible(cell)).collect();
        // By the upper bound, so that a variant cannot win by having few decided games.
        let bound = |cell: &Cell| cell.fairness.bounds.high;
        let fairest = eligible.iter().copied().min_by(|one, other| bound(one).total_cmp(&bound(other)));
        let (advice, advised) = match fairest {
            None => (Advice::Nothing, None),
            Some(_) if !is_eligible(baseline) => (Advice::WithinLimits, fairest),
            Some(_) if baseline.fairness.verdict == Verdict::Fair => (Advice::KeepFair, Some(baseline)),
            Some(cell) if beats(cell, baseline) => (Advice::Change, fairest),
            Some(_) => (Advice::KeepUnbeaten, Some(baseline)),
        };
        let is_rival = |cell: &&Cell| advised.is_some_and(|advised| cell.job != advised.job && !beats(advised, cell));
        let fairest = fairest.map(|cell| cell.job.variant);
        Choice {
            baseline: baseline.job.variant,
            advice,
            variant: advised.map(|cell| cell.job.variant),
            fairest,
            rivals: eligible.into_iter().filter(is_rival).map(|cell| cell.job.variant).collect(),
            excluded,
            confirmation: confirmations.iter().find(|cell| Some(cell.job.variant) == fairest).cloned(),
        }
    }

    /// The variant to play on fresh seeds. A study that spends games only where they are needed confirms only a change.
    pub(super) fn to_confirm(&self, plan: &Plan) -> Option<usize> {
        self.fairest.filter(|_| !plan.auto || self.variant != Some(self.baseline))
    }
}
