//! Reading a log line by line, in whichever format it turns out to have.

use std::io::Read;

use super::checker::Checker;
use super::csv::CsvLog;
use super::json::{self, Keys};
use super::ruleset::LogOptions;
use super::suggest::Suggestion;
use super::summary::{Problem, Summary};
use crate::text::Lines;

/// How many lines of titles and notes may come before a header row.
const MAX_TITLES: usize = 50;

/// A log being checked. As an iterator it gives each problem as soon as it is found, and keeps none.
pub(crate) struct Log<'a> {
    lines: Lines<'a>,
    syntax: Syntax,
    checker: Checker<'a>,
}

/// The format is told from the content, so that a log can come through a pipe.
enum Syntax {
    Unknown { titles: usize },
    Json(Keys),
    Csv(Box<CsvLog>),
    Ended,
}

impl<'a> Log<'a> {
    pub(crate) fn new(input: impl Read + 'a, options: &'a LogOptions<'a>) -> Log<'a> {
        Log { lines: Lines::new(input), syntax: Syntax::Unknown { titles: 0 }, checker: Checker::new(options) }
    }

    /// The options that would explain what has been read so far, if any.
    pub(crate) fn suggestion(&self) -> Option<Suggestion> {
        self.checker.suggestion()
    }

    pub(crate) fn summary(self) -> Summary {
        self.checker.summary()
    }

    /// Reads a line. An error ends the log.
    fn step(&mut self) -> Result<(), String> {
        let no_header = "is neither JSON Lines nor CSV with a header row that names the columns `game_id` and `action` \
            (--column gives yours)";
        match (self.lines.advance().map_err(|error| format!("cannot be read: {error}"))?, &mut self.syntax) {
            (None, Syntax::Unknown { titles: 1.. }) | (_, Syntax::Unknown { titles: MAX_TITLES }) => {
                return Err(no_header.to_owned());
            }
            (None, syntax) => {
                let ended = self.checker.end();
                if let Syntax::Json(keys) = std::mem::replace(syntax, Syntax::Ended) {
                    keys.finish()?;
                }
                return ended;
            }
            (Some(Err(cause)), Syntax::Unknown { .. }) => return Err(cause),
            (Some(Err(cause)), _) => self.checker.unreadable(self.lines.number, None, cause),
            (Some(Ok(())), Syntax::Unknown { titles }) => {
                if let Some(columns) = CsvLog::find(&self.lines.text, self.checker.columns()) {
                    columns.require(self.checker.columns())?;
                    self.syntax = Syntax::Csv(Box::new(columns));
                } else if ["{", "["].contains(&self.lines.text.trim()) || self.lines.text.starts_with("[{") {
                    return Err("is one JSON document, and a log has a whole object on each line: `jq -c` converts it"
                        .to_owned());
                } else if self.lines.text.trim_start().starts_with('{') {
                    let mut keys = Keys::new(self.checker.columns());
                    json::read(&self.lines, &mut keys, &mut self.checker)?;
                    self.syntax = Syntax::Json(keys);
                } else {
                    *titles += 1;
                }
            }
            (Some(Ok(())), Syntax::Csv(columns)) => columns.read(&mut self.lines, &mut self.checker)?,
            (Some(Ok(())), Syntax::Json(keys)) => json::read(&self.lines, keys, &mut self.checker)?,
            (Some(Ok(())), Syntax::Ended) => {}
        }
        Ok(())
    }
}

impl Iterator for Log<'_> {
    type Item = Problem;

    fn next(&mut self) -> Option<Problem> {
        while self.checker.problems.is_empty() && !matches!(self.syntax, Syntax::Ended) {
            if let Err(cause) = self.step() {
                self.syntax = Syntax::Ended;
                self.checker.unreadable(None, None, cause);
            }
        }
        self.checker.problems.pop_front()
    }
}
