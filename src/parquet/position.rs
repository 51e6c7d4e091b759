//! A Parquet position as plain data.

use super::action::Square;
use super::rules::Rules;
use crate::game::Outcome;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Seat 0, whose own corner is `a1`.
    Blue,
    /// Seat 1, whose goal is `a1`.
    Yellow,
}

impl Colour {
    /// The colours by seat.
    pub const BOTH: [Colour; 2] = [Colour::Blue, Colour::Yellow];

    /// The seat that plays this colour.
    pub fn seat(self) -> usize {
        self as usize
    }

    /// The opponent.
    pub fn other(self) -> Colour {
        Colour::BOTH[1 - self.seat()]
    }

    pub(super) fn name(self) -> &'static str {
        ["blue", "yellow"][self.seat()]
    }

    pub(super) fn corner(self, rules: &Rules) -> Square {
        Square(if self == Colour::Blue { 0 } else { 9 * (rules.size - 1) })
    }

    pub(super) fn goal(self, rules: &Rules) -> Square {
        self.other().corner(rules)
    }
}

/// What a square shows. Stacks are not drawn, so a corner shows only its tile, its void, or its owner's piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// A tile with no piece on it.
    Tile,
    /// No tile.
    Void,
    /// A tile with a piece on it.
    Piece(Colour),
}

/// Half of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Half {
    /// The piece's step or leap.
    Piece,
    /// The tile's slide.
    Tile,
}

impl Half {
    pub(super) fn other(self) -> Half {
        match self {
            Half::Piece => Half::Tile,
            Half::Tile => Half::Piece,
        }
    }
}

/// Where a game stands with the option `swap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Swap {
    /// The option is off, or the offer has been declined.
    No,
    /// The first turn is being played.
    Soon,
    Offered,
    Taken,
}

/// What a game is played with.
#[derive(Clone, Copy)]
pub(super) struct Material {
    /// Each side's pieces, its stack included.
    pub(super) pieces: [u8; 2],
    pub(super) voids: u8,
}

/// Where a piece or a tile came from, and where it went.
pub(super) type Path = (Square, Square);

/// A position as the rules page describes it, for reading: see [`Parquet::board`](super::Parquet::board).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Squares beyond the board hold a tile.
    pub(super) cells: [Cell; 64],
    pub(super) stacks: [u8; 2],
    pub(super) phase: Phase,
    pub(super) size: u8,
    pub(super) swap: Swap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Playing(Turn),
    Over(Outcome),
}

/// How far a turn has come, and what the game remembers. The fields are those of the notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// Who acts.
    pub colour: Colour,
    /// The half already played in this turn.
    pub done: Option<Half>,
    /// Where each seat's most recent move began and ended, unless `no-return` is off.
    pub last_move: [Option<(Square, Square)>; 2],
    /// Where the most recent slide began and ended, unless `no-return` is off.
    pub last_slide: Option<(Square, Square)>,
    /// Whether the previous action was a pass that counts towards `blocked`.
    pub passed: bool,
    /// Whether this is the shortened first turn.
    pub opening: bool,
    /// Who moved first, kept only under `equaliser` or where the stacks that win differ.
    pub first: Option<Colour>,
}

impl Turn {
    /// The stack that wins for a colour.
    pub(super) fn target(&self, colour: Colour, rules: &Rules) -> u8 {
        if self.first == Some(colour) { rules.stack_first } else { rules.stack_second }
    }

    /// The start of a turn with nothing to remember.
    pub(super) fn of(colour: Colour) -> Turn {
        Turn { colour, done: None, last_move: [None; 2], last_slide: None, passed: false, opening: false, first: None }
    }
}

impl Position {
    /// A floor of tiles with nothing on it.
    pub(super) fn bare(size: u8, phase: Phase) -> Position {
        Position { cells: [Cell::Tile; 64], stacks: [0, 0], phase, size, swap: Swap::No }
    }

    /// The squares along a side.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The board's squares, rank by rank from `a1`.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        Square::all(self.size)
    }

    /// What a square shows, if it is on the board.
    pub fn cell(&self, square: Square) -> Option<Cell> {
        (square.file().max(square.rank()) < self.size as i8).then(|| self.at(square))
    }

    /// The pieces that a colour has stacked on its goal.
    pub fn stack(&self, colour: Colour) -> u8 {
        self.stacks[colour.seat()]
    }

    /// The turn in progress, unless the game is over.
    pub fn turn(&self) -> Option<Turn> {
        match self.phase {
            Phase::Playing(turn) => Some(turn),
            Phase::Over(_) => None,
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Playing(_) => None,
            Phase::Over(outcome) => Some(outcome),
        }
    }

    /// Whether the players have exchanged colours.
    pub fn is_swapped(&self) -> bool {
        self.swap == Swap::Taken
    }

    /// The stack that wins for a colour. A finished game tells it by the stack that was completed.
    pub(super) fn target(&self, colour: Colour, rules: &Rules) -> u8 {
        let winner = self.outcome().and_then(Outcome::winner).map_or(colour, |seat| Colour::BOTH[seat]);
        let first = if self.stack(winner) == rules.stack_first { winner } else { winner.other() };
        self.turn().unwrap_or(Turn { first: Some(first), ..Turn::of(colour) }).target(colour, rules)
    }

    pub(super) fn material(&self) -> Material {
        let count = |cell| self.cells.iter().filter(|&&other| other == cell).count() as u8;
        let pieces = Colour::BOTH.map(|colour| count(Cell::Piece(colour)).saturating_add(self.stack(colour)));
        Material { pieces, voids: count(Cell::Void) }
    }

    /// What a square shows, with a tile for any beyond the board.
    pub(super) fn at(&self, square: Square) -> Cell {
        self.cells[usize::from(square.0)]
    }

    pub(super) fn set(&mut self, square: Square, cell: Cell) {
        self.cells[usize::from(square.0)] = cell;
    }
}
