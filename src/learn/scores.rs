//! The mean of some scores, and its error.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Scores {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Scores {
    pub(super) fn with(self, score: f64) -> Scores {
        Scores { count: self.count + 1.0, sum: self.sum + score, squares: self.squares + score * score }
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// The standard error. One imagined score a half from the mean keeps a few like ones from passing for certainty.
    pub(super) fn error(&self) -> f64 {
        ((self.squares - self.sum * self.mean()).max(0.0) + 0.25).sqrt() / self.count.max(1.0)
    }
}
