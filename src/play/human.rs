//! Asking a person for one decision, against the clock if there is one.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use super::clock::{Clock, TimeLeft};
use super::console::{Console, Input, LONGEST_LINE};
use super::request::{self, HELP, Request};
use super::session::{Exit, Session};
use crate::language::Language;

/// The columns that a list of actions may fill.
const WIDTH: usize = 79;

impl Session<'_> {
    /// Talks with the person in `seat` until the game has moved on or back, or else says why the session ends.
    pub(super) fn ask(&mut self, console: &mut dyn Console, seat: usize) -> io::Result<Option<Exit>> {
        let menu = self.menu();
        console.print(&format!("\n{}{}", self.board(), list(&menu)))?;
        // One clock runs through hints and refusals: only a new decision gets new time.
        let clock = self.clock.map(|allowance| Clock::start(console.now(), allowance));
        while !console.interrupted() {
            let name = &self.table.colours()[seat];
            let (prompt, wait) = match clock.as_ref().map(|clock| clock.read(console.now())) {
                None => (format!("{name}> "), None),
                Some(None) => return self.time_out(console).map(|()| None),
                Some(Some(TimeLeft { countdown: None, steady_for })) => (format!("[ .. ] {name}> "), Some(steady_for)),
                Some(Some(TimeLeft { countdown: Some(seconds), steady_for })) => {
                    (format!("[{seconds:>2} s] {name}> "), Some(steady_for))
                }
            };
            console.prompt(&prompt)?;
            match console.read_line(wait)? {
                Input::Nothing => {}
                Input::End => return Ok(Some(Exit::Left)),
                Input::TooLong => console.print(&format!("A line may have at most {LONGEST_LINE} bytes.\n"))?,
                Input::Line(line) => {
                    if let Break(exit) = self.answer(console, &menu, &line)? {
                        return Ok(exit);
                    }
                }
            }
        }
        Ok(Some(Exit::Interrupted))
    }

    /// Does what a line asks. It breaks if the decision is no longer at hand.
    fn answer(
        &mut self,
        console: &mut dyn Console,
        menu: &[String],
        line: &str,
    ) -> io::Result<ControlFlow<Option<Exit>>> {
        let reply = match request::read(&*self.table, menu, line) {
            Err(reply) => reply + "\n",
            Ok(Request::Play(action)) => return self.play(console, &action).map(|_| Break(None)),
            Ok(Request::Illegal(action)) => request::explain(&*self.table, &action) + "\n",
            Ok(Request::Quit) => return Ok(Break(Some(Exit::Left))),
            Ok(Request::Nothing) => String::new(),
            Ok(Request::Help) => HELP.to_owned(),
            Ok(Request::Board) => format!("{}\n\n{}{}", self.table.position(), self.board(), list(menu)),
            Ok(Request::Hint(agent)) => match self.table.hint(&agent) {
                Ok(action) => {
                    self.note_help();
                    format!("Hint: {action}, which {}.\n", self.table.tell(&action, Language::English))
                }
                Err(error) => format!("No hint: {error}\n"),
            },
            Ok(Request::Undo) => match self.table.undo() {
                Some(action) => {
                    self.note_help();
                    return console.print(&format!("{action} is taken back.\n")).map(|()| Break(None));
                }
                None => "There is nothing to take back.\n".to_owned(),
            },
            Ok(Request::Save(path)) => match path.as_ref().or(self.record.as_ref()) {
                // A mistyped path must not end the game that it was meant to keep.
                Some(path) => {
                    self.save(console, path).map_or_else(|error| format!("Not saved: {error}.\n"), |()| String::new())
                }
                None => "Name a file, like `save game.record`.\n".to_owned(),
            },
        };
        console.print(&reply).map(Continue)
    }

    fn time_out(&mut self, console: &mut dyn Console) -> io::Result<()> {
        console.cancel_prompt()?;
        console.print("Time is up, so the game plays (clause `clock`).\n")?;
        let action = self.table.timeout().ok_or_else(|| io::Error::other("this game has no clock"))?;
        self.note_help();
        self.play(console, &action)?;
        console.pause();
        Ok(())
    }

    /// The legal actions, in the order of their notation.
    fn menu(&self) -> Vec<String> {
        let mut menu = self.table.legal();
        menu.sort_by_cached_key(|word| {
            // Slides follow moves, and square 9 comes before square 10, which comes before any that has a letter.
            let digits = word.bytes().take_while(u8::is_ascii_digit).count();
            (word.contains('~'), digits == 0, digits, word.clone())
        });
        menu
    }
}

fn list(menu: &[String]) -> String {
    let entries: Vec<String> = (1..).zip(menu).map(|(number, action)| format!("{number:>3}) {action}")).collect();
    let width = entries.iter().map(String::len).max().unwrap_or(0) + 1;
    let line = |entries: &[String]| entries.iter().map(|entry| format!("{entry:<width$}")).collect::<String>();
    entries.chunks((WIDTH / width).max(1)).map(|entries| line(entries).trim_end().to_owned() + "\n").collect()
}
