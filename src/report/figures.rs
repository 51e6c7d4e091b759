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

/// The decimals of a figure that its interval supports: down to the first digit of its reach either way, and no more
/// than the format has. It gets up to one beyond that, for as long as rounding would hide whether the interval lies
/// between the limits, outside them or across one.
fn supported(format: Format, Estimate { low, high, .. }: Estimate, limits: Option<(f64, f64)>) -> Format {
    let most = format.decimals();
    if !(high - low).is_finite() {
        return format;
    }
    let unit = |decimals| format.with_decimals(decimals).unit();
    let fewest = (0..most).find(|&decimals| unit(decimals) <= (high - low) / 2.0).unwrap_or(most);
    let is_clear = |&decimals: &usize| {
        let Some((least, greatest)) = limits else { return true };
        let unit = unit(decimals);
        let [low, high] = [low, high].map(|end| (end / unit).round() * unit);
        let reading = |low: f64, high: f64| (low > least && high < greatest, low > greatest || high < least);
        reading(low - unit / 2.0, high + unit / 2.0) == reading(low + unit / 2.0, high - unit / 2.0)
    };
    format.with_decimals(if low == high { most } else { (fewest..=most).find(is_clear).unwrap_or(most + 1) })
}

impl Written {
    pub(super) fn new(language: Language, format: Format, estimate: Estimate) -> Written {
        Written::against(language, format, estimate, None)
    }

    /// A figure that a reader will hold against two limits.
    pub(super) fn against(
        language: Language,
        format: Format,
        estimate: Estimate,
        limits: Option<(f64, f64)>,
    ) -> Written {
        let format = supported(format, estimate, limits);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_has_the_digits_that_its_interval_supports_and_its_verdict_needs() {
        let share = |[value, low, high]: [f64; 3]| {
            let estimate = Estimate { value, low, high }.map(|percent| percent / 100.0);
            Written::against(Language::English, Format::Percent(1), estimate, Some((0.48, 0.52))).full()
        };
        assert_eq!(share([61.52, 58.91, 64.13]), "62% (59% to 64%)");
        assert_eq!(share([59.04, 58.51, 59.57]), "59.0% (58.5% to 59.6%)");
        assert_eq!(share([50.91, 48.21, 53.61]), "51% (48% to 54%)", "undecided, however it is rounded");
        assert_eq!(share([50.41, 49.01, 51.81]), "50.4% (49.0% to 51.8%)", "fair, which 52% would hide");
        assert_eq!(share([54.02, 52.02, 56.02]), "54.02% (52.02% to 56.02%)");
    }
}
