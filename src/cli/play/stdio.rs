//! The table's console on standard input and output.
//!
//! The terminal's modes are never changed and its own line editing is used, so there is nothing to put right however
//! the program ends.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::cli::guard::identity;
use crate::cli::interrupt::Watch;
use crate::cli::terminal::print;
use crate::output::Output;
use crate::play::{Console, Input, LONGEST_LINE};
use crate::text::decode;

/// The longest that a Ctrl-C goes unnoticed.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Stdio {
    began: Instant,
    pace: Duration,
    watch: Watch,
    /// Whether a person types at the screen that is written to, so that the terminal shows their lines itself.
    interactive: bool,
    /// Started by the first question, so that agents alone leave the input unread.
    lines: Option<Receiver<io::Result<Input>>>,
    /// The prompt that awaits an answer.
    open: Option<String>,
    /// Whether anything typed before the next prompt was meant for one that was withdrawn.
    stale: bool,
    /// The files that hold this game, which alone may be replaced.
    own: Vec<PathBuf>,
}

impl Stdio {
    /// `resumed` is the record that the game goes on from.
    pub(super) fn new(pace: Duration, resumed: Option<&Path>) -> Stdio {
        let on_screen = io::stdout().is_terminal();
        Stdio {
            began: Instant::now(),
            pace: if on_screen { pace } else { Duration::ZERO },
            watch: Watch::start(),
            interactive: on_screen && io::stdin().is_terminal(),
            lines: None,
            open: None,
            stale: false,
            own: resumed.and_then(identity).into_iter().collect(),
        }
    }

    pub(super) fn may_replace(&self, path: &Path) -> io::Result<()> {
        may_replace(path, &self.own)
    }

    /// Ends the line of an unanswered prompt.
    pub(super) fn close(&mut self) -> io::Result<()> {
        self.open.take().map_or(Ok(()), |_| print("\n"))
    }

    fn discard_typing(&mut self) {
        #[cfg(unix)]
        let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
        self.lines.iter().flat_map(Receiver::try_iter).for_each(drop);
    }
}

/// Refuses a file that holds anything, unless it is among a game's `own`.
pub(super) fn may_replace(path: &Path, own: &[PathBuf]) -> io::Result<()> {
    let is_taken = |file: PathBuf| file.metadata().is_ok_and(|file| file.len() > 0) && !own.contains(&file);
    if identity(path).is_some_and(is_taken) {
        let advice = "choose another name, or remove it";
        return Err(io::Error::other(format!("{} exists and is not this game: {advice}", path.display())));
    }
    Ok(())
}

impl Console for Stdio {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.close().and_then(|()| print(text))
    }

    fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        if std::mem::take(&mut self.stale) {
            self.discard_typing();
        }
        match self.open.replace(prompt.to_owned()) {
            None => print(prompt),
            // Saving and restoring the cursor leaves a half-typed line as it is.
            Some(shown) if shown != prompt && self.interactive => print(&format!("\x1b7\r{prompt}\x1b8")),
            Some(_) => Ok(()),
        }
    }

    fn read_line(&mut self, limit: Option<Duration>) -> io::Result<Input> {
        let input = match self
            .lines
            .get_or_insert_with(read_lines)
            .recv_timeout(limit.unwrap_or(POLL_INTERVAL).min(POLL_INTERVAL))
        {
            Ok(input) => input?,
            Err(RecvTimeoutError::Timeout) => return Ok(Input::Nothing),
            Err(RecvTimeoutError::Disconnected) => return Ok(Input::End),
        };
        match &input {
            _ if self.interactive => self.open = None,
            Input::Line(line) => {
                print(&line.replace(char::is_control, " "))?;
                self.close()?;
            }
            // What follows in a file or a pipe may have no line break at all.
            _ => {
                self.close()?;
                return Err(io::Error::other(format!("a line of input is longer than {LONGEST_LINE} bytes")));
            }
        }
        Ok(input)
    }

    fn cancel_prompt(&mut self) -> io::Result<()> {
        self.stale = self.interactive;
        self.close()
    }

    fn pause(&mut self) {
        let until = self.now() + self.pace;
        while let Some(left) = until.checked_sub(self.now()).filter(|left| !left.is_zero() && !self.interrupted()) {
            std::thread::sleep(left.min(POLL_INTERVAL));
        }
    }

    fn interrupted(&self) -> bool {
        self.watch.interrupted()
    }

    fn save(&mut self, path: &Path, record: &str) -> io::Result<()> {
        self.may_replace(path)?;
        Output::create(path).and_then(|file| file.finish(record)).map_err(io::Error::other)?;
        self.own.extend(identity(path).filter(|file| !self.own.contains(file)));
        Ok(())
    }
}

/// Reads standard input on a thread of its own, since a read cannot be given a time limit on every system.
fn read_lines() -> Receiver<io::Result<Input>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::spawn(move || -> Option<()> {
        let mut input = io::stdin().lock();
        loop {
            let mut line = Vec::new();
            match input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line) {
                Ok(0) => return None,
                Ok(length) if length > LONGEST_LINE && !line.ends_with(b"\n") => {
                    sender.send(Ok(Input::TooLong)).ok()?;
                    input.skip_until(b'\n').ok()?;
                }
                Ok(_) => sender.send(Ok(Input::Line(decode(&line).trim_end().to_owned()))).ok()?,
                Err(error) => return sender.send(Err(error)).ok(),
            }
        }
    });
    receiver
}
