//! What the audit calls unusual.

use crate::language::{Language, say};
use crate::report::line::{Line, Span};
use crate::stats::Confidence;
use crate::verify::logs::LEVEL;

/// The confidence for each of so many intervals, so that chance accuses no more often than the tests of the dice do.
pub(super) fn confidence(intervals: usize) -> Confidence {
    Confidence::USUAL.part(LEVEL / (2.0 * Confidence::USUAL.tail())).shared_by(intervals)
}

pub(super) fn badge(language: Language, is_unusual: bool) -> Line {
    if is_unusual {
        Line(vec![Span::Badge("unfair", say!(language, "audit-unusual"))])
    } else {
        Line(vec![Span::Badge("fair", say!(language, "audit-usual"))])
    }
}
