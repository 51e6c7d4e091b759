//! Which plots a report has, and their data.

use super::phrases::margin;
use crate::balance::{Cell, Figure, Findings, Measure, Variant};
use crate::report::canvas::MAX_SERIES;
use crate::report::document::Block;
use crate::report::plot::{Chart, Group, heat_map};
use crate::stats::Estimate;

/// Every plot that a report can have.
pub(super) const NAMES: [&str; 7] =
    ["advantage", "advantage-change", "length-change", "colours", "lengths", "skill", "grid"];

pub(super) fn all(findings: &Findings) -> Vec<Block> {
    let plan = &findings.plan;
    let levels = plan.levels.iter().map(|level| level.agent.clone()).collect::<Vec<_>>();
    let band = 100.0 * plan.margin;
    let shaded = format!("Bars are 95% intervals. The shaded band is the margin of {}.", margin(plan));
    let by_level = |name, title, unit, band| Chart { name, title, series: &levels, unit, band };

    let advantage = by_level("advantage", "First-player advantage", "points above an even share", band);
    let mut blocks = vec![Block::Figure(
        advantage.forest(&groups(findings, Measure::FirstPlayerAdvantage, |figure| Some(points(figure.estimate)))),
        shaded.clone(),
    )];
    if findings.compared > 0 {
        let caption = "Bars are intervals that hold together at 95%. One that crosses zero shows no change.";
        let effect =
            by_level("advantage-change", "Change in first-player advantage", "points more than the baseline", 0.0);
        blocks.push(Block::Figure(
            effect.forest(&groups(findings, Measure::FirstPlayerAdvantage, |figure| figure.difference.map(points))),
            caption.to_owned(),
        ));
        let effect = by_level("length-change", "Change in mean length", "turns more than the baseline", 0.0);
        blocks.push(Block::Figure(
            effect.forest(&groups(findings, Measure::MeanTurns, |figure| figure.difference)),
            caption.to_owned(),
        ));
    }
    blocks.extend([colours(findings, &shaded), lengths(findings)]);
    if levels.len() > 1 {
        let shown = featured(findings);
        let series: Vec<String> = shown.iter().map(|&variant| plan.variants[variant].name.clone()).collect();
        let at = |level: usize| {
            shown
                .iter()
                .map(|&variant| {
                    Some(points(findings.row(variant)[level].figure(Measure::FirstPlayerAdvantage, "")?.estimate))
                })
                .collect()
        };
        let groups: Vec<Group> = levels.iter().enumerate().map(|(level, name)| (name.clone(), at(level))).collect();
        let chart = Chart {
            name: "skill",
            title: "First-player advantage as skill rises",
            series: &series,
            unit: "points above an even share",
            band,
        };
        blocks.push(Block::Figure(chart.trend(&groups), shaded));
    }
    blocks.extend(grid(findings));
    blocks
}

fn points(share: Estimate) -> Estimate {
    share.map(|share| 100.0 * share)
}

/// A group for each variant that has something to show, with a bar for each level.
fn groups(findings: &Findings, measure: Measure, bar: impl Fn(&Figure) -> Option<Estimate>) -> Vec<Group> {
    let bars = |variant| findings.row(variant).iter().map(|cell| cell.figure(measure, "").and_then(&bar)).collect();
    let all = findings.plan.variants.iter().enumerate().map(|(index, variant)| (variant.name.clone(), bars(index)));
    all.filter(|(_, bars): &Group| bars.iter().any(Option::is_some)).collect()
}

/// As many variants as a plot can tell apart: the first, those recommended, and then the least fair.
fn featured(findings: &Findings) -> Vec<usize> {
    let mut variants: Vec<usize> = (0..findings.plan.variants.len()).collect();
    let is_chosen = |variant| variant == 0 || findings.choices.iter().any(|choice| choice.variant == Some(variant));
    let claim =
        |variant| if is_chosen(variant) { f64::INFINITY } else { findings.strongest(variant).fairness.bounds.value };
    variants.sort_by(|&one, &other| claim(other).total_cmp(&claim(one)));
    variants.truncate(MAX_SERIES);
    variants.sort_unstable();
    variants
}

