//! How a game ended.

/// The most players that a game may seat.
pub const MAX_SEATS: usize = 8;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// One seat won, or several together.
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

    /// A win with a place for each seat, from 1. Partners share theirs, and seats left out come last.
    pub fn ranked(ranks: &[u8]) -> Outcome {
        let last = ranks.iter().max().map_or(1, |&worst| worst.max(2));
        Outcome {
            ranks: std::array::from_fn(|seat| ranks.get(seat).copied().unwrap_or(last).clamp(1, MAX_SEATS as u8)),
            ending: Ending::Win,
        }
    }

    /// The same ending with a rank for each of so many seats. Those given none come last.
    pub(crate) fn reranked(self, seats: usize, rank: impl Fn(usize) -> Option<u8>) -> Outcome {
        if self.ending != Ending::Win {
            return self;
        }
        let last = MAX_SEATS as u8;
        let ranks = std::array::from_fn(|seat| if seat < seats { rank(seat).unwrap_or(last) } else { last });
        Outcome { ranks, ..self }
    }

    /// Why the game ended.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// A seat's place, from 1. Seats that finish level share one.
    pub fn rank(self, seat: usize) -> Option<u8> {
        self.ranks.get(seat).copied()
    }

    /// Whether a seat won, alone or with others.
    #[inline]
    pub(crate) fn is_won_by(self, seat: usize) -> bool {
        self.ending == Ending::Win && self.ranks[seat] == 1
    }

    /// The seat that won, if one did: the first of them if several did.
    #[inline]
    pub fn winner(self) -> Option<usize> {
        if self.ending == Ending::Win { self.ranks.iter().position(|&rank| rank == 1) } else { None }
    }
}
