//! Figures with their intervals, as text.

use super::line::Line;
use crate::language::Language;
use crate::stats::Estimate;
use crate::text::Format;

/// A figure and its interval in a language.
pub(super) struct Written {
    pub(super) value: String,
    pub(super) range: String,
}

impl Written {
    pub(super) fn new(language: Language, format: Format, estimate: Estimate) -> Written {
        let [value, low, high] =
            [estimate.value, estimate.low, estimate.high].map(|x| format.write(x, language.locale()));
        Written { value, range: language.range([low, high]) }
    }

    /// `50.8% (50.7% to 50.9%)`.
    pub(super) fn full(&self) -> String {
        format!("{} ({})", self.value, self.range)
    }

    /// For a table of a page, which has the interval beneath the figure.
    pub(super) fn line(self) -> Line {
        Line::from(self.value).aside(self.range)
    }
}

/// Figures for a terminal.
impl Format {
    fn range(self, estimate: Estimate) -> String {
        format!("{} to {}", self.number(estimate.low), self.number(estimate.high))
    }

    /// `50.82% (50.72% to 50.92%)`.
    pub(crate) fn full(self, estimate: Estimate) -> String {
        format!("{} ({})", self.number(estimate.value), self.range(estimate))
    }

    /// A row of a table: a label, the figure and its interval.
    pub(crate) fn row(self, label: impl ToString, estimate: Estimate) -> Vec<String> {
        vec![label.to_string(), self.number(estimate.value), self.range(estimate)]
    }
}

/// `1st`, `2nd`, … for a place in the order of play, from 0.
pub(crate) fn ordinal(order: usize) -> String {
    format!("{}{}", order + 1, ["st", "nd", "rd"].get(order).unwrap_or(&"th"))
}