/// The colours that do best and worst in each variant.
fn colours(findings: &Findings, shaded: &str) -> Block {
    let group = |(index, variant): (usize, &Variant)| {
        let cell = findings.strongest(index);
        let mut shares: Vec<&Figure> =
            cell.figures.iter().filter(|figure| figure.measure == Measure::WinShareByColour).collect();
        shares.sort_by(|one, other| other.estimate.value.total_cmp(&one.estimate.value));
        let ends = [shares.first()?, shares.last()?];
        let bars = ends.map(|figure| Some(points(figure.estimate.map(|share| share - cell.even()))));
        Some((format!("{} ({}; {})", variant.name, ends[0].subject, ends[1].subject), bars.into()))
    };
    let groups: Vec<Group> = findings.plan.variants.iter().enumerate().filter_map(group).collect();
    let series = ["the colour that wins most", "the colour that wins least"].map(str::to_owned);
    let band = 100.0 * findings.plan.margin;
    let chart = Chart {
        name: "colours",
        title: "Advantage by colour",
        series: &series,
        unit: "points above an even share",
        band,
    };
    Block::Figure(
        chart.forest(&groups),
        format!("At {} level, with the two colours named in brackets. {shaded}", findings.strongest(0).job.level),
    )
}

/// The distribution of length: of the featured variants, or of each level if there is only one.
fn lengths(findings: &Findings) -> Block {
    let single = findings.plan.variants.len() == 1;
    let cells: Vec<&Cell> = if single {
        findings.row(0).iter().rev().take(MAX_SERIES).rev().collect()
    } else {
        featured(findings).into_iter().map(|variant| findings.strongest(variant)).collect()
    };
    let name = |cell: &&Cell| {
        if single { cell.job.level.clone() } else { findings.plan.variants[cell.job.variant].name.clone() }
    };
    let series: Vec<String> = cells.iter().map(name).collect();
    let longest = cells
        .iter()
        .filter_map(|cell| cell.figure(Measure::Turns(99), ""))
        .map(|figure| figure.estimate.value as usize)
        .max()
        .unwrap_or(0);
    // Bins of whole rounds, or the curve would zigzag with whose turn is last.
    let width = longest.div_ceil(50).max(1).next_multiple_of(cells[0].tally.seats);
    let curve = |cell: &&Cell| {
        let mut bins = vec![0; longest / width + 2];
        cell.tally.turns.counts().for_each(|(turns, games)| {
            bins.get_mut((turns as usize).div_ceil(width)).into_iter().for_each(|bin| *bin += games)
        });
        let point = |(bin, games): (usize, u64)| {
            (
                ((bin * width) as f64 - (width - 1) as f64 / 2.0).max(0.0),
                100.0 * cell.tally.share(games).value() / width as f64,
            )
        };
        bins.into_iter().enumerate().map(point).collect()
    };
    let chart = Chart {
        name: "lengths",
        title: "Length of a game",
        series: &series,
        unit: "% of games, for each length",
        band: 0.0,
    };
    let level = if single { String::new() } else { format!("At {} level. ", cells[0].job.level) };
    Block::Figure(
        chart.curves(&cells.iter().map(curve).collect::<Vec<_>>(), "turns"),
        format!("{level}The curves stop at the longest 99th percentile."),
    )
}

/// The heat map of a grid of two options.
fn grid(findings: &Findings) -> Option<Block> {
    let plan = &findings.plan;
    let [(down, rows), (across, columns)] = &plan.axes[..] else { return None };
    let cell = |row: usize, column: usize| {
        plan.variants.iter().position(|variant| variant.cell == [rows[row].as_str(), &columns[column]])
    };
    let hottest = (0..plan.variants.len())
        .map(|variant| findings.strongest(variant).fairness.bounds.value)
        .fold(2.0 * plan.margin, f64::max);
    let patch = |row, column| {
        let fairness = findings.strongest(cell(row, column)?).fairness;
        Some((
            fairness.bounds.value / hottest,
            format!("{:.1}", 100.0 * fairness.bounds.value),
            fairness.verdict.to_string(),
        ))
    };
    let plot = heat_map("grid", "Largest imbalance, in points", [(down, rows), (across, columns)], patch);
    let level = &findings.strongest(0).job.level;
    Some(Block::Figure(
        plot,
        format!(
            "How far the most uneven win share is from even at {level} level. A grid repeated for several named variants shows the first."
        ),
    ))
}
