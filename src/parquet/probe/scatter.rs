//! Random valid positions, for tests and for questioning other engines.

use crate::game::{Dice, Game};
use crate::parquet::action::Square;
use crate::parquet::position::{Cell, Colour, Phase, Position, Swap, Turn};
use crate::parquet::reference::Reference;
use crate::parquet::rules::{CornerTiles, OwnCorner};

impl Reference {
    pub(super) fn place_freely(&self, dice: &mut impl Dice) -> Position {
        let rules = &self.rules;
        let colour = Colour::BOTH[dice.below(2)];
        let turn = Turn { first: rules.keeps_first().then(|| Colour::BOTH[dice.below(2)]), ..Turn::of(colour) };
        let stacks = Colour::BOTH.map(|colour| dice.below(turn.target(colour, rules).into()) as u8);
        let mut position = Position { stacks, ..Position::bare(rules.size, Phase::Playing(turn)) };
        if rules.swap {
            let early = if turn.first.map_or_else(|| dice.below(2) == 0, |first| first == colour) {
                Swap::Soon
            } else {
                Swap::Offered
            };
            position.swap = [Swap::No, Swap::Taken, early, early][dice.below(4)];
        }
        let material = self.material();

        // Crowding everything around a corner or two is what brings on leaps, stacks and forfeits.
        let crowd = [None, Some(Colour::Blue), Some(Colour::Yellow), Some(colour.other())][dice.below(4)];
        let mut things = vec![Cell::Void; material.voids.into()];
        for colour in Colour::BOTH {
            things.extend((position.stack(colour)..material.pieces[colour.seat()]).map(|_| Cell::Piece(colour)));
        }
        while !things.is_empty() {
            let thing = things.swap_remove(dice.below(things.len()));
            let mut free: Vec<Square> =
                Square::all(rules.size).filter(|&square| self.has_room(&position, thing, square)).collect();
            if let Some(side) = crowd {
                let corner = if dice.below(4) == 0 { side.goal(rules) } else { side.corner(rules) };
                free.sort_by_key(|square| square.distance(corner));
                free.truncate(4);
            }
            if !free.is_empty() {
                position.set(free[dice.below(free.len())], thing);
            }
        }
        // An option that this knows nothing of may rule the placing out.
        if self.validate(&position).is_ok() { position } else { self.start(colour.seat()) }
    }

    fn has_room(&self, position: &Position, thing: Cell, square: Square) -> bool {
        let rules = &self.rules;
        position.at(square) == Cell::Tile
            && match Colour::BOTH.into_iter().find(|colour| colour.corner(rules) == square) {
                None => true,
                Some(owner) if thing == Cell::Void => {
                    rules.corner_tiles == CornerTiles::Slide && position.stack(owner.other()) == 0
                }
                Some(owner) => thing == Cell::Piece(owner) && rules.own_corner == OwnCorner::Open,
            }
    }
}
