//! Random valid positions, for tests and for questioning other engines.

use crate::game::{Dice, Game};
use crate::parques::action::Place;
use crate::parques::position::{Position, Token};
use crate::parques::reference::Reference;
use crate::parques::rules::Finish;

impl Reference {
    pub(super) fn place_freely(&self, dice: &mut impl Dice) -> Position {
        let board = &self.board;
        let seats = self.seats();
        let mover = dice.below(seats);
        let mut position = Position::in_jail(board, mover);
        // The mover's tokens go first, so that the others can be put within their reach.
        for seat in (0..seats).map(|later| (mover + later) % seats) {
            let route: Vec<Place> =
                [board.start(seat)].into_iter().chain(board.onwards(seat, board.start(seat))).collect();
            let mostly_jailed = dice.below(8) == 7;
            let mostly_home = dice.below(4) == 3;
            for token in 0..board.tokens(seat).into() {
                let anchor = position.tokens[mover][dice.below(board.tokens(mover).into())].place;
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
        if board.rules.teams || board.rules.finish == Finish::Places {
            for _ in 0..dice.below(seats) {
                position = self.with_one_more_home(position, dice);
            }
        }
        position.sort(board);
        position
    }

    /// Sends a colour home, or a whole side to its place, where play would still go on.
    fn with_one_more_home(&self, position: Position, dice: &mut impl Dice) -> Position {
        let board = &self.board;
        let seat = dice.below(self.seats());
        let mut changed = position;
        changed.tokens_mut(seat).fill(Token::at(Place::Home));
        if board.rules.finish == Finish::Places && changed.has_finished(board, seat) && changed.places[seat] == 0 {
            let place = 1 + changed.places.iter().max().unwrap_or(&0);
            board.side(seat).for_each(|seat| changed.places[seat] = place);
        }
        if changed.validate(board).is_ok() { changed } else { position }
    }
}
