//! The table's view of the outside world: a screen, a keyboard, the time and a place to save.

use std::io;
use std::path::Path;
use std::time::Duration;

/// The most bytes in a line of input.
pub(crate) const LONGEST_LINE: usize = 1000;

/// What came of waiting for a line.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Line(String),
    /// A line longer than [`LONGEST_LINE`].
    TooLong,
    /// Nothing yet. The wait may have been shorter than asked.
    Nothing,
    End,
}

pub(crate) trait Console {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    fn print(&mut self, text: &str) -> io::Result<()>;

    /// Asks for a line. Called again before one is heard, it changes the prompt, which keeps its width.
    fn prompt(&mut self, prompt: &str) -> io::Result<()>;

    /// Waits for a line, for at most this long if there is a limit.
    fn read_line(&mut self, limit: Option<Duration>) -> io::Result<Input>;

    /// Gives up on the line asked for, so that a late answer is not taken for the next one.
    fn cancel_prompt(&mut self) -> io::Result<()>;

    /// Gives people a moment to see what has happened.
    fn pause(&mut self);

    /// Whether the user wants the program to stop at once.
    fn interrupted(&self) -> bool;

    fn save(&mut self, path: &Path, record: &str) -> io::Result<()>;
}
