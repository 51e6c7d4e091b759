//! Figures as a report writes them. Each has one interval, and is written by one function wherever it appears.

use super::report::Report;
use crate::balance::{Cell, Figure, Measure};
use crate::language::{decimal, say};
use crate::report::figures::Style;
use crate::report::line::{Line, phrase};
use crate::stats::Estimate;

/// How a measure and a difference in it are written.
fn styles(measure: Measure) -> (Style, Style) {
    let plain = |decimals| (Style::Plain(decimals), Style::Signed(decimals));
    match measure {
        Measure::FirstPlayerAdvantage | Measure::RestrictionCost => (Style::Points, Style::Points),
        Measure::Turns(_) | Measure::Rolls(_) => plain(0),
        Measure::MeanTurns | Measure::MeanRolls | Measure::MeanMinutes => plain(1),
        Measure::LeadChanges | Measure::ChoicesPerDecision => plain(2),
        Measure::MeanPlaceByOrder | Measure::MeanPlaceByColour => plain(2),
        Measure::EventsPerGame | Measure::RestrictionYields => plain(3),
        _ => (Style::Percent, Style::Points),
    }
}

/// A figure and its interval, as text.
pub(super) struct Written {
    pub(super) value: String,
    pub(super) range: String,
}

impl Written {
    /// `50.8% (50.7% to 50.9%)`.
    pub(super) fn full(&self) -> String {
        format!("{} ({})", self.value, self.range)
    }
}

impl Report<'_> {
    /// `decimals` is for fractions.
    fn number(&self, style: Style, value: f64, decimals: usize) -> String {
        let language = self.language;
        let signed = |text: String| {
            let is_positive = value > 0.0 && text.contains(|c| matches!(c, '1'..='9' | '∞'));
            if is_positive { format!("+{text}") } else { text }
        };
        match style {
            Style::Percent => language.percent(value, decimals),
            Style::Points => signed(language.number(100.0 * value, decimals)),
            Style::Plain(decimals) => language.number(value, decimals),
            Style::Signed(decimals) => signed(language.number(value, decimals)),
        }
    }

    /// Fractions have one decimal, or two where one would hide on which side of a line an end lies.
    fn estimate(&self, style: Style, estimate: Estimate, lines: &[f64]) -> Written {
        let is_close = |end: f64| lines.iter().any(|line| end != *line && (end - line).abs() < 0.0006);
        let decimals = if is_close(estimate.low) || is_close(estimate.high) { 2 } else { 1 };
        let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(|x| self.number(style, x, decimals));
        Written { value, range: self.language.range([low, high]) }
    }

    pub(super) fn figure(&self, cell: &Cell, figure: &Figure) -> Written {
        let margin = self.plan.margin;
        let lines = match figure.measure {
            Measure::FirstPlayerAdvantage => vec![-margin, margin],
            _ if figure.judgement.is_some() => vec![cell.even() - margin, cell.even() + margin],
            _ if figure.estimate.value > 0.0 => vec![0.0],
            _ => Vec::new(),
        };
        self.estimate(styles(figure.measure).0, figure.estimate, &lines)
    }

    /// A figure less the baseline's.
    pub(super) fn difference(&self, figure: &Figure) -> Option<Written> {
        Some(self.estimate(styles(figure.measure).1, figure.difference?, &[0.0]))
    }

    /// A fraction that needs no interval, without a decimal that is zero: `50%`, `33.3%`.
    pub(super) fn percent(&self, fraction: f64) -> String {
        say!(self.language, "percent", number = (1000.0 * fraction).round() / 10.0)
    }

    /// A fraction that the study was given, as `2 points`.
    pub(super) fn points(&self, fraction: f64) -> String {
        say!(self.language, "points", points = (fraction * 1e8).round() / 1e6)
    }

    /// A length as people say it: `about 14 minutes`.
    pub(super) fn minutes(&self, minutes: f64) -> String {
        if minutes < 0.5 {
            say!(self.language, "minutes-few")
        } else {
            say!(self.language, "minutes-about", minutes = decimal(minutes, 0))
        }
    }

    /// A figure in a table, with its interval beneath.
    pub(super) fn table_entry(&self, cell: &Cell, figure: Option<&Figure>) -> Line {
        match figure {
            Some(figure) if figure.measure == Measure::EventsPerGame && figure.estimate.value == 0.0 => {
                phrase!(self.language, "table-never").aside(say!(self.language, "table-in-games", games = figure.games))
            }
            Some(figure) if figure.estimate.low.is_infinite() && figure.estimate.high.is_infinite() => {
                self.figure(cell, figure).value.into()
            }
            Some(figure) => {
                let Written { value, range } = self.figure(cell, figure);
                Line::from(value).aside(range)
            }
            None => "–".into(),
        }
    }

    /// A difference in a table, which is bold if the data show it.
    pub(super) fn difference_entry(&self, figure: Option<&Figure>) -> Line {
        let Some((figure, Written { value, range })) = figure.and_then(|own| Some((own, self.difference(own)?))) else {
            return "–".into();
        };
        if figure.differs() { Line::strong(value) } else { value.into() }.aside(range)
    }
}
