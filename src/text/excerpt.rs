//! A line of a file with a place marked, to show under an error.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// The most characters that are shown of the place, and on either side of it.
const MARKED: usize = 100;
const AROUND: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    line: usize,
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    /// The line of this number and text, with these bytes of it marked.
    pub(super) fn new(line: usize, text: &str, place: Range<usize>) -> Excerpt {
        let mut parts = [tail(&text[..place.start], AROUND), head(&text[place.clone()], MARKED), String::new()];
        if is_markable(&text[place.clone()]) {
            parts[2] = head(text[place.end..].trim_end(), AROUND);
        }
        let [before, marked, after] = parts.map(|part| part.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}"));
        Excerpt { line, marked: before.len()..before.len() + marked.len(), text: before + &marked + &after }
    }
}

/// Whether a text is short enough to be marked whole.
pub(super) fn is_markable(text: &str) -> bool {
    text.chars().nth(MARKED).is_none()
}

fn head(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn tail(text: &str, most: usize) -> String {
    let dropped = text.char_indices().nth_back(most);
    dropped.map_or_else(|| text.to_owned(), |(at, last)| format!("…{}", &text[at + last.len_utf8()..]))
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = AnnotationKind::Primary.span(self.marked.clone());
        let snippet = Snippet::source(&self.text).line_start(self.line).annotation(mark);
        // The line is already cut. This width leaves room for tabs and wide characters, so it is not cut again.
        let renderer = Renderer::plain().term_width(5 * (MARKED + 2 * AROUND));
        f.write_str(&renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]))
    }
}
