//! Which plots a report has, and their data. A bar is always the interval that the text and the tables give.

use super::report::Report;
use super::verdicts::telling_share;
use crate::balance::{Cell, Figure, Measure};
use crate::language::say;
use crate::report::canvas::{MAX_SERIES, Plot};
use crate::report::document::Block;
use crate::report::figures::Written;
use crate::report::plot::{Axis, Chart, Row};
use crate::stats::Estimate;
use crate::text::Format;

/// Every plot that a report can have, or had in an earlier release.
pub(super) const NAMES: [&str; 12] = [
    "answer",
    "fairness",
    "shares",
    "advantage",
    "fairness-change",
    "advantage-change",
    "length-change",
    "trade-off",
    "lengths",
    "skill",
    "grid",
    "colours",
];

/// The rows of the first screen's picture, if there are as many variants, and the most that it has for many groups.
const ANSWER_ROWS: (usize, usize) = (4, 6);

fn points(share: Estimate) -> Estimate {
    share.map(|share| 100.0 * share)
}

/// What a cell's verdict rests on, unless no one won any of its games.
fn imbalance(cell: &Cell) -> Option<Estimate> {
    if cell.tally.won() > 0 { Some(points(cell.fairness.bounds)) } else { None }
}

fn advantage(cell: &Cell) -> Option<&Figure> {
    if cell.tally.won() > 0 { cell.figure(Measure::FirstPlayerAdvantage, "") } else { None }
}

