//! Game logs from servers, as JSON Lines or CSV: `docs/logs.md` is the manual.

mod dice;
mod json;
mod ledger;
mod lines;
mod players;
mod replay;
mod rows;
mod spelling;
mod suggest;
mod write;

use std::io::Read;
use std::path::Path;

pub(crate) use dice::{Aspect, Audit, LEVEL, Measure};
pub(crate) use ledger::{Counts, Problem, Venue};
pub(crate) use replay::Rulebook;
pub(crate) use suggest::Suggestion;
pub(crate) use write::Format;

use ledger::Ledger;
use lines::Lines;
use rows::Columns;

/// The version of both formats.
const FORMAT: u32 = 1;

/// What a log's name ends in.
pub(crate) const EXTENSIONS: [&str; 4] = ["jsonl", "ndjson", "csv", "tsv"];

/// How many lines of titles and notes may come before a header row.
const MAX_TITLES: usize = 50;

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// What is known once a log has been read to its end.
#[derive(Debug)]
pub(crate) struct Summary {
    pub(crate) counts: Counts,
    pub(crate) suggestion: Option<Suggestion>,
    /// `None` if no dice were rolled.
    pub(crate) dice: Option<Audit>,
}

/// A log being checked. As an iterator it gives each problem as soon as it is found, and keeps none.
pub(crate) struct Log<'a> {
    lines: Lines<'a>,
    layout: Layout,
    ledger: Ledger<'a>,
}

/// The format is told from the content, so that a log can come through a pipe.
enum Layout {
    Unknown { titles: usize },
    Json,
    Csv(Box<Columns>),
    Ended,
}

impl<'a> Log<'a> {
    pub(crate) fn new(input: impl Read + 'a, venue: &'a Venue<'a>) -> Log<'a> {
        Log { lines: Lines::new(input), layout: Layout::Unknown { titles: 0 }, ledger: Ledger::new(venue) }
    }

    pub(crate) fn summary(self) -> Summary {
        self.ledger.summary()
    }

    /// Reads a line. An error ends the log.
    fn step(&mut self) -> Result<(), String> {
        let no_header = "is neither JSON Lines nor CSV with a header row that names the columns `game_id` and `action`";
        match (self.lines.advance().map_err(|error| format!("cannot be read: {error}"))?, &mut self.layout) {
            (None, Layout::Unknown { titles: 1.. }) | (_, Layout::Unknown { titles: MAX_TITLES }) => {
                return Err(no_header.to_owned());
            }
            (None, _) => {
                self.layout = Layout::Ended;
                return self.ledger.end();
            }
            (Some(Err(cause)), Layout::Unknown { .. }) => return Err(cause),
            (Some(Err(cause)), _) => self.ledger.unreadable(self.lines.number, None, cause),
            (Some(Ok(())), Layout::Unknown { titles }) => {
                if let Some(columns) = Columns::find(&self.lines.text) {
                    self.layout = Layout::Csv(Box::new(columns));
                } else if ["{", "["].contains(&self.lines.text.trim()) || self.lines.text.starts_with("[{") {
                    return Err("is one JSON document, and a log has a whole object on each line: `jq -c` converts it"
                        .to_owned());
                } else if self.lines.text.trim_start().starts_with('{') {
                    self.layout = Layout::Json;
                    json::read(&self.lines, &mut self.ledger)?;
                } else {
                    *titles += 1;
                }
            }
            (Some(Ok(())), Layout::Csv(columns)) => columns.read(&mut self.lines, &mut self.ledger)?,
            (Some(Ok(())), _) => json::read(&self.lines, &mut self.ledger)?,
        }
        Ok(())
    }
}

impl Iterator for Log<'_> {
    type Item = Problem;

    fn next(&mut self) -> Option<Problem> {
        while self.ledger.problems.is_empty() && !matches!(self.layout, Layout::Ended) {
            if let Err(cause) = self.step() {
                self.layout = Layout::Ended;
                self.ledger.unreadable(None, None, cause);
            }
        }
        self.ledger.problems.pop_front()
    }
}
