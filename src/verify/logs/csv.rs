//! Logs as CSV, with a row for each action.

use std::borrow::Cow;

use super::checker::Checker;
use super::columns::{ACTION_FIELDS, Column, Field, FieldMap};
use super::row::Row;
use crate::text::{Csv, Lines, fold, is_missing, require};

/// Whether what stands in place of an id marks a row of totals, which may have any number under the dice and squares.
fn is_total(id: &str) -> bool {
    const WORDS: [&str; 10] =
        ["total", "totals", "totales", "subtotal", "sum", "suma", "count", "mean", "average", "promedio"];
    let id = fold(id);
    !id.contains(|c: char| c.is_ascii_digit()) && id.split([' ', ':']).any(|word| WORDS.contains(&word))
}

/// A log in CSV, whose header has been read.
pub(super) struct CsvLog {
    csv: Csv,
    /// Settled by the first row, which shows whether a column `game` holds ids or names.
    fields: Option<FieldMap>,
    /// The latest id, which a row that leaves its own blank shares.
    id: String,
}

impl CsvLog {
    /// The log, if this line is its header row.
    pub(super) fn find(line: &str, own: &[Column]) -> Option<CsvLog> {
        if line.trim_start().starts_with('{') {
            return None;
        }
        let is_header = |names: &[String]| {
            let fields = FieldMap::among(names.iter().map(String::as_str), own, |_| false);
            fields.of(Field::Id).is_some() && fields.has_actions()
        };
        Some(CsvLog { csv: Csv::with_header(line, is_header)?, fields: None, id: String::new() })
    }

    /// Refuses a column of the user's that the header lacks.
    pub(super) fn require(&self, own: &[Column]) -> Result<(), String> {
        for column in own {
            require!(column.field != Field::Actions, "in --column: only JSON has `actions`, and a CSV has `action`");
            require!(column.is_among(&self.csv.names), "{}", column.missing("column", &self.csv.names));
        }
        Ok(())
    }

    /// Enters the row that starts on the current line.
    pub(super) fn read(&mut self, lines: &mut Lines<'_>, checker: &mut Checker<'_>) -> Result<(), String> {
        let (line, csv) = (lines.number, &mut self.csv);
        if let Err(cause) = csv.read_row(lines) {
            let id = self.fields.and_then(|fields| fields.of(Field::Id));
            checker.unreadable(line, id.map(|at| csv.cell(at)), cause);
            return Ok(());
        }
        if csv.cells().all(str::is_empty) {
            return Ok(());
        }
        let fields = *self.fields.get_or_insert_with(|| {
            let names = csv.names.iter().map(String::as_str);
            FieldMap::among(names, checker.columns(), |at| checker.names_game(csv.cell(at)))
        });
        // A split like `12+5,30+2` may lack its quotation marks.
        let action = ACTION_FIELDS.into_iter().find_map(|field| fields.of(field)).unwrap_or_default();
        let is_half = |at| csv.cell(at).contains('+') || csv.cell(at) == "out";
        if csv.cells().len() > csv.names.len() && is_half(action) && is_half(action + 1) {
            csv.rejoin(action);
        }

        let cell = |field| fields.of(field).map_or("", |at| csv.cell(at));
        let record = |field| Cow::Borrowed(cell(field));
        let row = Some(Row::read(record)).filter(Row::says_anything);
        let is_about_no_game = match &row {
            None => is_missing(cell(Field::Winner)),
            // Where files were joined, the header comes again.
            Some(_) if csv.cell(action).eq_ignore_ascii_case(&csv.names[action]) => true,
            Some(row) => row.player.is_empty() && cell(Field::Action).is_empty() && is_total(cell(Field::Id)),
        };
        if is_about_no_game {
            return Ok(());
        }
        if !cell(Field::Id).is_empty() {
            cell(Field::Id).clone_into(&mut self.id);
        }
        if (csv.names.len()..csv.cells().len()).any(|at| !csv.cell(at).is_empty()) {
            let cause = format!("the row has {} cells, and the header {}", csv.cells().len(), csv.names.len());
            checker.unreadable(line, Some(&self.id), cause);
            return Ok(());
        }
        checker.row(line, &self.id, record, row.as_ref())
    }
}
