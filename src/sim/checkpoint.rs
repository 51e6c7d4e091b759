//! The one way to resume: work that is not finished is kept as a sealed file, and goes on only as the same work.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::error::SimError;
use super::stamp::Stamp;
use crate::output::{Output, OutputError};
use crate::text::{Source, SourceError};

/// A study has a histogram for each run, so its file may be larger than those that people write.
const MAX_BYTES: u64 = 16 << 30;

const RESTART_HINT: &str = "Resume it by its own command, or add --restart to discard it";

/// What was asked for, with what has been played of it.
pub(crate) trait Resumable: Serialize + Sized {
    /// `run`, `tournament` or `study`.
    const KIND: &str;

    /// Reads a sealed file of any release, and refuses totals that could not have come from play.
    fn read(source: &Source) -> Result<Self, SourceError>;

    /// The first thing that earlier work has and this does not ask for, however far either has got.
    fn difference(&self, earlier: &Self) -> Option<String>;

    fn played(&self) -> u64;

    fn load(path: &Path) -> Result<Self, SourceError> {
        Self::read(&Source::read_up_to(path, MAX_BYTES)?)
    }
}

/// The first of another's settings that is not one's own, as `theirs, not ours`.
pub(crate) fn first_difference(own: Vec<String>, other: Vec<String>) -> Option<String> {
    let (own, other) = own.into_iter().zip(other).find(|(own, other)| own != other)?;
    Some(format!("{other}, not {own}"))
}

/// The file in which unfinished work is kept.
pub(crate) struct Checkpoint(PathBuf);

impl Checkpoint {
    pub(crate) fn at(path: PathBuf) -> Checkpoint {
        Checkpoint(path)
    }

    /// That of the work which ends in this output.
    pub(crate) fn beside(output: &Path) -> Checkpoint {
        Checkpoint(output.with_added_extension("partial.json"))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// The work that is kept there, if any.
    pub(crate) fn unfinished<T: Resumable>(&self) -> Result<Option<T>, SimError> {
        if !self.0.is_file() {
            return Ok(None);
        }
        T::load(&self.0).map(Some).map_err(|error| SimError::File(format!("{error}\n{RESTART_HINT}")))
    }

    /// Gives back the unfinished work, if it is what is wanted now.
    pub(crate) fn resume<T: Resumable>(&self, wanted: &T, unfinished: T) -> Result<T, SimError> {
        let Some(difference) = wanted.difference(&unfinished) else { return Ok(unfinished) };
        let (path, kind) = (self.0.display(), T::KIND);
        Err(SimError::File(format!("{path} holds an unfinished {kind} that has {difference}. {RESTART_HINT}")))
    }

    pub(crate) fn save(&self, work: &impl Resumable) -> Result<(), OutputError> {
        Output::create(&self.0)?.finish(Stamp::seal(work))
    }

    pub(crate) fn remove(&self) -> Result<(), OutputError> {
        if self.0.exists() { std::fs::remove_file(&self.0).map_err(OutputError::at(&self.0)) } else { Ok(()) }
    }
}
