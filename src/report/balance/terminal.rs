//! A study for a terminal.

use super::report::Report;
use crate::balance::{Cell, Measure};
use crate::language::say;
use crate::report::table::aligned;

impl Report<'_> {
    /// The main table, and the answer in full.
    pub(crate) fn text(&self) -> String {
        let mut text = self.table();
        for note in self.standalone().full_answer() {
            text += &format!("\n{}\n", note.heading);
            text.extend(note.lines.iter().map(|line| format!("- {}\n", line.plain())));
        }
        text
    }

    /// The sentences of the answer in full, and then the lesser findings.
    pub(super) fn sentences(&self) -> Vec<String> {
        let answer = self.full_answer().into_iter().flat_map(|note| note.lines);
        answer.chain(self.effects_of_variants()).chain(self.effects_of_skill()).map(|line| line.plain()).collect()
    }

    /// A row for each variant and level. A variant has the name that files and commands know it by.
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
                self.plan.variants[cell.job.variant].name.clone(),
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