impl Report<'_> {
    fn chart<'s>(&self, name: &'static str, title: String, series: &'s [String]) -> Chart<'s> {
        Chart { name, title, series, language: self.language }
    }

    fn level_names(&self) -> Vec<String> {
        self.plan.levels.iter().map(|level| self.level(&level.agent)).collect()
    }

    fn off_even(&self, unit: String) -> Axis {
        Axis { unit, zone: Some((0.0, 100.0 * self.plan.margin)) }
    }

    fn about_even(&self) -> Axis {
        let margin = 100.0 * self.plan.margin;
        Axis { unit: say!(self.language, "plot-above-even"), zone: Some((-margin, margin)) }
    }

    /// The picture of the first screen: a baseline, its change and a few more variants, or the levels of the only one.
    /// The figures that the words beside it give have their ranges here.
    pub(super) fn answer_plot(&self, baseline: usize, change: Option<usize>) -> (Plot, String) {
        let language = self.language;
        let told: Vec<usize> = [baseline].into_iter().chain(change).collect();
        let strongest = &self.plan.strongest().agent;
        let row = |cell: &Cell, label| {
            let is_told = told.contains(&cell.job.variant) && cell.job.level == *strongest;
            let share = || self.no_winner(cell).or_else(|| Some(self.wins(cell, telling_share(cell)?)));
            let note = is_told.then(share).flatten().unwrap_or_default();
            Row { label, note, verdict: self.verdict_word(cell.fairness), bars: vec![vec![imbalance(cell)]] }
        };
        let (title, rows): (_, Vec<Row>) = if self.variants().len() == 1 {
            let cells = self.findings.row(0).iter().rev().take(ANSWER_ROWS.1).rev();
            (
                say!(language, "plot-fairness"),
                cells.map(|cell| row(cell, self.plain_players(&cell.job.level))).collect(),
            )
        } else {
            let label = |variant| match self.plain_name(variant) {
                name if Some(variant) == change => say!(language, "headline-advised", rules = name),
                name => name,
            };
            let mut variants =
                self.featured(&told, self.baselines_and_changes().len().clamp(ANSWER_ROWS.0, ANSWER_ROWS.1));
            variants.sort_by_key(|&variant| self.plan.variants[variant].baseline != baseline);
            let rows = variants.into_iter().map(|variant| row(self.findings.strongest(variant), label(variant)));
            (say!(language, "plot-fairness-between", players = self.plain_players(strongest)), rows.collect())
        };
        let plot = self.chart("answer", title, &[]).forest(&[self.off_even(say!(language, "plot-from-even"))], &rows);
        (plot, say!(language, "headline-caption"))
    }

    /// A row for each variant that has something to show, with a bar for each level.
    fn by_level(&self, name: &'static str, title: String, axis: Axis, bar: impl Fn(&Cell) -> Option<Estimate>) -> Plot {
        let mut rows = Vec::new();
        for variant in self.variants() {
            let bars: Vec<_> = self.findings.row(variant).iter().map(&bar).collect();
            if bars.iter().any(Option::is_some) {
                rows.push(Row { label: self.name(variant), bars: vec![bars], ..Row::default() });
            }
        }
        self.chart(name, title, &self.level_names()).forest(&[axis], &rows)
    }

    pub(super) fn fairness_plot(&self) -> Block {
        let language = self.language;
        let axis = self.off_even(say!(language, "plot-from-even"));
        let plot = self.by_level("fairness", say!(language, "plot-fairness"), axis, imbalance);
        Block::Figure(plot, say!(language, "plot-fairness-caption"))
    }

    /// Every share of the baseline that is least fair.
    pub(super) fn shares_plot(&self) -> Option<Block> {
        let language = self.language;
        let baselines = self.baselines().into_iter().map(|variant| self.findings.strongest(variant));
        let cell =
            baselines.rev().max_by(|one, other| one.fairness.bounds.value.total_cmp(&other.fairness.bounds.value))?;
        if cell.tally.won() == 0 {
            return None;
        }
        let row = |share: &Figure| Row {
            label: self.owner(cell, share),
            bars: vec![vec![Some(points(share.bounds().map(|share| share - cell.even())))]],
            ..Row::default()
        };
        let rows: Vec<Row> = cell.shares().map(row).collect();
        let title = say!(language, "plot-shares", name = self.name(cell.job.variant));
        let plot = self.chart("shares", title, &[]).forest(&[self.about_even()], &rows);
        let colours = match &self.plan.variants[cell.job.variant] {
            variant if variant.symmetric => "alike",
            variant if variant.has_position() => "position",
            _ => "shown",
        };
        let caption = say!(language, "plot-shares-caption", players = self.best_players(), colours = colours);
        Some(Block::Figure(plot, caption))
    }

    pub(super) fn change_plots(&self) -> [Block; 3] {
        let language = self.language;
        let axis = |unit| Axis { unit, zone: None };
        let share = |cell: &Cell| advantage(cell)?.difference.map(points);
        let turns = |cell: &Cell| cell.figure(Measure::MeanTurns, "")?.difference;
        let [of_share, of_turns] = [say!(language, "plot-advantage-change"), say!(language, "plot-length-change")];
        let row = |cell: &Cell| {
            let bars = vec![vec![Some(points(cell.imbalance_change?))]];
            Some(Row { label: self.name(cell.job.variant), bars, ..Row::default() })
        };
        let rows: Vec<Row> = self.strongest_cells().filter_map(row).collect();
        let of_imbalance = self.chart("fairness-change", say!(language, "plot-fairness-change"), &[]);
        let plots = [
            of_imbalance.forest(&[axis(say!(language, "plot-points-more"))], &rows),
            self.by_level("advantage-change", of_share, axis(say!(language, "plot-points-more")), share),
            self.by_level("length-change", of_turns, axis(say!(language, "plot-turns-more")), turns),
        ];
        plots.map(|plot| Block::Figure(plot, say!(language, "plot-change-caption")))
    }

    /// Each variant by fairness, length and skill, with what is acceptable shaded.
    pub(super) fn trade_off_plot(&self) -> Block {
        let language = self.language;
        let plan = self.plan;
        let (length, unit, most) = if plan.max_length.is_some() && plan.max_minutes.is_none() {
            (Measure::MeanTurns, say!(language, "plot-turns"), plan.max_length)
        } else {
            (Measure::MeanMinutes, say!(language, "plot-minutes"), plan.max_minutes)
        };
        let mut axes =
            vec![self.off_even(say!(language, "plot-unfairness")), Axis { unit, zone: most.map(|most| (0.0, most)) }];
        if self.variants().any(|variant| self.findings.luck(variant).is_some()) {
            // The wins that a limit on skill asks for depend on how many play.
            let even = self.findings.strongest(0).even();
            let least = plan.min_skill.filter(|_| self.strongest_cells().all(|cell| cell.even() == even));
            let zone = least.map(|least| (100.0 * (even + least * (1.0 - even)), f64::INFINITY));
            axes.push(Axis { unit: say!(language, "plot-skill-share"), zone });
        }
        let row = |cell: &Cell| {
            let skill = self.findings.luck(cell.job.variant).and_then(Figure::wins_of_the_stronger);
            let length = cell.figure(length, "").map(|figure| figure.estimate);
            let bars = [imbalance(cell), length, skill.map(points)];
            let (label, verdict) = (self.name(cell.job.variant), self.verdict_word(cell.fairness));
            Row { label, verdict, bars: bars.map(|bar| vec![bar]).into(), ..Row::default() }
        };
        let rows: Vec<Row> = self.strongest_cells().map(row).collect();
        let plot = self.chart("trade-off", say!(language, "section-trade-off"), &[]).forest(&axes, &rows);
        Block::Figure(plot, say!(language, "plot-trade-off-caption", players = self.best_players()))
    }

    /// As many of the featured variants as a plot can tell apart.
    fn plotted_variants(&self) -> (Vec<usize>, Vec<String>) {
        let variants = self.featured(&[], MAX_SERIES);
        let names = variants.iter().map(|&variant| self.name(variant)).collect();
        (variants, names)
    }

    /// The first player's advantage: level by level, and in every variant.
    pub(super) fn advantage_plots(&self) -> Vec<Block> {
        let language = self.language;
        let bar = |cell: &Cell| Some(points(advantage(cell)?.estimate));
        let mut plots = Vec::new();
        if self.plan.levels.len() > 1 {
            let (variants, names) = self.plotted_variants();
            let row = |(level, label): (usize, String)| {
                let bars = variants.iter().map(|&variant| bar(&self.findings.row(variant)[level])).collect();
                Row { label, bars: vec![bars], ..Row::default() }
            };
            let rows: Vec<Row> = self.level_names().into_iter().enumerate().map(row).collect();
            plots.push(self.chart("skill", say!(language, "plot-skill"), &names).trend(&self.about_even(), &rows));
        }
        if self.variants().len() > 1 {
            plots.push(self.by_level("advantage", say!(language, "plot-advantage"), self.about_even(), bar));
        }
        plots.into_iter().map(|plot| Block::Figure(plot, say!(language, "plot-advantage-caption"))).collect()
    }

    /// The distribution of length: of the featured variants, or of each level if there is only one.
    pub(super) fn lengths_plot(&self) -> Block {
        let language = self.language;
        let (variants, names) = self.plotted_variants();
        let (cells, names): (Vec<&Cell>, _) = if self.variants().len() == 1 {
            let cells = self.findings.row(0).iter().rev().take(MAX_SERIES).rev();
            cells.map(|cell| (cell, self.level(&cell.job.level))).unzip()
        } else {
            (variants.into_iter().map(|variant| self.findings.strongest(variant)).collect(), names)
        };
        let tails = cells.iter().filter_map(|cell| cell.figure(Measure::Turns(99), ""));
        let longest = tails.map(|figure| figure.estimate.value as usize).max().unwrap_or(0);
        // Bins of whole rounds, or the curve would zigzag with whose turn is last.
        let width = longest.div_ceil(50).max(1).next_multiple_of(cells[0].tally.seats);
        let curve = |cell: &&Cell| {
            let mut bins = vec![0; longest / width + 2];
            for (turns, games) in cell.tally.turns.counts() {
                if let Some(bin) = bins.get_mut((turns as usize).div_ceil(width)) {
                    *bin += games;
                }
            }
            let point = |(bin, games): (usize, u64)| {
                let middle = ((bin * width) as f64 - (width - 1) as f64 / 2.0).max(0.0);
                (middle, 100.0 * cell.tally.share(games).value() / width as f64)
            };
            bins.into_iter().enumerate().map(point).collect()
        };
        let curves: Vec<_> = cells.iter().map(curve).collect();
        let upright = Axis { unit: say!(language, "plot-lengths-unit"), zone: None };
        let chart = self.chart("lengths", say!(language, "plot-lengths"), &names);
        Block::Figure(
            chart.curves(&upright, &say!(language, "plot-turns"), &curves),
            say!(language, "plot-lengths-caption"),
        )
    }

    /// The heat map of a grid of two options.
    pub(super) fn grid_plot(&self) -> Option<Block> {
        let language = self.language;
        let [(down, rows), (across, columns)] = &self.plan.axes[..] else { return None };
        let hottest =
            self.strongest_cells().map(|cell| cell.fairness.bounds.value).fold(2.0 * self.plan.margin, f64::max);
        let patch = |row: usize, column: usize| {
            let values = [rows[row].as_str(), &columns[column]];
            let Some(variant) = self.plan.variants.iter().position(|variant| variant.coordinates == values) else {
                return (0.0, ["–".to_owned(), String::new()]);
            };
            let fairness = self.findings.strongest(variant).fairness;
            (
                fairness.bounds.value / hottest,
                [Written::new(language, Format::Plain(1), points(fairness.bounds)).value, self.verdict_word(fairness)],
            )
        };
        // There is no room for a rule in words at the edge of a patch, so each has a key.
        let keys =
            |letter, values: &[String]| Vec::from_iter((1..=values.len()).map(|index| format!("{letter}{index}")));
        let [row_keys, column_keys] = [keys('A', rows), keys('B', columns)];
        let plot = self.chart("grid", say!(language, "plot-grid"), &[]).heat_map(&row_keys, &column_keys, patch);
        let rules = rows.iter().map(|value| (down, value)).chain(columns.iter().map(|value| (across, value)));
        let legend = row_keys.iter().chain(&column_keys).zip(rules);
        let legend =
            legend.map(|(key, (option, value))| format!(" {key}: {}.", self.rule(&format!("{option}={value}"))));
        let caption = say!(language, "plot-grid-caption", players = self.best_players());
        Some(Block::Figure(plot, caption + &legend.collect::<String>()))
    }
}
