//! The tables of a report.

use super::phrases::{margin, most_uneven, remedy};
use crate::balance::{Cell, Figure, Findings, Measure, Verdict};
use crate::report::document::{Block, Line, Span, TextTable};
use crate::report::figures::Style;
use crate::stats::Estimate;
use crate::text::counted;

/// How a measure and a difference in it are written.
fn styles(measure: Measure) -> (Style, Style) {
    match measure {
        Measure::FirstPlayerAdvantage | Measure::RestrictionCost => (Style::Points, Style::Points),
        Measure::Turns(_) | Measure::Rolls(_) => (Style::Plain(0), Style::Signed(0)),
        Measure::MeanTurns | Measure::MeanRolls | Measure::MeanMinutes => (Style::Plain(1), Style::Signed(1)),
        Measure::LeadChanges | Measure::ChoicesPerDecision => (Style::Plain(2), Style::Signed(2)),
        Measure::EventsPerGame
        | Measure::RestrictionYields
        | Measure::MeanPlaceByOrder
        | Measure::MeanPlaceByColour => (Style::Plain(3), Style::Signed(3)),
        _ => (Style::Percent, Style::Points),
    }
}

fn with_interval(style: Style, estimate: Estimate, marked: bool) -> Line {
    let number = style.number(estimate.value);
    Line(vec![if marked { Span::Strong(number) } else { Span::Text(number) }, Span::Aside(style.range(estimate))])
}

pub(super) fn value(figure: Option<&Figure>) -> Line {
    match figure {
        Some(figure) if figure.measure == Measure::EventsPerGame && figure.estimate.value == 0.0 => {
            Line::from("never").with(Span::Aside(format!("in {}", counted(figure.games, "game"))))
        }
        Some(figure) => with_interval(styles(figure.measure).0, figure.estimate, false),
        None => "–".into(),
    }
}

fn change(figure: Option<&Figure>) -> Line {
    let line =
        figure.and_then(|figure| Some(with_interval(styles(figure.measure).1, figure.difference?, figure.differs())));
    line.unwrap_or("–".into())
}

/// A table with a row for each variant.
pub(super) fn by_variant<H: ToString>(
    findings: &Findings,
    header: impl IntoIterator<Item = H>,
    row: impl Fn(usize) -> Vec<Line>,
) -> TextTable {
    let header = ["variant".to_owned()].into_iter().chain(header.into_iter().map(|name| name.to_string())).collect();
    let rows = findings
        .plan
        .variants
        .iter()
        .enumerate()
        .map(|(index, variant)| [vec![variant.name.clone().into()], row(index)].concat());
    TextTable { header, rows: rows.collect() }
}

pub(super) fn verdicts(findings: &Findings) -> [Block; 2] {
    let verdict = |cell: &Cell| {
        let share = most_uneven(cell);
        let asides = share.into_iter().chain((cell.fairness.verdict == Verdict::Undecided).then(|| remedy(cell)));
        let opening = cell
            .best_opening()
            .map(|best| format!("after {} the 1st player wins {}", best.subject, Style::Percent.full(best.estimate)));
        let asides = asides.chain(opening);
        Line([Span::Badge(cell.fairness.verdict.to_string())].into_iter().chain(asides.map(Span::Aside)).collect())
    };
    let levels = findings.plan.levels.iter().map(|level| &level.agent);
    [
        Block::Paragraph(
            format!(
                "Each verdict is against a margin of {}, and is shown with the win share furthest from even.",
                margin(&findings.plan)
            )
            .into(),
        ),
        Block::Table(by_variant(findings, levels, |variant| findings.row(variant).iter().map(verdict).collect())),
    ]
}

