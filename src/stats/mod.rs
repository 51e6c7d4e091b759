//! Intervals and tests. Nothing here knows of any game.

mod histogram;
mod interval;
mod moments;
mod strength;
pub(crate) mod uniformity;

pub(crate) use histogram::Histogram;
pub use interval::Estimate;
pub(crate) use interval::{Confidence, Share};
pub(crate) use moments::{Moments, Ratio};
pub(crate) use strength::{Sprt, elo};
