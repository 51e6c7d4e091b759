//! A Parquet position as plain data, and what makes one valid.

use super::action::Square;
use super::rules::{CornerTiles, FirstTurn, Order, OwnCorner, Rules};
use crate::game::{Ending, Outcome};
use crate::text::require;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Blue,
    Yellow,
}

impl Colour {
    pub(super) const BOTH: [Colour; 2] = [Colour::Blue, Colour::Yellow];

    pub(super) fn other(self) -> Colour {
        Colour::BOTH[1 - self as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["blue", "yellow"][self as usize]
    }

    pub(super) fn corner(self, rules: &Rules) -> Square {
        Square(if self == Colour::Blue { 0 } else { 9 * (rules.size - 1) })
    }

    pub(super) fn goal(self, rules: &Rules) -> Square {
        self.other().corner(rules)
    }
}

/// What a square shows. Stacks are not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Tile,
    Void,
    Piece(Colour),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Half {
    Piece,
    Tile,
}

/// Where a piece or a tile came from, and where it went.
pub(super) type Path = (Square, Square);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Squares beyond the board hold a tile.
    pub(super) cells: [Cell; 64],
    pub(super) stacks: [u8; 2],
    pub(super) phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Playing(Turn),
    Over(Outcome),
}

/// The fields of a game in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    pub(super) colour: Colour,
    pub(super) done: Option<Half>,
    pub(super) last_move: [Option<Path>; 2],
    pub(super) last_slide: Option<Path>,
    pub(super) passed: bool,
    /// This is the shortened first turn.
    pub(super) opening: bool,
    /// Who moved first, kept only under `equaliser`.
    pub(super) first: Option<Colour>,
}

impl Turn {
    /// The start of a turn with nothing to remember.
    pub(super) fn of(colour: Colour) -> Turn {
        Turn { colour, done: None, last_move: [None; 2], last_slide: None, passed: false, opening: false, first: None }
    }
}

impl std::ops::Index<Square> for Position {
    type Output = Cell;

    fn index(&self, square: Square) -> &Cell {
        &self.cells[usize::from(square.0)]
    }
}

impl std::ops::IndexMut<Square> for Position {
    fn index_mut(&mut self, square: Square) -> &mut Cell {
        &mut self.cells[usize::from(square.0)]
    }
}

impl Position {
    pub(super) fn stack(&self, colour: Colour) -> u8 {
        self.stacks[colour as usize]
    }

    /// Says how the position contradicts the rules or itself, if it does.
    pub(super) fn validate(&self, rules: &Rules) -> Result<(), String> {
        let count = |cell| self.cells.iter().filter(|&&other| other == cell).count();
        let (voids, size) = (count(Cell::Void), rules.size);
        require!(voids == usize::from(size - 2), "a board of size {size} has {} voids, not {voids}", size - 2);
        for colour in Colour::BOTH {
            let (name, stack, goal, corner) =
                (colour.name(), self.stack(colour), colour.goal(rules), colour.corner(rules));
            require!(self[goal] != Cell::Piece(colour), "a {name} piece on its goal {goal} is written in `stacks`");
            let pieces = count(Cell::Piece(colour)) + usize::from(stack);
            require!(
                pieces == usize::from(rules.pieces()),
                "a side has {} pieces, stack included, but {name} has {pieces}",
                rules.pieces()
            );
            require!(stack <= rules.stack, "{name}'s stack is past the {} that wins", rules.stack);
            require!(stack == 0 || self[goal] != Cell::Void, "{name}'s stack stands on a void");
            let (fixed, closed) = (rules.corner_tiles == CornerTiles::Fixed, rules.own_corner == OwnCorner::Closed);
            require!(!(fixed && self[corner] == Cell::Void), "{corner} cannot be a void under corner-tiles=fixed");
            require!(
                !(closed && self[corner] == Cell::Piece(colour)),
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
            let arrived = self[to] == Cell::Piece(colour) || (to == colour.goal(rules) && self.stack(colour) > 0);
            require!(arrived, "`last-{name}` ends on {to}, where {name} has no piece");
            require!(self[from] != Cell::Piece(colour), "`last-{name}` leaves {from}, where {name} still has a piece");
        }
        if let Some(path @ (from, to)) = turn.last_slide {
            require!(matches!(span(path), (0, 1) | (1, 0)), "`last-tile` is not between neighbours");
            require!(
                self[from] == Cell::Void && self[to] != Cell::Void,
                "`last-tile` needs a void on {from} and a tile on {to}"
            );
        }
        Ok(())
    }
}
