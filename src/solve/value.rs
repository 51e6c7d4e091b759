//! What a game or a position is worth.

/// What comes of a game, or of a position in it, with no turn limit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Value {
    /// When every seat picks evenly among its legal actions.
    pub random: RandomPlay,
    /// When both seats play as well as can be. `None` unless there are two.
    pub perfect: Option<PerfectPlay>,
}

/// The probability of each end of a game between `random` agents.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RandomPlay {
    /// A win, starting with whoever moves first; in a position, with the seat that decides next.
    pub wins_by_order: Vec<f64>,
    /// A win, by seat.
    pub wins_by_seat: Vec<f64>,
    /// A draw by the rules.
    pub drawn: f64,
    /// A game that cannot go on.
    pub blocked: f64,
    /// A game that goes on for ever.
    pub endless: f64,
    /// The mean number of turns still to end, over the games that finish, if any does.
    pub mean_turns: Option<f64>,
    /// None of the probabilities is further than this from the truth.
    pub error: f64,
}

impl RandomPlay {
    /// All zeros, to add to.
    pub(super) fn nothing(seats: usize) -> RandomPlay {
        let wins_by_order = vec![0.0; seats];
        let wins_by_seat = vec![0.0; seats];
        RandomPlay { wins_by_order, wins_by_seat, drawn: 0.0, blocked: 0.0, endless: 0.0, mean_turns: None, error: 0.0 }
    }
}

/// The probability of winning that each of two players can be sure of, whatever the other does.
///
/// Without dice it is 1 for a forced win and otherwise 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PerfectPlay {
    /// Starting with whoever moves first; in a position, with the seat that decides next.
    pub wins_by_order: [f64; 2],
    /// By seat.
    pub wins_by_seat: [f64; 2],
    /// The turns that a forced win takes, both players' and the last included. `None` if there are dice or there is
    /// no forced win, or if the result depends on which seat moves first.
    pub turns: Option<u32>,
    /// None of the probabilities is further than this from the truth. It is 0 without dice.
    pub error: f64,
}
