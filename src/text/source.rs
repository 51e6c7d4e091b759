//! Small text files, whatever editor saved them, and errors that point into them.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::decode::decode;
use super::excerpt::{Excerpt, is_markable};
use super::search::locate;

/// The largest scenario, rules, study or manifest file, in bytes.
const MAX_BYTES: u64 = 4 << 20;

/// What is wrong with a file, and where. It shows as `file:line: cause`, and then the line with the place marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceError {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
    excerpt: Option<Box<Excerpt>>,
}

impl SourceError {
    /// An error about a file as a whole.
    pub(crate) fn new(file: impl ToString, cause: impl ToString) -> SourceError {
        SourceError { file: file.to_string(), line: None, cause: cause.to_string(), excerpt: None }
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file.replace(char::is_control, "\u{fffd}"), self.cause)?;
        self.excerpt.iter().try_for_each(|excerpt| write!(f, "\n{excerpt}"))
    }
}

impl std::error::Error for SourceError {}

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
        Err(SourceError::new(name, cause))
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
        self.statements().map(|(line, bytes)| (line, &self.text[bytes]))
    }

    /// As [`Source::lines`], with where each stands in the text.
    fn statements(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
        let mut start = 0;
        let statement = move |line: &str| {
            let said = line.split('#').next().unwrap_or(line).trim_end_matches(is_blank);
            let bytes = start + said.len() - said.trim_start_matches(is_blank).len()..start + said.len();
            start += line.len();
            bytes
        };
        (1..).zip(self.text.split_inclusive('\n').map(statement)).filter(|(_, bytes)| !bytes.is_empty())
    }

    /// An error about a whole line, or about the file.
    pub(crate) fn error(&self, line: impl Into<Option<usize>>, cause: impl ToString) -> SourceError {
        match line.into() {
            Some(line) => self.error_at_word(line..=line, &[], cause),
            None => SourceError::new(&self.name, cause),
        }
    }

    /// An error about a statement that stands on these lines. It marks the last of `words`, each of which is sought
    /// after the one before, whatever its case, accents and spaces; or else the whole first line, if that is short.
    pub(crate) fn error_at_word(
        &self,
        lines: RangeInclusive<usize>,
        words: &[&str],
        cause: impl ToString,
    ) -> SourceError {
        let pieces = || self.statements().filter(|(line, _)| lines.contains(line)).map(|(_, bytes)| bytes);
        let whole = || pieces().next().filter(|bytes| is_markable(&self.text[bytes.clone()]));
        let excerpt = locate(&self.text, pieces(), words).or_else(whole).map(|place| Box::new(self.excerpt(place)));
        SourceError { line: Some(*lines.start()), excerpt, ..SourceError::new(&self.name, cause) }
    }

    /// An error about these bytes of the text.
    pub(crate) fn error_at(&self, place: Range<usize>, cause: impl ToString) -> SourceError {
        let place =
            self.text.floor_char_boundary(place.start)..self.text.ceil_char_boundary(place.end.max(place.start));
        let line = Some(self.line_at(place.start));
        SourceError { line, excerpt: Some(Box::new(self.excerpt(place))), ..SourceError::new(&self.name, cause) }
    }

    /// The line on which a place starts, with as much of the place as is on it.
    fn excerpt(&self, place: Range<usize>) -> Excerpt {
        let start = self.text[..place.start].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].split('\n').next().unwrap_or_default();
        Excerpt::new(self.line_at(start), line, place.start - start..line.len().min(place.end - start))
    }

    /// The number of the line that holds this byte of the text.
    fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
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

    fn shown(text: &str, lines: RangeInclusive<usize>, words: &[&str]) -> String {
        Source::from_bytes("f", text.as_bytes()).error_at_word(lines, words, "wrong").to_string()
    }

    #[test]
    fn the_word_is_marked_however_it_is_written() {
        let marked = |line: &str, marks: &str| format!("f:1: wrong\n  |\n1 | {line}\n  | {marks}");
        assert_eq!(
            shown("Game PARQUÉS # parques", 1..=1, &["parques"]),
            marked("Game PARQUÉS # parques", "     ^^^^^^^")
        );
        assert_eq!(shown("a=44 b = 4", 1..=1, &["4"]), marked("a=44 b = 4", "         ^"));
        assert_eq!(shown("1+2 1 + 2", 1..=1, &["1+2", "1+2"]), marked("1+2 1 + 2", "    ^^^^^"));
        assert_eq!(shown(" a b # c", 1..=1, &["c"]), marked(" a b # c", " ^^^"));
        assert_eq!(shown("a\nand b\nb", 1..=2, &["b"]), "f:1: wrong\n  |\n2 | and b\n  |     ^");
    }

    #[test]
    fn a_long_line_is_cut_around_the_place() {
        let filler = "é ".repeat(5000);
        let kept = "é ".repeat(25);
        let expected = format!("f:1: wrong\n  |\n1 | …{kept}x {}é…\n  | {}^", "é ".repeat(24), " ".repeat(51));
        assert_eq!(shown(&format!("{filler}x {filler}"), 1..=1, &["x"]), expected);
        assert_eq!(shown(&filler, 1..=1, &[]), "f:1: wrong");
    }

    #[test]
    fn any_place_can_be_shown_and_none_moves_a_terminal() {
        let source = Source::from_bytes("\u{1b}", "\té\u{b}\u{c}\u{85}\u{1b}[2J\u{202e}\n\n界e\u{301}".as_bytes());
        let offsets = || 0..source.text.len() + 2;
        for place in offsets().flat_map(|start| offsets().map(move |end| start..end)) {
            let text = source.error_at(place, "wrong").to_string();
            assert!(!text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'), "{text:?}");
        }
    }

    #[test]
    fn control_characters_do_not_get_through() {
        assert_eq!(Source::from_bytes("f", b"a\t\x1b[2J\x07\n").text, "a\t\u{fffd}[2J\u{fffd}\n");
    }
}
