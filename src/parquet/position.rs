//! A Parquet position as plain data, and what makes one valid.

use super::action::Square;
use super::rules::{CornerTiles, FirstTurn, Order, OwnCorner, Rules};
use crate::game::{Ending, Outcome};
use crate::text::require;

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
    /// Who moved first, kept only under `equaliser`.
    pub first: Option<Colour>,
}

impl Turn {
    /// The start of a turn with nothing to remember.
    pub(super) fn of(colour: Colour) -> Turn {
        Turn { colour, done: None, last_move: [None; 2], last_slide: None, passed: false, opening: false, first: None }
    }
}

impl Position {
    /// A floor of tiles with nothing on it.
    pub(super) fn bare(size: u8, phase: Phase) -> Position {
        Position { cells: [Cell::Tile; 64], stacks: [0, 0], phase, size }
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

    /// What a square shows, with a tile for any beyond the board.
    pub(super) fn at(&self, square: Square) -> Cell {
        self.cells[usize::from(square.0)]
    }

    pub(super) fn set(&mut self, square: Square, cell: Cell) {
        self.cells[usize::from(square.0)] = cell;
    }

    /// Says how the position contradicts the rules or itself, if it does.
    pub(super) fn validate(&self, rules: &Rules) -> Result<(), String> {
        let count = |cell| self.cells.iter().filter(|&&other| other == cell).count();
        let voids = count(Cell::Void);
        let size = rules.size;
        require!(voids == usize::from(size - 2), "a board of size {size} has {} voids, not {voids}", size - 2);
        for colour in Colour::BOTH {
            let name = colour.name();
            let stack = self.stack(colour);
            let goal = colour.goal(rules);
            let corner = colour.corner(rules);
            require!(self.at(goal) != Cell::Piece(colour), "a {name} piece on its goal {goal} is written in `stacks`");
            let pieces = count(Cell::Piece(colour)) + usize::from(stack);
            require!(
                pieces == usize::from(rules.pieces()),
                "a side has {} pieces, stack included, but {name} has {pieces}",
                rules.pieces()
            );
            require!(stack <= rules.stack, "{name}'s stack is past the {} that wins", rules.stack);
            require!(stack == 0 || self.at(goal) != Cell::Void, "{name}'s stack stands on a void");
            let fixed = rules.corner_tiles == CornerTiles::Fixed;
            let closed = rules.own_corner == OwnCorner::Closed;
            require!(!(fixed && self.at(corner) == Cell::Void), "{corner} cannot be a void under corner-tiles=fixed");
            require!(
                !(closed && self.at(corner) == Cell::Piece(colour)),
                "no piece is on {corner} under own-corner=closed"
            );
        }
        match self.phase {
            Phase::Playing(turn) => self.validate_turn(&turn, rules).and_then(|()| self.validate_memory(&turn, rules)),
            Phase::Over(outcome) => {
                let drawn = outcome.ending() == Ending::Draw;
                require!(!drawn || rules.equaliser, "there is no draw unless equaliser=on");
                let complete = |seat: usize| drawn || outcome.winner() == Some(seat);
                let agree = (0..2).all(|seat| (self.stacks[seat] == rules.stack) == complete(seat));
                require!(agree, "`winner` does not agree with `stacks`: a stack of {} wins", rules.stack);
                Ok(())
            }
        }
    }

    fn validate_turn(&self, turn: &Turn, rules: &Rules) -> Result<(), String> {
        require!(turn.first.is_some() == rules.equaliser, "`first` is written exactly when equaliser=on");
        for colour in Colour::BOTH {
            let awaits_reply = turn.first == Some(colour) && turn.colour != colour;
            require!(self.stack(colour) < rules.stack || awaits_reply, "{} has won: write `winner`", colour.name());
        }
        require!(!(turn.passed && turn.done.is_some()), "the previous action cannot be both a pass and half a turn");
        let against_order = matches!(
            (turn.done, rules.order),
            (Some(Half::Piece), Order::TileFirst) | (Some(Half::Tile), Order::PieceFirst)
        );
        require!(!against_order, "`done` names the half that ends a turn under this `order`");
        require!(!turn.opening || rules.first_turn != FirstTurn::Full, "`opening` needs a shortened `first-turn`");
        let untouched = Turn { opening: true, first: turn.first.and(Some(turn.colour)), ..Turn::of(turn.colour) };
        require!(!turn.opening || *turn == untouched, "`opening` contradicts the fields that tell of earlier play");
        Ok(())
    }

    /// The most recent moves and slide must have left their traces on the board.
    fn validate_memory(&self, turn: &Turn, rules: &Rules) -> Result<(), String> {
        let span = |(from, to): Path| ((to.file() - from.file()).abs(), (to.rank() - from.rank()).abs());
        for colour in Colour::BOTH {
            let Some(path @ (from, to)) = turn.last_move[colour as usize] else { continue };
            let name = colour.name();
            require!(matches!(span(path), (0, 1) | (1, 0) | (1, 1) | (2, 2)), "`last-{name}` is no step or leap");
            let arrived = self.at(to) == Cell::Piece(colour) || (to == colour.goal(rules) && self.stack(colour) > 0);
            require!(arrived, "`last-{name}` ends on {to}, where {name} has no piece");
            require!(
                self.at(from) != Cell::Piece(colour),
                "`last-{name}` leaves {from}, where {name} still has a piece"
            );
        }
        if let Some(path @ (from, to)) = turn.last_slide {
            require!(matches!(span(path), (0, 1) | (1, 0)), "`last-tile` is not between neighbours");
            require!(
                self.at(from) == Cell::Void && self.at(to) != Cell::Void,
                "`last-tile` needs a void on {from} and a tile on {to}"
            );
        }
        Ok(())
    }
}
