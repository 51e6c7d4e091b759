//! What can go wrong in a scenario.

use std::fmt;

use crate::game::NotationError;
use crate::text::{SourceError, quote};

/// Why a scenario did not pass.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// The file does not make sense, so it says nothing about the rules.
    Malformed(SourceError),
    /// The rules are not as the file says.
    Failed(Box<Failure>),
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) place: SourceError,
    pub(crate) board: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    /// The clauses concerned, each with its text.
    pub(crate) clauses: Vec<(&'static str, &'static str)>,
}

impl From<SourceError> for Fault {
    fn from(error: SourceError) -> Fault {
        Fault::Malformed(error)
    }
}

impl Fault {
    pub(crate) fn place(&self) -> &SourceError {
        match self {
            Fault::Malformed(place) => place,
            Fault::Failed(failure) => &failure.place,
        }
    }

    /// The names of the clauses concerned.
    pub(crate) fn clauses(&self) -> Vec<&'static str> {
        match self {
            Fault::Malformed(_) => Vec::new(),
            Fault::Failed(failure) => failure.clauses.iter().map(|&(name, _)| name).collect(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.place())?;
        if let Fault::Failed(failure) = self {
            failure.board.lines().try_for_each(|line| write!(f, "\n    {line}"))?;
            write!(f, "\n  expected: {}\n    actual: {}", failure.expected, failure.actual)?;
            failure
                .clauses
                .iter()
                .try_for_each(|(name, text)| write!(f, "\n  clause `{name}`: {}", text.replace("**", "")))?;
        }
        Ok(())
    }
}

/// What went wrong in one directive, before it is given its place in the file.
pub(super) struct StepError {
    pub(super) what: String,
    pub(super) malformed: bool,
    pub(super) expected: String,
    pub(super) actual: String,
    pub(super) clauses: Vec<&'static str>,
    /// The word to mark, after any that lead up to it. Without any, the whole line is marked.
    pub(super) words: Box<[String]>,
}

impl From<String> for StepError {
    fn from(cause: String) -> StepError {
        StepError::malformed(cause)
    }
}

impl StepError {
    pub(super) fn new(what: String, expected: String, actual: String, clauses: Vec<&'static str>) -> StepError {
        StepError { what, malformed: false, expected, actual, clauses, words: Box::default() }
    }

    pub(super) fn malformed(cause: impl ToString) -> StepError {
        StepError { malformed: true, ..StepError::new(cause.to_string(), String::new(), String::new(), Vec::new()) }
    }

    /// A word that is not the kind of thing that belongs there.
    pub(super) fn is_not(word: &str, kind: &str) -> StepError {
        StepError::malformed(format!("{} is not {kind}", quote(word))).at(word)
    }

    /// A position that cannot be read. Its error quotes the field, if it is about one, and then what is wrong there.
    pub(super) fn bad_position(error: NotationError) -> StepError {
        let cause = error.to_string();
        let quoted = cause.split('`').skip(1).step_by(2).take(if cause.starts_with("in `") { 2 } else { 1 });
        StepError { words: quoted.map(str::to_owned).collect(), ..StepError::malformed(&cause) }
    }

    /// Marks this word, or else has the word already marked sought after it.
    pub(super) fn at(self, word: &str) -> StepError {
        StepError { words: [word.to_owned()].into_iter().chain(self.words).collect(), ..self }
    }

    pub(super) fn disagreement(how: String) -> StepError {
        StepError::new("fairboard's two engines disagree".to_owned(), "agreement".to_owned(), how, Vec::new())
    }
}