pub(super) fn figures(findings: &Findings) -> Vec<Block> {
    let plan = &findings.plan;
    let note = "Each figure has its interval. A change is from the baseline, and is bold where the data show it. Every figure is in summary.csv.";
    let mut blocks = vec![Block::Paragraph(note.into())];
    for (index, level) in plan.levels.iter().enumerate() {
        let header =
            ["first player wins", "change, points", "mean turns", "change", "90th percentile", "blocked", "unfinished"];
        let row = |variant| {
            let cell = &findings.row(variant)[index];
            let first = cell.figure(Measure::WinShareByOrder, "1");
            let turns = cell.figure(Measure::MeanTurns, "");
            let rest = [Measure::Turns(90), Measure::BlockedShare, Measure::UnfinishedShare]
                .map(|measure| value(cell.figure(measure, "")));
            [vec![value(first), change(first), value(turns), change(turns)], rest.into()].concat()
        };
        blocks.extend([
            Block::Subheading(format!("First player and length at {} level", level.agent)),
            Block::Table(by_variant(findings, header, row)),
        ]);
    }

    let strongest = &findings.strongest(0).job.level;
    let columns = [
        ("minutes", Measure::MeanMinutes),
        ("drawn", Measure::DrawShare),
        ("wins among the level below", Measure::SkillShare),
        ("luck", Measure::LuckShare),
        ("a best reply wins", Measure::BestReplyShare),
        ("lead changes", Measure::LeadChanges),
        ("comebacks", Measure::ComebackShare),
        ("decided at", Measure::DecidedAt),
        ("choices", Measure::ChoicesPerDecision),
        ("forced", Measure::ForcedShare),
    ];
    let find = |variant, measure| findings.strongest(variant).figures.iter().find(|figure| figure.measure == measure);
    let columns: Vec<_> = columns.into_iter().filter(|&(_, measure)| find(0, measure).is_some()).collect();
    let row = |variant| columns.iter().map(|&(_, measure)| value(find(variant, measure))).collect();
    blocks.push(Block::Subheading(format!("Skill, luck and choice at {strongest} level")));
    blocks.push(Block::Table(by_variant(findings, columns.iter().map(|(name, _)| name), row)));
    if !plan.events.is_empty() {
        let row = |variant| {
            plan.events
                .iter()
                .map(|event| value(findings.strongest(variant).figure(Measure::EventsPerGame, event)))
                .collect()
        };
        blocks.push(Block::Subheading(format!("How often each rule fired in a game at {strongest} level")));
        blocks.push(Block::Table(by_variant(findings, &plan.events, row)));
    }
    let folded = |variant: usize| {
        Block::Folded(format!("Every figure for {}", plan.variants[variant].name), every_figure(findings.row(variant)))
    };
    blocks.into_iter().chain((0..plan.variants.len()).map(folded)).collect()
}

/// One variant's measures down the side, and its levels across.
fn every_figure(cells: &[Cell]) -> TextTable {
    let mut measures: Vec<(Measure, &str)> = Vec::new();
    for figure in cells.iter().rev().flat_map(|cell| &cell.figures) {
        if !measures.contains(&(figure.measure, &figure.subject)) {
            measures.push((figure.measure, &figure.subject));
        }
    }
    let row = |&(measure, subject): &(Measure, &str)| {
        let label =
            format!("{}{}{subject}", measure.name().replace('_', " "), if subject.is_empty() { "" } else { ": " });
        [label.into()].into_iter().chain(cells.iter().map(|cell| value(cell.figure(measure, subject)))).collect()
    };
    let header = ["measure".to_owned()].into_iter().chain(cells.iter().map(|cell| cell.job.level.clone())).collect();
    TextTable { header, rows: measures.iter().map(row).collect() }
}

/// Each variant's rules and baseline, and why any was skipped.
pub(super) fn rules(findings: &Findings) -> TextTable {
    let plan = &findings.plan;
    let row = |index: usize| {
        let variant = &plan.variants[index];
        let unset = if plan.game.is_some() { "the defaults" } else { "–" };
        let rules = if variant.rules.is_empty() { unset.to_owned() } else { variant.rules.join(" ") };
        vec![
            rules.into(),
            if variant.baseline == index { "–".into() } else { plan.variants[variant.baseline].name.clone().into() },
        ]
    };
    let mut table = by_variant(findings, ["rules", "compared with"], row);
    table.rows.extend(
        plan.skipped
            .iter()
            .map(|(name, reason)| vec![name.clone().into(), format!("skipped: {reason}").into(), "–".into()]),
    );
    table
}
