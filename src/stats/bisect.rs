//! Finding where a condition stops holding.

use std::ops::Range;

/// Halves a range so many times, keeping the point at which `is_too_low` turns false.
pub(super) fn bisect(mut range: Range<f64>, steps: usize, is_too_low: impl Fn(f64) -> bool) -> Range<f64> {
    for _ in 0..steps {
        let middle = range.start.midpoint(range.end);
        if is_too_low(middle) {
            range.start = middle;
        } else {
            range.end = middle;
        }
    }
    range
}
