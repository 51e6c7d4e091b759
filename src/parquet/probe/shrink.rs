//! Carrying a position over to other options, and making it simpler.

use crate::game::Game;
use crate::parquet::action::Square;
use crate::parquet::position::{Cell, Colour, Phase, Position, Swap, Turn};
use crate::parquet::reference::Reference;

impl Reference {
    pub(super) fn has_handicaps(&self) -> bool {
        let rules = &self.rules;
        self.layout.is_some() || rules.swap || [rules.stack_first, rules.stack_second] != [rules.stack; 2]
    }

    pub(super) fn without_memory(&self, position: &Position) -> Option<Position> {
        let Phase::Playing(turn) = position.phase else { return None };
        let first = self.rules.keeps_first().then(|| turn.first.unwrap_or(turn.colour));
        let swap = if self.rules.swap { position.swap } else { Swap::No };
        let fresh = Position { swap, phase: Phase::Playing(Turn { first, ..Turn::of(turn.colour) }), ..*position };
        self.validate(&fresh).is_ok().then_some(fresh)
    }

    /// Pieces and voids cannot leave the board, so each in turn goes back to a vacant square of its setup.
    pub(super) fn nearer_the_setup(&self, position: &Position) -> Vec<Position> {
        let setup = self.start(0);
        let squares = Square::all(self.rules.size);
        let put_back = |mut simpler: Position, thing: Cell| {
            let vacant =
                squares.clone().find(|&square| setup.at(square) == thing && position.at(square) == Cell::Tile)?;
            simpler.set(vacant, thing);
            self.validate(&simpler).is_ok().then_some(simpler)
        };
        let unstacked = Colour::BOTH.into_iter().filter(|&colour| position.stack(colour) > 0).filter_map(|colour| {
            let mut simpler = *position;
            simpler.stacks[colour as usize] -= 1;
            put_back(simpler, Cell::Piece(colour))
        });
        let strays = squares.clone().filter(|&square| ![Cell::Tile, setup.at(square)].contains(&position.at(square)));
        let returned = strays.filter_map(|square| {
            let mut simpler = *position;
            simpler.set(square, Cell::Tile);
            put_back(simpler, position.at(square))
        });
        unstacked.chain(returned).collect()
    }
}
