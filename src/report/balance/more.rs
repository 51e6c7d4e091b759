//! The tables that only some studies have: places, mixed tables, and restrictions.

use super::phrases::holder;
use super::tables::{by_variant, value};
use crate::balance::{Cell, Findings, Measure};
use crate::report::document::{Block, Line, Span, TextTable};

pub(super) fn tables(findings: &Findings) -> Vec<Block> {
    let plan = &findings.plan;
    let mut blocks = Vec::new();
    let mut add = |title: String, table| blocks.extend([Block::Subheading(title), Block::Table(table)]);
    let last = &plan.strongest().agent;
    let any = |test: &dyn Fn(&Cell) -> bool| (0..plan.variants.len()).any(|variant| test(findings.strongest(variant)));
    if any(&|cell| cell.places.is_some()) {
        let row = |variant| {
            let cell = findings.strongest(variant);
            let verdict =
                cell.places.map_or("–".into(), |places| Line(vec![Span::Badge(places.verdict.to_string())]));
            let best = cell.best_placed();
            vec![verdict, best.map_or("–".to_owned(), |best| holder(best.measure, &best.subject)).into(), value(best)]
        };
        add(format!("Places at {last} level"), by_variant(findings, ["places", "best placed", "mean place"], row));
    }
    for (index, level) in plan.levels.iter().enumerate().filter(|(_, level)| level.is_mixed()) {
        let shares = |variant| {
            findings.row(variant)[index].figures.iter().filter(|figure| figure.measure == Measure::WinShareByAgent)
        };
        let row = |variant| shares(variant).map(Some).map(value).collect();
        add(
            format!("The share of one seat at {}", level.agent),
            by_variant(findings, shares(0).map(|share| &share.subject), row),
        );
    }
    if any(&|cell| cell.yields().is_some()) {
        let row = |variant| vec![value(findings.strongest(variant).yields())];
        add(format!("How often a restriction yielded at {last} level"), by_variant(findings, ["times in a game"], row));
    }
    for rows in plan.restricted.chunk_by(|one, other| one.variant == other.variant) {
        let (variant, cell) = (&plan.variants[rows[0].variant], findings.strongest(rows[0].variant));
        let measures = [Measure::RestrictedShare, Measure::RestrictionCost, Measure::RestrictionYields];
        let row = |event: &str| {
            [event.into()].into_iter().chain(measures.map(|measure| value(cell.figure(measure, event)))).collect()
        };
        let header = ["forbidden", "wins", "cost, points", "yields in a game"].map(str::to_owned).into();
        let title = format!("What it costs {} alone to do without, in {}", variant.seats[0], variant.name);
        add(title, TextTable { header, rows: rows.iter().map(|own| row(&own.event)).collect() });
    }
    blocks
}
