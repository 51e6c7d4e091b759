//! The lines of a file of any size, whatever program saved it.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decode::decode;
use super::plain::require;

/// The longest line, in bytes. A game of 10,000 turns takes under 1 MiB.
const MAX_LINE: usize = 4 << 20;

/// A line that goes on this far is not skipped but ends the reading, since it may never end.
const HOPELESS: usize = 64 << 20;

pub(crate) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    /// The last line ended in `\r`, which `\n` may follow.
    after_return: bool,
    pub(crate) number: usize,
    text: String,
    is_too_long: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(input: impl Read + 'a) -> Lines<'a> {
        // Line ends can be found in the bytes of any encoding but UTF-16, which is therefore converted first.
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let input = BufReader::with_capacity(1 << 16, Box::new(decoded) as Box<dyn Read>);
        Lines { input, bytes: Vec::new(), after_return: false, number: 0, text: String::new(), is_too_long: false }
    }

    /// Moves to the next line that is not blank, and tells whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, String> {
        while let Some(length) = self.read_line().map_err(|error| format!("cannot be read: {error}"))? {
            self.number += 1;
            self.is_too_long = length > MAX_LINE;
            self.text.clear();
            // Files joined end to end have byte-order marks inside, and DOS tools end a file with Ctrl-Z.
            self.text.push_str(decode(&self.bytes).trim_matches(['\u{feff}', '\u{1a}']));
            if self.is_too_long || !self.text.trim_start().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The current line, unless it is too long.
    pub(crate) fn text(&self) -> Result<&str, String> {
        require!(!self.is_too_long, "a line is longer than the limit of {} MiB", MAX_LINE >> 20);
        Ok(&self.text)
    }

    /// Reads up to `\n`, `\r\n` or `\r`, keeps as much as is allowed, and gives the whole length.
    fn read_line(&mut self) -> io::Result<Option<usize>> {
        if std::mem::take(&mut self.after_return) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        self.bytes.clear();
        let mut length = 0;
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok((length > 0).then_some(length));
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let part = end.unwrap_or(buffer.len());
            length += part;
            if length <= MAX_LINE {
                self.bytes.extend_from_slice(&buffer[..part]);
            } else if length > HOPELESS {
                return Err(io::Error::other(format!(
                    "line {} goes on for over {} MiB",
                    self.number + 1,
                    HOPELESS >> 20
                )));
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.input.consume(part + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(length));
            }
        }
    }
}
