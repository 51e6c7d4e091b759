//! Random valid positions, for tests and for questioning other engines.

use crate::game::{Dice, Game};
use crate::parques::action::Place;
use crate::parques::position::{Position, Token};
use crate::parques::reference::Reference;

impl Reference {
    pub(super) fn place_freely(&self, dice: &mut impl Dice) -> Position {
        let board = &self.board;
        let seats = self.seats();
        let mover = dice.below(seats);
        let mut position = self.start(mover);
        // The mover's tokens go first, so that the others can be put within their reach.
        for seat in (0..seats).map(|later| (mover + later) % seats) {
            let route: Vec<Place> =
                [board.start(seat)].into_iter().chain(board.onwards(seat, board.start(seat))).collect();
            let mostly_jailed = dice.below(8) == 7;
            let mostly_home = dice.below(4) == 3;
            for token in 0..board.rules.tokens.into() {
                let anchor = position.tokens[mover][dice.below(board.rules.tokens.into())].place;
                let place = match dice.below(10) {
                    0..8 if mostly_jailed => Place::Jail,
                    0..8 if mostly_home && token > 0 => Place::Home,
                    0..6 if mostly_home => route[route.len() - 1 - dice.below(16)],
                    0 => Place::Jail,
                    1 => route[route.len() - 1 - dice.below(16)],
                    2 if token > 0 => position.tokens[seat][token - 1].place,
                    3 => board.start([mover, dice.below(seats)][dice.below(2)]),
                    4..7 if seat != mover => {
                        let from = if anchor.in_play() { anchor } else { board.start(mover) };
                        board.advance(mover, from, 1 + dice.below(12) as u8).unwrap_or(Place::Jail)
                    }
                    _ => route[dice.below(route.len())],
                };
                position.tokens[seat][token] = Token::at(place);
                if position.validate(board).is_err() {
                    position.tokens[seat][token] = Token::at(Place::Jail);
                }
            }
        }
        position.sort(board);
        position
    }
}
