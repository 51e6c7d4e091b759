//! The mean of some scores, and its error.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct RunningMean {
    count: f64,
    sum: f64,
    squares: f64,
}

impl RunningMean {
    pub(super) fn of(scores: impl IntoIterator<Item = f64>) -> RunningMean {
        let mut mean = RunningMean::default();
        for score in scores {
            mean.add(score);
        }
        mean
    }

    pub(super) fn add(&mut self, score: f64) {
        self.count += 1.0;
        self.sum += score;
        self.squares += score * score;
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// One imagined score a half from the mean keeps a few like ones from passing for certainty.
    pub(super) fn standard_error(&self) -> f64 {
        ((self.squares - self.sum * self.mean()).max(0.0) + 0.25).sqrt() / self.count.max(1.0)
    }
}
