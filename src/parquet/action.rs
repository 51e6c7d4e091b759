//! Parquet's squares and actions.

/// A square of the largest board.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(pub(super) u8);

impl Square {
    /// The square on this file and rank, both counted from 0, if the largest board has it.
    pub fn new(file: i8, rank: i8) -> Option<Square> {
        ((0..8).contains(&file) && (0..8).contains(&rank)).then(|| Square((8 * rank + file) as u8))
    }

    /// The file, from 0 for `a`.
    pub fn file(self) -> i8 {
        (self.0 % 8) as i8
    }

    /// The rank, from 0 for `1`.
    pub fn rank(self) -> i8 {
        (self.0 / 8) as i8
    }

    /// The squares of a board of this size, rank by rank from `a1`.
    pub(super) fn all(size: u8) -> impl Iterator<Item = Square> + Clone {
        (0..size).flat_map(move |rank| (0..size).map(move |file| Square(8 * rank + file)))
    }
}

/// Half a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A piece steps or leaps from the first square to the second.
    Move(Square, Square),
    /// The tile on the first square slides to the second.
    Slide(Square, Square),
    /// The player can do nothing.
    Pass,
}
