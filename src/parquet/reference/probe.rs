//! Choosing and simplifying the positions that are put to another engine.

use super::Reference;
use crate::game::{Game, Landmark, Referee};
use crate::parquet::action::{Action, Square};
use crate::parquet::position::{Cell, Colour, Phase, Position, Turn};

impl Reference {
    pub(super) fn visit_landmarks(&self, position: &Position, action: Action, mut visit: impl FnMut(Landmark)) {
        let Phase::Playing(turn) = position.phase else { return };
        let (colour, kind) = (turn.colour, std::mem::discriminant(&action));
        visit(Landmark::major(("stage", kind, colour, turn.done, turn.passed, turn.opening, turn.first)));
        visit(Landmark::major(("stacks", kind, colour, position.stacks)));
        let (Action::Move(from, to) | Action::Slide(from, to)) = action else {
            let remembered = (turn.last_move.map(|path| path.is_some()), turn.last_slide.is_some());
            return visit(Landmark::major(("pass", colour, turn.passed, remembered)));
        };
        visit(Landmark::major(("way", colour, action, position[to])));
        visit(Landmark::minor(("half", colour, action, turn.done, position[Square(from.0.midpoint(to.0))])));
    }

    /// The landmarks of the moves and slides that just one clause forbids.
    pub(super) fn visit_obstacles(&self, position: &Position, mut visit: impl FnMut(Landmark)) {
        let Phase::Playing(turn) = position.phase else { return };
        for action in self.candidates(position, turn.colour) {
            if let Some(clause) = self.sole_objection(position, action).filter(|&clause| clause != "turn") {
                let (Action::Move(from, to) | Action::Slide(from, to)) = action else { continue };
                visit(Landmark::major(("barred from", clause, turn.colour, from)));
                visit(Landmark::major(("barred to", clause, turn.colour, to, position[to])));
                visit(Landmark::minor(("barred", clause, turn.colour, action, position[from], position[to])));
            }
        }
    }

    pub(super) fn without_memory(&self, position: &Position) -> Option<Position> {
        let Phase::Playing(turn) = position.phase else { return None };
        let first = self.rules.equaliser.then(|| turn.first.unwrap_or(turn.colour));
        let fresh = Position { phase: Phase::Playing(Turn { first, ..Turn::of(turn.colour) }), ..*position };
        fresh.validate(&self.rules).is_ok().then_some(fresh)
    }

    /// Pieces and voids cannot leave the board, so each in turn goes back to a vacant square of its setup.
    pub(super) fn nearer_the_setup(&self, position: &Position) -> Vec<Position> {
        let (setup, squares) = (self.start(0), Square::all(self.rules.size));
        let put_back = |mut simpler: Position, thing: Cell| {
            let vacant = squares.clone().find(|&square| setup[square] == thing && position[square] == Cell::Tile)?;
            simpler[vacant] = thing;
            simpler.validate(&self.rules).is_ok().then_some(simpler)
        };
        let unstacked = Colour::BOTH.into_iter().filter(|&colour| position.stack(colour) > 0).filter_map(|colour| {
            let mut simpler = *position;
            simpler.stacks[colour as usize] -= 1;
            put_back(simpler, Cell::Piece(colour))
        });
        let strays = squares.clone().filter(|&square| ![Cell::Tile, setup[square]].contains(&position[square]));
        let returned = strays.filter_map(|square| {
            let mut simpler = *position;
            simpler[square] = Cell::Tile;
            put_back(simpler, position[square])
        });
        unstacked.chain(returned).collect()
    }
}
