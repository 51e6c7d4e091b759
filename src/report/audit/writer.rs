//! Figures as the audit writes them.

use crate::language::{Language, say};
use crate::report::line::{Line, Span};
use crate::stats::{Confidence, Estimate};
use crate::verify::logs::LEVEL;

/// Writes figures in one language.
#[derive(Clone, Copy)]
pub(super) struct Writer(pub(super) Language);

/// The confidence for each of so many intervals, so that chance accuses no more often than the tests of the dice do.
pub(super) fn confidence(intervals: usize) -> Confidence {
    Confidence::USUAL.part(LEVEL / (2.0 * Confidence::USUAL.tail())).shared_by(intervals)
}

impl Writer {
    pub(super) fn percent(self, share: f64) -> String {
        self.0.percent(share, 1)
    }

    pub(super) fn share(self, share: Estimate) -> Line {
        Line::from(self.percent(share.value)).aside(self.0.range([share.low, share.high].map(|end| self.percent(end))))
    }

    pub(super) fn count(self, count: u64) -> Line {
        self.0.number(count as f64, 0).into()
    }

    pub(super) fn badge(self, is_unusual: bool) -> Line {
        let badge = match is_unusual {
            true => Span::Badge("unfair", say!(self.0, "audit-unusual")),
            false => Span::Badge("fair", say!(self.0, "audit-usual")),
        };
        Line(vec![badge])
    }
}
