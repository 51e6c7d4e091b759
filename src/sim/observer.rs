//! Following work that takes a while.

use std::ops::{ControlFlow, Range};

/// How far a run or a study has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games played.
    pub played: u64,
    /// The games in all, as far as is known yet.
    pub total: u64,
}

/// Whoever waits for the work: a progress bar, or a program's callback. It is called on the thread that asked for the
/// work, and cancels it by breaking.
pub(crate) trait Observer {
    fn played(&mut self, progress: Progress) -> ControlFlow<()>;

    /// A stage begins, whose games each take about as long. `games` is the span of `Progress::played` that it covers.
    fn stage(&mut self, _name: &str, _games: Range<u64>) {}

    /// `done` goes from 0 to 1 over all the models that are needed now.
    fn training(&mut self, _done: f64, _model: &str) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The work could now be resumed from a checkpoint.
    fn saved(&mut self) {}

    fn note(&mut self, _text: &str) {}
}

impl<F: FnMut(Progress) -> ControlFlow<()>> Observer for F {
    fn played(&mut self, progress: Progress) -> ControlFlow<()> {
        self(progress)
    }
}
