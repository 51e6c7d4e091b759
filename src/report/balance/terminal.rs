//! A study for a terminal.

use super::report::Report;
use crate::balance::{Cell, Measure};
use crate::language::say;
use crate::report::line::Line;
use crate::report::table::aligned;

impl Report<'_> {
    /// The main table, and the first screen of the report.
    pub(crate) fn text(&self) -> String {
        let front = self.standalone().first_screen();
        let mut text = format!("{}\n{}\n{}\n", self.table(), front.question, front.answer.plain());
        for note in [&front.advice].into_iter().chain(&front.notes) {
            text += &format!("\n{}\n", note.heading);
            text.extend(note.lines.iter().map(|line| format!("- {}\n", line.plain())));
        }
        text
    }

    /// The sentences of the first screen, and then the lesser findings.
    pub(super) fn sentences(&self) -> Vec<String> {
        let front = self.first_screen();
        let notes = [front.advice].into_iter().chain(front.notes).flat_map(|note| note.lines);
        let lines =
            [front.answer].into_iter().chain(notes).chain(self.effects_of_variants()).chain(self.effects_of_skill());
        lines.map(|line: Line| line.plain()).collect()
    }

    /// A row for each variant and level.
    pub(crate) fn table(&self) -> String {
        let language = self.language;
        let header = vec![
            say!(language, "table-variant"),
            say!(language, "table-level"),
            say!(language, "table-verdict"),
            say!(language, "table-favoured"),
            say!(language, "table-opening"),
            say!(language, "measure.turns"),
        ];
        let row = |cell: &Cell| {
            let opening =
                cell.best_opening().map(|best| format!("{} {}", best.subject, self.figure(cell, best).full()));
            vec![
                self.name(cell.job.variant),
                self.level(&cell.job.level),
                self.verdict_word(cell.fairness),
                self.lead_in_brief(cell),
                opening.unwrap_or_default(),
                cell.figure(Measure::MeanTurns, "").map(|turns| self.figure(cell, turns).full()).unwrap_or_default(),
            ]
        };
        let mut rows: Vec<Vec<String>> = [header].into_iter().chain(self.findings.cells.iter().map(row)).collect();
        if self.findings.cells.iter().all(|cell| cell.best_opening().is_none()) {
            rows.iter_mut().for_each(|row| drop(row.remove(4)));
        }
        aligned(&rows, rows[0].len() - 1)
    }
}
