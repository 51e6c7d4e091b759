//! Numbers as a reader wants them.

use crate::stats::Estimate;

/// How a figure is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A fraction, as `50.82%`.
    Percent,
    /// A difference of fractions, as `+0.82`.
    Points,
    /// With so many decimals.
    Plain(usize),
    /// With so many decimals and always a sign.
    Signed(usize),
}

impl Style {
    pub(crate) fn number(self, value: f64) -> String {
        let text = match self {
            _ if value.is_infinite() => if value < 0.0 { "-∞" } else { "∞" }.to_owned(),
            Style::Percent => format!("{:.2}%", 100.0 * value),
            Style::Points => format!("{:+.2}", 100.0 * value),
            Style::Plain(decimals) => format!("{value:.decimals$}"),
            Style::Signed(decimals) => format!("{value:+.decimals$}"),
        };
        // Zero has no sign.
        if value.is_finite() && !text.contains(|c| ('1'..='9').contains(&c)) {
            text.replace(['+', '-'], "")
        } else {
            text
        }
    }

    /// `50.72% to 50.92%`.
    pub(crate) fn range(self, estimate: Estimate) -> String {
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
