//! How a game ended.

use super::MAX_SEATS;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// One seat won.
    Win,
    /// The rules declare a draw.
    Draw,
    /// Nothing can change again, and no one has won.
    Blocked,
}

impl Ending {
    /// The word for this ending in CSV and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Ending::Win => "win",
            Ending::Draw => "draw",
            Ending::Blocked => "blocked",
        }
    }
}

/// A rank for each seat, and the reason that the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    ranks: [u8; MAX_SEATS],
    ending: Ending,
}

impl Outcome {
    /// Every seat level, by the rules.
    pub const DRAW: Outcome = Outcome { ranks: [1; MAX_SEATS], ending: Ending::Draw };
    /// Every seat level, because play cannot go on.
    pub const BLOCKED: Outcome = Outcome { ranks: [1; MAX_SEATS], ending: Ending::Blocked };

    /// `winner` first, and the others level behind.
    #[inline]
    pub fn win(winner: usize) -> Outcome {
        Outcome { ranks: std::array::from_fn(|seat| if seat == winner { 1 } else { 2 }), ending: Ending::Win }
    }

    /// Why the game ended.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// A seat's place, from 1. Seats that finish level share one.
    pub fn rank(self, seat: usize) -> Option<u8> {
        self.ranks.get(seat).copied()
    }

    /// The seat that won, if one did.
    #[inline]
    pub fn winner(self) -> Option<usize> {
        self.ranks.iter().position(|&rank| rank == 1).filter(|_| self.ending == Ending::Win)
    }
}
