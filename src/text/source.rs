//! Small text files, whatever editor saved them, and errors that point into them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};

/// The largest scenario, rules, study or manifest file, in bytes.
const MAX_BYTES: u64 = 4 << 20;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub(crate) struct SourceError {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

/// A file's name and its text, with `\n` line endings.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Source, SourceError> {
        Source::read_up_to(path, MAX_BYTES)
    }

    pub(crate) fn read_up_to(path: &Path, most: u64) -> Result<Source, SourceError> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let cause = match File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)) {
            Err(error) => format!("cannot be read: {error}"),
            Ok(length) if length as u64 > most => format!("is larger than the limit of {} MiB", most >> 20),
            Ok(_) => return Ok(Source::from_bytes(name, &bytes)),
        };
        Err(SourceError { file: name, line: None, cause })
    }

    pub(crate) fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Source {
        let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        // DOS tools end a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}');
        // Messages repeat what a file says, and a terminal would obey its control characters.
        Source { name: name.into(), text: text.replace(|c: char| c.is_control() && !c.is_whitespace(), "\u{fffd}") }
    }

    /// The lines that say something, with their numbers and without their `#` comments.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.text.lines().map(|line| line.split('#').next().unwrap_or(line));
        let lines = lines.map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        (1..).zip(lines).filter(|(_, line)| !line.is_empty())
    }

    pub(crate) fn error(&self, line: impl Into<Option<usize>>, cause: impl ToString) -> SourceError {
        SourceError { file: self.name.clone(), line: line.into(), cause: cause.to_string() }
    }

    /// The number of the line that holds this byte of the text.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

/// Text from UTF-8, from UTF-16 with a byte-order mark, or failing those from Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> String {
    match (Encoding::for_bom(bytes), std::str::from_utf8(bytes)) {
        (Some((encoding, _)), _) => encoding.decode(bytes).0.into_owned(),
        (None, Ok(text)) => text.to_owned(),
        (None, Err(_)) => WINDOWS_1252.decode(bytes).0.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_editor_gives_the_same_lines() {
        let utf16: Vec<u8> = "\u{feff}Parqués # é\r\n\r\n b ".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved: [&[u8]; 4] =
            ["Parqués\n\nb".as_bytes(), "\u{feff}Parqués \r\r b".as_bytes(), b"Parqu\xe9s\r\n#\r\nb\r\n\x1a", &utf16];
        for bytes in saved {
            assert_eq!(Source::from_bytes("f", bytes).lines().collect::<Vec<_>>(), [(1, "Parqués"), (3, "b")]);
        }
    }

    #[test]
    fn control_characters_do_not_get_through() {
        assert_eq!(Source::from_bytes("f", b"a\t\x1b[2J\x07\n").text, "a\t\u{fffd}[2J\u{fffd}\n");
    }
}
