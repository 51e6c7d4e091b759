//! The numbered records in which a table keeps its games.

use std::fs::{self, File};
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
}

impl Shelf {
    pub(crate) fn new(first: PathBuf) -> Shelf {
        Shelf { first, current: None }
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

    /// The numbers that are taken, from the lowest.
    fn numbers(&self) -> Vec<u64> {
        let number_of = |path: PathBuf| {
            let suffix = path.file_stem()?.to_str().and_then(|stem| number(stem.rsplit_once('-')?.1));
            [Some(1), suffix].into_iter().flatten().find(|&number| self.path(number).file_name() == path.file_name())
        };
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let mut numbers: Vec<u64> = entries.filter_map(|entry| number_of(entry.path())).collect();
        numbers.sort_unstable();
        numbers
    }

    /// Its records, from the first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.numbers().into_iter().map(|number| self.path(number)).collect()
    }

    /// The last record of a command that asked for this.
    pub(crate) fn latest(&self, asked: &str) -> Option<(PathBuf, Source, Label)> {
        self.paths().into_iter().rev().find_map(|path| {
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
        self.current = None;
    }

    /// Writes the game at hand, and gives its file. One that someone else has changed meanwhile is left to them.
    pub(crate) fn keep(&mut self, record: &str) -> Result<&Path, OutputError> {
        let path = match self.current.take() {
            Some((path, content)) if fs::read(&path).is_ok_and(|now| now == content) => path,
            _ => self.claim()?,
        };
        Output::create(&path)?.finish(record)?;
        Ok(&self.current.insert((path, record.into())).0)
    }

    /// Makes the next file, which no other table can then take.
    pub(crate) fn claim(&self) -> Result<PathBuf, OutputError> {
        fs::create_dir_all(self.folder()).map_err(OutputError::at(self.folder()))?;
        let mut number = self.numbers().pop().unwrap_or(0);
        loop {
            number = number.wrapping_add(1);
            let path = self.path(number);
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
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
        fs::write(root.path().join("a-1-9.record"), "theirs").unwrap();
        let mut shelf = Shelf::new(root.path().join("a-1.record"));
        shelf.keep("one").unwrap();
        let second = shelf.keep("one, going on").unwrap().to_owned();
        fs::write(&second, "edited").unwrap();
        shelf.keep("one, ended").unwrap();
        shelf.put_away();
        shelf.keep("two").unwrap();
        let texts = ["a-1-9.record", "a-1-10.record", "a-1-11.record", "a-1-12.record"].map(read);
        assert_eq!(texts, ["theirs", "edited", "one, ended", "two"]);
    }
}
