//! Logs as CSV, with a row for each action.
//!
//! Cells are split here, a line at a time, so that a stray quotation mark spoils a few rows and not the whole file.

use std::borrow::Cow;
use std::ops::Range;

use super::checker::Checker;
use super::entry::Entry;
use super::lines::Lines;
use super::spelling::{ACTION_FIELDS, Column, Field, Places};
use crate::text::{fold, is_missing, require};

/// The most lines that a quoted cell may span.
const MAX_SPAN: usize = 20;

/// Whether what stands in place of an id marks a row of totals, which may have any number under the dice.
fn is_total(id: &str) -> bool {
    const WORDS: [&str; 10] =
        ["total", "totals", "totales", "subtotal", "sum", "suma", "count", "mean", "average", "promedio"];
    let id = fold(id);
    !id.contains(|c: char| c.is_ascii_digit()) && id.split([' ', ':']).any(|word| WORDS.contains(&word))
}

/// A row's cells, as parts of one buffer that is used again for each row.
#[derive(Default)]
struct Cells {
    text: String,
    spans: Vec<Range<usize>>,
}

impl Cells {
    /// Splits a row, and says whether every quotation is closed.
    fn split(&mut self, mut row: &str, separator: char) -> bool {
        self.text.clear();
        self.spans.clear();
        loop {
            let start = self.text.len();
            if let Some(mut quoted) = row.trim_start_matches(' ').strip_prefix('"') {
                loop {
                    let Some((inside, after)) = quoted.split_once('"') else { return false };
                    self.text.push_str(inside);
                    row = after;
                    let Some(more) = after.strip_prefix('"') else { break };
                    self.text.push('"');
                    quoted = more;
                }
            }
            let end = row.bytes().position(|byte| char::from(byte) == separator);
            self.text.push_str(&row[..end.unwrap_or(row.len())]);
            self.spans.push(start..self.text.len());
            let Some(end) = end else { return true };
            row = &row[end + 1..];
        }
    }

    /// A cell without its padding, or the apostrophe with which a spreadsheet keeps it as text.
    fn get(&self, at: usize) -> &str {
        self.spans.get(at).map_or("", |span| self.text[span.clone()].trim().trim_start_matches('\''))
    }

    /// Joins a cell to the next, where a split like `12+5,30+2` was written without quotation marks.
    fn rejoin(&mut self, at: usize) {
        let joined = format!("{},{}", self.get(at), self.get(at + 1));
        let start = self.text.len();
        self.text.push_str(&joined);
        self.spans.splice(at..=at + 1, std::iter::once(start..self.text.len()));
    }
}

/// What a header row says.
pub(super) struct Columns {
    separator: char,
    names: Vec<String>,
    /// Settled by the first row, which shows whether a column `game` holds ids or names.
    places: Option<Places>,
    cells: Cells,
    /// The latest id, which a row that leaves its own blank shares.
    id: String,
}

impl Columns {
    /// The columns, if this line is a header row.
    pub(super) fn find(line: &str, own: &[Column]) -> Option<Columns> {
        [',', ';', '\t', '|'].into_iter().filter(|_| !line.trim_start().starts_with('{')).find_map(|separator| {
            let mut cells = Cells::default();
            cells.split(line, separator);
            let names: Vec<String> = (0..cells.spans.len()).map(|at| cells.get(at).to_owned()).collect();
            let places = Places::among(names.iter().map(String::as_str), own, |_| false);
            let complete = places.of(Field::Id).is_some() && places.has_deeds();
            complete.then_some(Columns { separator, names, places: None, cells, id: String::new() })
        })
    }

    /// Refuses a column of the user's that the header lacks.
    pub(super) fn require(&self, own: &[Column]) -> Result<(), String> {
        for column in own {
            require!(column.field != Field::Actions, "in --column: only JSON has `actions`, and a CSV has `action`");
            require!(column.is_among(&self.names), "{}", column.missing("column", &self.names));
        }
        Ok(())
    }

    /// Enters the row that starts on the current line.
    pub(super) fn read(&mut self, lines: &mut Lines<'_>, checker: &mut Checker<'_>) -> Result<(), String> {
        let line = lines.number;
        if !self.cells.split(&lines.text, self.separator) && !self.read_on(lines) {
            let cause = format!("a quotation mark is never closed, so the lines up to {} are lost", lines.number);
            let id = self.places.and_then(|places| places.of(Field::Id));
            checker.unreadable(line, id.map(|at| self.cells.get(at)), cause);
            return Ok(());
        }
        let Columns { cells, names, .. } = self;
        if cells.text.trim_start().is_empty() {
            return Ok(());
        }
        let settle = || {
            Places::among(names.iter().map(String::as_str), checker.columns(), |at| checker.names_game(cells.get(at)))
        };
        let places = *self.places.get_or_insert_with(settle);
        let action = ACTION_FIELDS.into_iter().find_map(|field| places.of(field)).unwrap_or_default();
        let halves = || [action, action + 1].map(|at| cells.get(at));
        if cells.spans.len() > names.len() && halves().iter().all(|half| half.contains('+') || *half == "out") {
            cells.rejoin(action);
        }
        let cell = |field| places.of(field).map_or("", |at| cells.get(at));
        let record = |field| Cow::Borrowed(cell(field));
        let entry = Some(Entry::read(record)).filter(Entry::says_anything);
        let is_about_no_game = match &entry {
            None => is_missing(cell(Field::Winner)),
            // Where files were joined, the header comes again.
            Some(_) if cells.get(action).eq_ignore_ascii_case(&names[action]) => true,
            Some(entry) => entry.player.is_empty() && entry.action.is_empty() && is_total(cell(Field::Id)),
        };
        if is_about_no_game {
            return Ok(());
        }
        if !cell(Field::Id).is_empty() {
            cell(Field::Id).clone_into(&mut self.id);
        }
        if (names.len()..cells.spans.len()).any(|at| !cells.get(at).is_empty()) {
            let cause = format!("the row has {} cells, and the header {}", cells.spans.len(), names.len());
            checker.unreadable(line, Some(&self.id), cause);
            return Ok(());
        }
        checker.row(line, &self.id, record, entry.as_ref())
    }

    /// Reads on to the end of a quoted cell that has line breaks in it.
    fn read_on(&mut self, lines: &mut Lines<'_>) -> bool {
        let mut row = lines.text.clone();
        for _ in 1..MAX_SPAN {
            let Ok(Some(Ok(()))) = lines.advance() else { break };
            row.extend(["\n", &lines.text]);
            if self.cells.split(&row, self.separator) {
                return true;
            }
        }
        false
    }
}
