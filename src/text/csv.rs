//! CSV as servers and spreadsheets write it: any common separator, padded cells, and titles above the header.
//!
//! Cells are split here, a line at a time, so that a stray quotation mark spoils a few rows and not the whole file.

use std::ops::Range;

use super::lines::Lines;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// The most lines that a quoted cell may span.
const MAX_SPAN: usize = 20;

/// A table's header, and its latest row.
pub(crate) struct Csv {
    separator: char,
    pub(crate) names: Vec<String>,
    /// The row's cells, as parts of one buffer that is used again for each row.
    text: String,
    spans: Vec<Range<usize>>,
}

impl Csv {
    /// The table that a line is the header of, if some separator splits it into names that `is_header` accepts.
    pub(crate) fn with_header(line: &str, is_header: impl Fn(&[String]) -> bool) -> Option<Csv> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut csv = Csv { separator, names: Vec::new(), text: String::new(), spans: Vec::new() };
            csv.split(line);
            csv.names = csv.cells().map(str::to_owned).collect();
            is_header(&csv.names).then_some(csv)
        })
    }

    /// Reads the row that starts on the current line, and goes on to the end of a quoted cell that has line breaks.
    pub(crate) fn read_row(&mut self, lines: &mut Lines<'_>) -> Result<(), String> {
        if self.split(lines.text()?) {
            return Ok(());
        }
        let mut row = lines.text()?.to_owned();
        for _ in 1..MAX_SPAN {
            if !lines.advance()? {
                break;
            }
            row.extend(["\n", lines.text()?]);
            if self.split(&row) {
                return Ok(());
            }
        }
        Err(format!("a quotation mark is never closed, so the lines up to {} are lost", lines.number))
    }

    /// Splits a row, and says whether every quotation is closed.
    fn split(&mut self, mut row: &str) -> bool {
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
            let end = row.bytes().position(|byte| char::from(byte) == self.separator);
            self.text.push_str(&row[..end.unwrap_or(row.len())]);
            self.spans.push(start..self.text.len());
            let Some(end) = end else { return true };
            row = &row[end + 1..];
        }
    }

    /// A cell without its padding, or the apostrophe with which a spreadsheet keeps it as text. Past the row's end it
    /// is empty.
    pub(crate) fn cell(&self, at: usize) -> &str {
        self.spans.get(at).map_or("", |span| self.text[span.clone()].trim().trim_start_matches('\''))
    }

    pub(crate) fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.spans.len()).map(|at| self.cell(at))
    }

    /// Joins a cell to the next, where a value with a comma in it was written without quotation marks.
    pub(crate) fn rejoin(&mut self, at: usize) {
        let joined = format!("{},{}", self.cell(at), self.cell(at + 1));
        let start = self.text.len();
        self.text.push_str(&joined);
        self.spans.splice(at..=at + 1, std::iter::once(start..self.text.len()));
    }
}
