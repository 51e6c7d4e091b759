//! Figures as a report writes them. Each has one interval, and is written by one function wherever it appears.

use super::report::Report;
use crate::balance::{Cell, Figure, Measure};
use crate::language::{decimal, say};
use crate::report::figures::Written;
use crate::report::line::{Line, phrase};
use crate::text::Format;

/// How a measure and a difference in it are written, with the most decimals that are of use.
fn formats(measure: Measure) -> (Format, Format) {
    let plain = |decimals| (Format::Plain(decimals), Format::Signed(decimals));
    match measure {
        Measure::FirstPlayerAdvantage | Measure::RestrictionCost => (Format::Points(1), Format::Points(1)),
        Measure::Turns(_) | Measure::Rolls(_) => plain(0),
        Measure::MeanTurns | Measure::MeanRolls | Measure::MeanMinutes => plain(1),
        Measure::LeadChanges | Measure::ChoicesPerDecision => plain(2),
        Measure::MeanPlaceByOrder | Measure::MeanPlaceByColour => plain(2),
        Measure::EventsPerGame | Measure::RestrictionYields => plain(3),
        _ => (Format::Percent(1), Format::Points(1)),
    }
}

/// The limits of a figure whose interval says whether it is zero.
const ZERO: (f64, f64) = (0.0, 0.0);

impl Report<'_> {
    /// Luck is shown as what it is made from: how often the stronger player wins.
    pub(super) fn figure(&self, cell: &Cell, figure: &Figure) -> Written {
        let margin = self.plan.margin;
        let estimate = figure.wins_of_the_stronger().unwrap_or(figure.estimate);
        let limits = match figure.measure {
            Measure::FirstPlayerAdvantage => Some((-margin, margin)),
            measure if measure.is_mean_place() => None,
            _ if figure.conclusion.is_some() => Some((cell.even() - margin, cell.even() + margin)),
            _ => (estimate.low > 0.0).then_some(ZERO),
        };
        Written::against(self.language, formats(figure.measure).0, estimate, limits)
    }

    /// A figure less the baseline's.
    pub(super) fn difference(&self, figure: &Figure) -> Option<Written> {
        Some(Written::against(self.language, formats(figure.measure).1, figure.difference?, Some(ZERO)))
    }

    /// A cell's largest imbalance less its baseline's, on which the advice rests.
    pub(super) fn imbalance_change(&self, cell: &Cell) -> Option<Written> {
        Some(Written::against(self.language, Format::Points(1), cell.imbalance_change?, Some(ZERO)))
    }

    /// A fraction that needs no interval, without a decimal that is zero: `50%`, `33.3%`.
    pub(super) fn percent(&self, fraction: f64) -> String {
        let thousandths = (1000.0 * fraction).round();
        self.language.percent(thousandths / 1000.0, if thousandths % 10.0 == 0.0 { 0 } else { 1 })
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
            Some(figure) => self.figure(cell, figure).line(),
            None => "–".into(),
        }
    }

    /// A difference in a table, which is bold if the data show it.
    pub(super) fn difference_entry(&self, figure: Option<&Figure>) -> Line {
        change_entry(figure.and_then(|figure| self.difference(figure)), figure.is_some_and(Figure::differs))
    }

    pub(super) fn imbalance_change_entry(&self, cell: &Cell) -> Line {
        change_entry(self.imbalance_change(cell), cell.imbalance_change.is_some_and(|change| !change.covers(0.0)))
    }
}

fn change_entry(change: Option<Written>, is_shown: bool) -> Line {
    let Some(Written { value, range }) = change else { return "–".into() };
    if is_shown { Line::strong(value) } else { value.into() }.aside(range)
}
