//! Intervals and tests. Nothing here knows of any game.

mod bisect;
#[cfg(test)]
pub(crate) mod coverage;
mod crossed;
mod exact;
mod fractions;
mod histogram;
mod interval;
mod luck;
mod moments;
mod ratings;
mod strength;
pub(crate) mod uniformity;

pub(crate) use crossed::{Averaged, Crossed, Disagreement};
pub(crate) use fractions::Fractions;
pub(crate) use histogram::Histogram;
pub use interval::Estimate;
pub(crate) use interval::{Confidence, Share};
pub(crate) use luck::{Luck, Steadied};
pub(crate) use moments::{Moments, Ratio};
pub(crate) use ratings::{Meeting, ratings};
pub(crate) use strength::{Sprt, elo};
