//! A line of a report: text with some emphasis, before it is Markdown, HTML or plain.

use fluent_bundle::FluentValue;

use crate::language::Language;
use crate::text::capitalised;

#[derive(Clone, Default)]
pub(crate) struct Line(pub(crate) Vec<Span>);

#[derive(Clone)]
pub(crate) enum Span {
    Text(String),
    Strong(String),
    /// An interval, or another aside to a figure.
    Aside(String),
    /// The class that styles a badge, and its words.
    Badge(&'static str, String),
    /// A label and a relative path of our own making.
    Link(String, String),
}

/// A message as a [`Line`]. It is `say!`, but that a value may be a line too, which keeps its emphasis.
macro_rules! phrase {
    ($language:expr, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::report::line::Line::of_message($language, $id, vec![$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use phrase;

/// What a message is given for one of its places.
pub(crate) enum Part<'a> {
    Line(Line),
    Value(FluentValue<'a>),
}

/// Stands on both sides of the number of a line, while a message is put together. No text is let keep one.
const STAND_IN: char = '\u{fffc}';

impl Line {
    pub(crate) fn of_message(language: Language, id: &str, parts: Vec<(&'static str, Part<'_>)>) -> Line {
        let mut lines = Vec::new();
        let mut value = |part| match part {
            Part::Value(FluentValue::String(text)) => text.replace(STAND_IN, "").into(),
            Part::Value(value) => value,
            Part::Line(line) => {
                lines.push(line);
                format!("{STAND_IN}{}{STAND_IN}", lines.len() - 1).into()
            }
        };
        let text = language.message(id, parts.into_iter().map(|(name, part)| (name, value(part))).collect());
        let piece = |(index, piece): (usize, &str)| match piece.parse::<usize>() {
            Ok(line) if index % 2 == 1 => lines[line].clone(),
            _ => piece.into(),
        };
        Line::joined(text.split(STAND_IN).enumerate().filter(|(_, piece)| !piece.is_empty()).map(piece), "")
    }

    pub(crate) fn strong(text: impl Into<String>) -> Line {
        Line(vec![Span::Strong(text.into())])
    }

    pub(crate) fn joined(lines: impl IntoIterator<Item = Line>, between: &str) -> Line {
        let mut spans = Vec::new();
        for line in lines {
            if !spans.is_empty() && !between.is_empty() {
                spans.push(Span::Text(between.to_owned()));
            }
            spans.extend(line.0);
        }
        Line(spans)
    }

    /// `a, b and c`.
    pub(crate) fn list(language: Language, lines: impl IntoIterator<Item = Line>) -> Line {
        let mut lines: Vec<Line> = lines.into_iter().collect();
        match (lines.pop(), lines.is_empty()) {
            (Some(last), false) => phrase!(language, "list", first = Line::joined(lines, ", "), last = last),
            (only, _) => only.unwrap_or_default(),
        }
    }

    /// The line with an aside after it, unless that is empty.
    pub(crate) fn aside(mut self, text: String) -> Line {
        if !text.is_empty() {
            self.0.push(Span::Aside(text));
        }
        self
    }

    /// The line as the start of a sentence. A name is left as it was given.
    pub(crate) fn capitalised(mut self) -> Line {
        if let Some(Span::Text(text)) = self.0.first_mut() {
            *text = capitalised(text);
        }
        self
    }

    /// The line without any markup, for a terminal.
    pub(crate) fn plain(&self) -> String {
        let span = |span: &Span| match span {
            Span::Aside(text) => format!(" ({text})"),
            Span::Text(text) | Span::Strong(text) | Span::Badge(_, text) | Span::Link(text, _) => text.clone(),
        };
        self.0.iter().map(span).collect()
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Line {
        Line(vec![Span::Text(text.into())])
    }
}

impl From<Line> for Part<'_> {
    fn from(line: Line) -> Self {
        Part::Line(line)
    }
}

macro_rules! values {
    ($($kind:ty),*) => {$(
        impl<'a> From<$kind> for Part<'a> {
            fn from(value: $kind) -> Self {
                Part::Value(value.into())
            }
        }
    )*};
}
values!(FluentValue<'a>, String, &'a str, &'a String, u32, u64, usize, f64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_its_emphasis_in_a_message_and_no_text_can_pose_as_one() {
        let line = phrase!(Language::Spanish, "list", first = "\u{fffc}7\u{fffc}", last = Line::strong("0"));
        assert!(matches!(&line.0[..], [Span::Text(text), Span::Strong(name)] if text == "7 y " && name == "0"));
    }
}
