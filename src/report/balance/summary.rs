//! `summary.csv`: a row for each variant, level, measure and subject.

use serde::Serialize;

use crate::balance::{Cell, Conclusion, Findings, Purpose};
use crate::sim::Tally;
use crate::stats::Estimate;
use crate::text::inert_cell;

/// What is not known, or not bounded, is left empty.
#[derive(Default, Serialize)]
struct Row {
    variant: String,
    level: String,
    measure: String,
    subject: String,
    estimate: String,
    low: String,
    high: String,
    games: u64,
    verdict: String,
    verdict_low: String,
    verdict_high: String,
    games_needed: Option<u64>,
    baseline: String,
    difference: String,
    difference_low: String,
    difference_high: String,
}

/// To six decimals, in plain digits.
fn number(value: f64) -> String {
    // Adding zero takes the sign off a negative zero.
    if value.is_finite() { ((value * 1e6).round() / 1e6 + 0.0).to_string() } else { String::new() }
}

fn numbers(estimate: Estimate) -> [String; 3] {
    [estimate.value, estimate.low, estimate.high].map(number)
}

pub(super) fn csv(findings: &Findings) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // A best reply has its one figure among the level's.
    let trials = findings.trials.iter().filter(|cell| cell.job.purpose != Purpose::Reply);
    for row in findings.cells.iter().chain(&findings.confirmations).chain(trials).flat_map(|cell| rows(findings, cell))
    {
        writer.serialize(row).expect("writing to memory cannot fail");
    }
    let text = String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned();
    // Excel takes a file for UTF-8 only if it starts with a byte-order mark, which plain ASCII can do without.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn rows(findings: &Findings, cell: &Cell) -> Vec<Row> {
    let variants = &findings.plan.variants;
    let variant = &variants[cell.job.variant];
    let prefix = match cell.job.purpose {
        Purpose::Confirmation => "confirmation_",
        Purpose::Loose => "loose_",
        Purpose::Stronger => "stronger_",
        _ => "",
    };
    let with_difference = |row: Row, change: Option<Estimate>| {
        let [difference, difference_low, difference_high] = change.map(numbers).unwrap_or_default();
        let baseline = change.map(|_| inert_cell(&variants[variant.baseline].name)).unwrap_or_default();
        Row { baseline, difference, difference_low, difference_high, ..row }
    };
    let row = |measure: &str, subject: &str, figure: Estimate, games, conclusion: Option<Conclusion>| {
        let [estimate, low, high] = numbers(figure);
        let [_, verdict_low, verdict_high] = conclusion.map(|judged| numbers(judged.bounds)).unwrap_or_default();
        Row {
            variant: inert_cell(&variant.name),
            level: inert_cell(&cell.job.level),
            measure: format!("{prefix}{measure}"),
            subject: inert_cell(subject),
            estimate,
            low,
            high,
            games,
            verdict: conclusion.map(|judged| judged.verdict.to_string()).unwrap_or_default(),
            verdict_low,
            verdict_high,
            games_needed: conclusion.and_then(|judged| judged.games_needed),
            ..Row::default()
        }
    };
    let imbalance = row("largest_imbalance", "", cell.imbalance, cell.tally.games(), Some(cell.fairness));
    let mut rows = vec![with_difference(imbalance, cell.imbalance_change)];
    if let Some(imbalance) = cell.place_imbalance {
        rows.push(row("largest_place_imbalance", "", imbalance, cell.tally.games(), cell.places));
    }
    for figure in &cell.figures {
        let own = row(&figure.measure.name(), &figure.subject, figure.own, figure.games, figure.conclusion);
        rows.push(with_difference(own, figure.difference));
    }
    let counted = |distinct| {
        row("distinct_games", "", Estimate::around(distinct as f64, 0.0), cell.tally.games().min(Tally::COMPARED), None)
    };
    let forfeited =
        |(cause, count)| row("forfeits", cause, Estimate::around(count as f64, 0.0), cell.tally.games(), None);
    rows.extend(cell.tally.forfeits.causes().map(forfeited));
    rows.extend(cell.tally.distinct_games().map(counted));
    rows
}
