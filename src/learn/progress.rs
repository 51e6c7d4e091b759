//! How far a training has come.

use serde::{Deserialize, Serialize};

/// A point of the learning curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// The games played by then.
    pub games: u64,
    /// The model's share of the points in one seat, with its earlier self in the others. For a best reply, how often
    /// it met its aim in training since the point before.
    pub score: f64,
    /// The standard error of the score.
    pub error: f64,
    /// The games that the earlier self had played: about half as many. For a best reply, those at the point before.
    pub earlier_games: u64,
}

/// How far training has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The games played.
    pub games: u64,
    /// The positions learned from.
    pub positions: u64,
    /// The part of the work that is done, from 0 to 1.
    pub done: f64,
    /// Whether training has levelled off, and so ends before its limit.
    pub levelled_off: bool,
    /// The learning curve so far.
    pub curve: Vec<Point>,
}
