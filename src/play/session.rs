//! The course of a game at the terminal: what is announced, and what is saved.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::shelf::{Label, Shelf};
use super::table::{Due, Table};
use crate::language::Language;
use crate::output::is_stream;
use crate::text::{counted, shell_word};

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// The game is over, or agents alone have reached its turn limit.
    Finished,
    /// Someone quit, or the input ended.
    Left,
    /// The bot in this seat failed. Nothing has been said of it yet.
    Forfeited(usize),
    Interrupted,
}

pub(crate) struct Session<'a> {
    pub(crate) table: Box<dyn Table + 'a>,
    /// A person's time for each decision, at a timed table.
    pub(crate) clock: Option<Duration>,
    /// The file in which the game is kept up to date, or else the shelf.
    pub(crate) record: Option<PathBuf>,
    pub(crate) shelf: Option<Shelf>,
    pub(crate) label: Option<Label>,
    pub(crate) coloured: bool,
}

impl Session<'_> {
    /// Plays until the game ends or the players leave, and then saves it if it has a file.
    pub(crate) fn run(&mut self, console: &mut dyn Console) -> io::Result<Exit> {
        let exit = self.introduce(console).and_then(|()| self.play_on(console));
        let saved = self.record.as_ref().map_or(Ok(()), |path| self.save(console, path));
        let shelved = self.shelve()?.map_or(Ok(()), |path| {
            let advice = if self.table.is_over() { "" } else { " The same command goes on with it." };
            console.print(&format!("Kept in {}.{advice}\n", path.display()))
        });
        saved.and(shelved).and(exit)
    }

    fn introduce(&self, console: &mut dyn Console) -> io::Result<()> {
        let table = &self.table;
        let seats =
            table.colours().into_iter().enumerate().map(|(seat, colour)| format!("{colour}: {}", table.holder(seat)));
        let seats = seats.collect::<Vec<_>>().join(", ");
        console.print(&format!("{}, {}, seed {}\n{seats}\n", table.about().title, table.settings(), table.seed()))?;
        if !table.has_people() {
            return Ok(());
        }
        if let Some(allowance) = self.clock {
            console.print(&format!("The clock allows {} for each roll.\n", counted(allowance.as_secs(), "second")))?;
        }
        console.print("Type an action or its number, or hint, undo, board, save, help or quit.\n")
    }

    fn play_on(&mut self, console: &mut dyn Console) -> io::Result<Exit> {
        while !console.interrupted() {
            match self.table.due() {
                Due::Nothing => return self.conclude(console),
                Due::Person(seat) => {
                    self.keep_record(console)?;
                    if let Some(exit) = self.ask(console, seat)? {
                        return Ok(exit);
                    }
                }
                due => {
                    let action = match self.table.automatic() {
                        Ok(action) => action,
                        Err(_) if console.interrupted() => break,
                        Err(seat) => return Ok(Exit::Forfeited(seat)),
                    };
                    if self.play(console, &action)? && !self.table.has_people() {
                        console.print(&format!("\n{}\n", self.board()))?;
                    }
                    if due == Due::Play {
                        console.pause();
                    }
                }
            }
        }
        Ok(Exit::Interrupted)
    }

    /// Plays and announces an action, and says whether it ended a turn.
    pub(super) fn play(&mut self, console: &mut dyn Console, action: &str) -> io::Result<bool> {
        let ends_turn = self.table.play(action);
        console.print(&(self.table.captions(1, Language::English).concat() + "\n"))?;
        Ok(ends_turn)
    }

    /// Notes that the people did not play the game all by themselves.
    pub(super) fn note_help(&mut self) {
        self.label.iter_mut().for_each(|label| label.is_helped = true);
    }

    fn conclude(&self, console: &mut dyn Console) -> io::Result<Exit> {
        // Agents alone have just had the board drawn, if they played at all.
        if self.table.has_people() || self.table.turns() == 0 {
            console.print(&format!("\n{}\n", self.board()))?;
        }
        console.print(&format!("Result: {}.\n", self.table.result(Language::English)))?;
        Ok(Exit::Finished)
    }

    pub(super) fn board(&self) -> String {
        self.table.sketch().text(self.coloured)
    }

    /// Saves without a word, so that nothing is lost if the program is killed while it waits.
    fn keep_record(&mut self, console: &mut dyn Console) -> io::Result<()> {
        self.shelve()?;
        let file = self.record.as_ref().filter(|path| !is_stream(path));
        file.map_or(Ok(()), |path| console.save(path, &self.script()))
    }

    fn shelve(&mut self) -> io::Result<Option<PathBuf>> {
        let Some(script) = self.shelf.is_some().then(|| self.script()) else { return Ok(None) };
        self.shelf.as_mut().map(|shelf| shelf.keep(&script).map(Path::to_owned)).transpose().map_err(io::Error::other)
    }

    pub(super) fn save(&self, console: &mut dyn Console, path: &Path) -> io::Result<()> {
        console.save(path, &self.script())?;
        let name = shell_word(&path.to_string_lossy());
        if self.table.is_over() {
            console.print(&format!("Saved. To watch it: fairboard replay {name} --html game.html\n"))
        } else {
            console.print(&format!("Saved. To resume: fairboard play {name} {}\n", self.table.flags()))
        }
    }

    fn script(&self) -> String {
        let script = self.table.script();
        self.label.as_ref().map_or(script.clone(), |label| label.attach(&script))
    }
}
