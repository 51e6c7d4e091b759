//! Intervals and tests. Nothing here knows of any game.

mod bisect;
#[cfg(test)]
pub(crate) mod coverage;
mod exact;
mod fractions;
mod histogram;
mod interval;
mod jackknife;
mod luck;
mod moments;
mod ratings;
mod strength;
pub(crate) mod uniformity;

pub(crate) use fractions::Fractions;
pub(crate) use histogram::Histogram;
pub use interval::Estimate;
pub(crate) use interval::{Confidence, Share};
pub(crate) use jackknife::{Disagreement, Jackknife, Sample, Spread};
pub(crate) use luck::{AdjustedShare, Luck};
pub(crate) use moments::{Moments, Ratio};
pub(crate) use ratings::{HeadToHead, ratings};
pub(crate) use strength::{Sprt, elo};
