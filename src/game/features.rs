//! What the built-in games' hand-made evaluations have in common.

use super::{Game, MAX_SEATS};
use crate::cpu::Cpu;

/// A number for each feature of an evaluation.
pub(crate) type Features = [f32; 12];

/// The weighted sum of features, added up in an order that is the same on every processor.
#[inline(always)]
pub(crate) fn weigh(features: &Features, weights: &Features) -> f32 {
    let column =
        |n: usize| features[n] * weights[n] + features[n + 4] * weights[n + 4] + features[n + 8] * weights[n + 8];
    (column(0) + column(2)) + (column(1) + column(3))
}

/// The insides of a built-in game that tests and tuning reach for.
#[cfg_attr(not(feature = "unstable"), allow(dead_code, reason = "only tests and tuning use it"))]
pub(crate) trait Tuned: Game {
    /// The weights of its own evaluation.
    const WEIGHTS: Features;

    /// The same game, held to one level of processor.
    fn on_cpu(self, cpu: Cpu) -> Self;

    /// What the evaluation measures of each seat. It is their weighted sum.
    fn features(&self, state: &Self::State) -> [Features; MAX_SEATS];
}
