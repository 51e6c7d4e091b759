//! A study's findings as `summary.csv`, `report.md` and `report.html`.

mod doubts;
mod examples;
mod json;
mod more;
mod phrases;
mod plots;
mod prose;
mod summary;
mod tables;

use std::path::Path;

pub(crate) use examples::Example;

use super::document::{Block, Document, Line};
use super::figures::Style;
use super::plot::Plot;
use super::table::aligned;
use crate::balance::{Cell, Findings, Level, Measure};
use crate::output::write_files;
use crate::sim::SAMPLE;
use crate::text::{counted, thousands};

/// The files that every report has.
const FILES: [&str; 3] = ["summary.csv", "report.md", "report.html"];

impl Findings {
    /// Writes `summary.csv`, `report.md` with its plots, and `report.html` into a folder, which is made if need be.
    ///
    /// # Errors
    /// If a file cannot be written. None is replaced until all have been written.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> std::io::Result<()> {
        write_files(folder.as_ref(), &self.files()).map_err(|error| std::io::Error::new(error.cause.kind(), error))
    }

    /// Each file of the report, by its path in the folder.
    pub(crate) fn files(&self) -> Vec<(String, String)> {
        let document = self.document();
        let main = FILES.map(str::to_owned).into_iter().zip([summary::csv(self), document.markdown(), document.html()]);
        document.plots().map(|plot| (plot.path(), plot.svg.clone() + "\n")).chain(main).collect()
    }

    /// The paths of the report's files and of its replay pages.
    pub(crate) fn file_names(&self) -> Vec<String> {
        let pages = self.examples().into_iter().map(|example| example.path());
        self.files().into_iter().map(|(name, _)| name).chain(pages).collect()
    }

    fn document(&self) -> Document {
        let plan = &self.plan;
        let heading = |text: &str| Block::Heading(text.to_owned());
        let mut blocks = vec![heading("Findings"), Block::List(prose::findings(self)), heading("Verdicts")];
        blocks.extend(tables::verdicts(self));
        blocks.push(heading("Plots"));
        blocks.extend(plots::all(self));
        blocks.push(heading("Figures"));
        blocks.extend(tables::figures(self));
        blocks.extend(more::tables(self));
        blocks.extend([heading("Method"), Block::List(self.method()), Block::Table(tables::rules(self))]);
        if let Some(command) = &plan.command {
            blocks.extend([
                Block::Paragraph("This command makes the report again:".into()),
                Block::Command(command.clone()),
            ]);
        }
        blocks.extend(examples::blocks(self));
        let games = self.cells.iter().map(|cell| cell.tally.games()).sum();
        let variants = counted(plan.variants.len() as u64, "variant");
        let levels = counted(plan.levels.len() as u64, "level");
        let subtitle = format!("{} of self-play, in {variants} at {levels} of skill", counted(games, "game"));
        Document { title: plan.title.clone(), subtitle, blocks }
    }

    fn method(&self) -> Vec<Line> {
        let plan = &self.plan;
        let level = |level: &Level| {
            let behind = level.meaning.as_ref().map(|agent| format!(" ({agent})")).unwrap_or_default();
            let games = if plan.auto { "until settled".to_owned() } else { counted(level.games, "game") };
            format!("{}{behind}, {games}", level.agent)
        };
        let learned = plan.unjudged || plan.variants.iter().any(|variant| variant.judge.is_some());
        let judge = if learned { "a model trained on the variant" } else { "the game's built-in evaluation" };
        let lines = [
            format!(
                "Each level's agent takes every seat, in each variant: {}. The verdicts are about these agents, which people may not resemble.",
                plan.levels.iter().map(level).collect::<Vec<_>>().join("; ")
            ),
            format!(
                "The seed is {}, and each variant and level has its own derived from it. A game is left unfinished after {}.",
                plan.seed,
                counted(plan.max_turns.into(), "turn")
            ),
            format!(
                "A variant is fair if every win share, by order of play and by colour, is shown to be within {} of an even share, and unfair if one is shown to be outside. Drawn games are left out of the shares; unfinished ones are counted both ways.",
                phrases::margin(plan)
            ),
            format!(
                "Verdicts rest on intervals that hold together at 95% for all {}, and so do the {} from a baseline. Other figures have their own 95% interval.",
                counted(self.judged as u64, "share"),
                counted(self.compared as u64, "difference")
            ),
            format!(
                "Choices, leads and the rarer events are counted in the first {} games of a run; the lead is by {judge}. Minutes assume {} seconds an action.",
                thousands(SAMPLE),
                plan.seconds_per_action
            ),
        ];
        let learners = plan.levels.iter().chain([&plan.confirmation]).find(|level| level.learners > 0).map(|level| {
            format!(
                "At {} level, {} players each learn a variant from its rules alone, and then meet two at a time. Intervals of shares and lengths are widened by how far they disagree (a jackknife over learners), and a confirmation has fresh learners.",
                level.agent, level.learners
            )
        });
        let openings = (plan.opening_games() > 0).then(|| {
            format!(
                "At {} level every first turn of {} is tried, the better half again, and so on. The best is then played on fresh seeds, and only those games give its share.",
                plan.strongest().agent, plan.variants[0].seats[0]
            )
        });
        lines.into_iter().chain(learners).chain(openings).map(Line::from).collect()
    }

    /// The main table and the findings, for a terminal.
    pub(crate) fn digest(&self) -> String {
        let findings: String = prose::findings(self).iter().map(|line| format!("- {}\n", line.plain())).collect();
        format!("{}\n{findings}", self.table())
    }

    /// The main table alone.
    pub(crate) fn table(&self) -> String {
        let mut rows = vec![
            [
                "variant",
                "level",
                "verdict",
                "most uneven",
                "first player wins",
                "change, points",
                "mean turns",
                "change",
            ]
            .map(str::to_owned)
            .to_vec(),
        ];
        for cell in &self.cells {
            let mut row = vec![
                self.plan.variants[cell.job.variant].name.clone(),
                cell.job.level.clone(),
                cell.fairness.verdict.to_string(),
                phrases::most_uneven(cell).unwrap_or_default(),
            ];
            for (measure, subject, style, signed) in [
                (Measure::WinShareByOrder, "1", Style::Percent, Style::Points),
                (Measure::MeanTurns, "", Style::Plain(1), Style::Signed(1)),
            ] {
                let figure = cell.figure(measure, subject);
                row.push(figure.map(|figure| style.with_radius(figure.estimate)).unwrap_or_default());
                row.push(
                    figure
                        .and_then(|figure| figure.difference)
                        .map(|difference| signed.with_radius(difference))
                        .unwrap_or_default(),
                );
            }
            rows.push(row);
        }
        if self.cells.iter().any(|cell| cell.best_opening().is_some()) {
            let share = |cell: &Cell| {
                cell.best_opening()
                    .map(|best| format!("{} {}", best.subject, Style::Percent.with_radius(best.estimate)))
            };
            let column = ["best first turn".to_owned()]
                .into_iter()
                .chain(self.cells.iter().map(|cell| share(cell).unwrap_or_default()));
            rows.iter_mut().zip(column).for_each(|(row, text)| row.insert(4, text));
        }
        aligned(&rows, 4)
    }
}

/// Whether the text of one of a report's files is such as fairboard writes, in this release or an earlier one.
pub(crate) fn is_own(name: &str, text: &str) -> bool {
    let mark = match name.rsplit_once('.') {
        Some((_, "csv")) => "variant,level,measure,subject,",
        Some((_, "svg")) => r#"<text class="title""#,
        _ if name.starts_with("examples/") => r#"<script id="film""#,
        _ => " of self-play, in ",
    };
    text.is_empty() || text.contains(mark)
}

/// The path of every file that some report has.
pub(crate) fn possible_files() -> Vec<String> {
    let optional = plots::NAMES.map(Plot::path_of).into_iter().chain(examples::KINDS.map(Example::path_of));
    FILES.map(str::to_owned).into_iter().chain(optional).collect()
}
