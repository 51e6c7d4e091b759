//! The numbered records in which a table keeps its games.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::output::{Output, OutputError};
use crate::text::{Source, number};

/// What a kept record says of itself, in a comment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// What the command asked for. The same command goes on with the game.
    pub(crate) asked: String,
    pub(crate) agents: Vec<String>,
    pub(crate) seed: u64,
    /// Whether there was a hint, an undo, a look at the chances or a play by the clock.
    #[serde(rename = "helped")]
    pub(crate) is_helped: bool,
}

impl Label {
    const START: &str = "Table:";

    pub(crate) fn attach(&self, record: &str) -> String {
        format!("{record}# {} {}\n", Label::START, serde_json::json!(self))
    }

    pub(crate) fn of(record: &Source) -> Option<Label> {
        let comments = record.text.lines().filter_map(|line| line.trim().strip_prefix('#'));
        comments
            .filter_map(|comment| comment.trim().strip_prefix(Label::START))
            .find_map(|json| serde_json::from_str(json).ok())
    }
}

/// `game.record`, `game-2.record` and so on, named after the first.
pub(crate) struct Shelf {
    first: PathBuf,
    /// The file of the game at hand, and what it was last seen to hold.
    current: Option<(PathBuf, Vec<u8>)>,
    /// A lock on that file, which tells other tables that its game is being played.
    lock: Option<File>,
}

impl Shelf {
    pub(crate) fn new(first: PathBuf) -> Shelf {
        Shelf { first, current: None, lock: None }
    }

    fn folder(&self) -> &Path {
        self.first.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    fn path(&self, number: u64) -> PathBuf {
        if number == 1 {
            return self.first.clone();
        }
        let mut name = self.first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        self.first.with_file_name(name).with_added_extension(self.first.extension().unwrap_or_default())
    }

    /// Its records, from the first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let number_of = |path: PathBuf| {
            let suffix = path.file_stem()?.to_str().and_then(|stem| number(stem.rsplit_once('-')?.1));
            [Some(1), suffix].into_iter().flatten().find(|&number| self.path(number).file_name() == path.file_name())
        };
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let numbers: BTreeSet<u64> = entries.filter_map(|entry| number_of(entry.path())).collect();
        numbers.into_iter().map(|number| self.path(number)).collect()
    }

    /// The record that a command which asked for this wrote last, and that no table is playing.
    pub(crate) fn latest(&self, asked: &str) -> Option<(PathBuf, Source, Label)> {
        let mut paths = self.paths();
        paths.retain(|path| {
            File::open(path).is_ok_and(|file| !matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
        });
        paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        paths.into_iter().rev().find_map(|path| {
            let record = Source::read(&path).ok()?;
            let label = Label::of(&record).filter(|label| label.asked == asked)?;
            Some((path, record, label))
        })
    }

    /// Keeps the game at hand in a record that is there already.
    pub(crate) fn go_on_with(&mut self, path: PathBuf) {
        self.current = fs::read(&path).ok().map(|content| (path, content));
    }

    /// Leaves the record of the game at hand as it is, so that the next game gets another.
    pub(crate) fn put_away(&mut self) {
        (self.current, self.lock) = (None, None);
    }

    /// Writes the game at hand, and gives its file. One that someone else has changed meanwhile is left to them.
    pub(crate) fn keep(&mut self, record: &str) -> Result<&Path, OutputError> {
        let (path, content) = match self.current.take() {
            Some((path, content)) if fs::read(&path).is_ok_and(|now| now == content) => {
                self.current.insert((path, content))
            }
            _ => {
                let path = self.claim()?;
                self.current.insert((path, Vec::new()))
            }
        };
        if content != record.as_bytes() {
            self.lock = None;
            Output::create(path)?.finish(record)?;
            *content = record.into();
        }
        self.lock = File::open(&*path).ok().filter(|file| file.try_lock_shared().is_ok());
        Ok(path)
    }

    /// Makes the first file that is not there, which no other table can then take.
    fn claim(&self) -> Result<PathBuf, OutputError> {
        fs::create_dir_all(self.folder()).map_err(OutputError::at(self.folder()))?;
        let mut number = 1;
        loop {
            let path = self.path(number);
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                made => return made.map(|_| path.clone()).map_err(OutputError::at(&path)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_has_a_file_and_no_one_elses_is_replaced() {
        let root = tempfile::tempdir().unwrap();
        let read = |name: &str| fs::read_to_string(root.path().join(name)).unwrap();
        fs::write(root.path().join("a-1-2.record"), "theirs").unwrap();
        let mut shelf = Shelf::new(root.path().join("a-1.record"));
        shelf.keep("one").unwrap();
        let first = shelf.keep("one, going on").unwrap().to_owned();
        fs::write(&first, "edited").unwrap();
        shelf.keep("one, ended").unwrap();
        shelf.put_away();
        shelf.keep("two").unwrap();
        let texts = ["a-1-2.record", "a-1.record", "a-1-3.record", "a-1-4.record"].map(read);
        assert_eq!(texts, ["theirs", "edited", "one, ended", "two"]);
    }
}
