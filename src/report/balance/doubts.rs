//! The findings that say how far to trust the others.

use super::phrases::listed;
use crate::balance::{Cell, Findings, Measure};
use crate::report::document::Line;
use crate::report::figures::Style;
use crate::sim::Tally;
use crate::text::thousands;

/// How the first player's share moves as skill grows, and which levels are shown to differ from the strongest.
pub(super) fn levels_compared(findings: &Findings, variant: usize) -> Option<Line> {
    let row = Some(findings.row(variant)).filter(|row| row.len() > 1)?;
    let share = |cell: &Cell| Some(cell.figure(Measure::WinShareByOrder, "1")?.judgement?.bounds);
    let at_level = |cell: &Cell| Some(format!("{} at {}", Style::Percent.number(share(cell)?.value), cell.job.level));
    let strongest = findings.strongest(variant);
    let last = share(strongest)?;
    let is_apart = |cell: &&Cell| share(cell).is_some_and(|share| share.low > last.high || share.high < last.low);
    let apart: Vec<String> = row.iter().filter(is_apart).map(|cell| cell.job.level.clone()).collect();
    let upshot = match &apart[..] {
        [] => format!("No level is shown to differ from {}.", strongest.job.level),
        _ => format!(
            "The levels disagree: the share at {} is not that at {}, so it depends on who plays.",
            listed(&apart),
            strongest.job.level
        ),
    };
    let shares: Vec<String> = row.iter().filter_map(at_level).collect();
    let line = Line::from("As skill grows, the first player's share in ").strong(&findings.plan.variants[variant].name);
    Some(line.text(format!(" is {}. {upshot}", listed(&shares))))
}

/// Where the learners of a set differ by more than chance.
pub(super) fn learners_compared(findings: &Findings) -> Option<Line> {
    let sets: Vec<_> = findings.cells.iter().filter_map(|cell| Some((cell, cell.disagreement?))).collect();
    let shown = sets.iter().filter(|(_, spread)| spread.p < 0.05 / sets.len() as f64).map(|(cell, spread)| {
        let [lowest, highest] = [spread.lowest, spread.highest].map(|share| Style::Percent.number(share));
        format!("{} ({lowest} to {highest})", findings.plan.variants[cell.job.variant].name)
    });
    let line = match &shown.collect::<Vec<_>>()[..] {
        [] => "The learners are not shown to disagree on the first player's share.".to_owned(),
        variants => format!(
            "The learners disagree: the first player's share depends on whose games are counted in {}. The intervals allow for that.",
            listed(variants)
        ),
    };
    (!sets.is_empty()).then(|| line.into())
}

/// What a reader should know before trusting the rest.
pub(super) fn cautions(findings: &Findings) -> Vec<Line> {
    let plan = &findings.plan;
    let cells_where = |test: &dyn Fn(&Cell) -> bool| -> Vec<String> {
        findings
            .cells
            .iter()
            .filter(|cell| test(cell))
            .map(|cell| format!("{} at {} level", plan.variants[cell.job.variant].name, cell.job.level))
            .collect()
    };
    let is_many = |cell: &Cell, count| cell.tally.share(count).value() > plan.margin / 2.0;
    let repetitive = |cell: &Cell| {
        cell.tally.distinct_games().is_some_and(|distinct| 2 * distinct < cell.tally.games().min(Tally::COMPARED))
    };
    let cautions = [
        (
            format!("Enough games to matter were unfinished after {} turns in", thousands(plan.max_turns.into())),
            cells_where(&|cell| is_many(cell, cell.tally.unfinished())),
        ),
        (
            "Enough games to lower every win share were blocked in".to_owned(),
            cells_where(&|cell| is_many(cell, cell.tally.blocked())),
        ),
        (
            "Fewer than half the games were distinct, so the figures rest on a few lines of play, in".to_owned(),
            cells_where(&repetitive),
        ),
        (
            "Skipped, because their options contradict each other:".to_owned(),
            plan.skipped.iter().map(|(name, _)| name.clone()).collect(),
        ),
    ];
    cautions
        .into_iter()
        .filter(|(_, cases)| !cases.is_empty())
        .map(|(opening, cases)| format!("{opening} {}.", listed(&cases)).into())
        .collect()
}
