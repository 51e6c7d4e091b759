//! Reading a log line by line, in whichever format it turns out to have.

use std::io::Read;

use super::checker::Checker;
use super::columns::Column;
use super::csv::CsvLog;
use super::json::{self, Keys};
use super::ruleset::LogOptions;
use super::suggest::Suggestion;
use super::summary::{Problem, Summary};
use crate::text::{Lines, require};

/// How many lines of titles and notes may come before a header row.
const MAX_TITLES: usize = 50;

const NO_HEADER: &str = "is neither JSON Lines nor CSV with a header row that names the columns `game_id` and `action` \
    (--column gives yours)";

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

impl Syntax {
    /// What a line shows, after so many that could only be titles.
    fn of(line: &str, titles: usize, own: &[Column]) -> Result<Syntax, String> {
        require!(titles < MAX_TITLES, "{NO_HEADER}");
        let is_document = ["{", "["].contains(&line.trim()) || line.starts_with("[{");
        if let Some(csv) = CsvLog::find(line, own) {
            csv.require(own)?;
            Ok(Syntax::Csv(Box::new(csv)))
        } else if is_document {
            Err("is one JSON document, and a log has a whole object on each line: `jq -c` converts it".to_owned())
        } else if line.trim_start().starts_with('{') {
            Ok(Syntax::Json(Keys::new(own)))
        } else {
            Ok(Syntax::Unknown { titles: titles + 1 })
        }
    }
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
        if !self.lines.advance()? {
            return self.end();
        }
        let line = self.lines.number;
        match (&mut self.syntax, self.lines.text()) {
            (Syntax::Unknown { titles }, text) => {
                self.syntax = Syntax::of(text?, *titles, self.checker.columns())?;
                if let Syntax::Json(keys) = &mut self.syntax {
                    json::read(line, self.lines.text()?, keys, &mut self.checker)?;
                }
            }
            (_, Err(cause)) => self.checker.unreadable(line, None, cause),
            (Syntax::Csv(csv), Ok(_)) => csv.read(&mut self.lines, &mut self.checker)?,
            (Syntax::Json(keys), Ok(text)) => json::read(line, text, keys, &mut self.checker)?,
            (Syntax::Ended, Ok(_)) => {}
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), String> {
        let ended = self.checker.end();
        match std::mem::replace(&mut self.syntax, Syntax::Ended) {
            Syntax::Unknown { titles: 1.. } => Err(NO_HEADER.to_owned()),
            Syntax::Json(keys) => keys.finish().and(ended),
            _ => ended,
        }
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
