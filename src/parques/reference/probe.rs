//! Choosing and simplifying the positions that are put to another engine.

use super::Reference;
use super::table::Table;
use crate::game::{Game, Landmark};
use crate::parques::action::{Action, Part, Place, Roll};
use crate::parques::position::{Phase, Position, Token, Turn};

impl Table<'_> {
    pub(super) fn landmarks(&self, action: Action, mut visit: impl FnMut(Landmark)) {
        let Turn { seat, failed, doubles, uncounted, last, roll, ask } = self.turn;
        let (kind, double) = (std::mem::discriminant(&action), roll.is_some_and(Roll::is_double));
        let (jailed, home) = (self.count(Place::Jail), self.count(Place::Home));
        let marks = self.tokens().iter().filter(|token| token.marked).count();
        visit(Landmark::major(("stage", kind, double, failed, doubles, uncounted, last.is_some(), marks.min(2))));
        visit(Landmark::major(("tokens", kind, double, jailed, home)));
        visit(Landmark::major(("seats", kind, seat, ask)));
        match action {
            Action::Move(part) | Action::OutAnd(part) | Action::Stopover(part, _) => self.on_way(part, 0, &mut visit),
            Action::Split(first, second) => {
                self.on_way(first, 1, &mut visit);
                self.on_way(second, 2, &mut visit);
                let (one, other) = (self.end_of(first), self.end_of(second));
                let captures = [one, other].map(|end| end.is_some_and(|end| self.captures_on(end)));
                let meetings = (first.from == second.from, one == other, one == Some(second.from));
                visit(Landmark::major(("split", meetings, other == Some(first.from), captures, double, marks > 0)));
            }
            Action::Crown(place) | Action::Burn(place) | Action::Huff(place) => {
                let shared = self.count(place) > 1;
                visit(Landmark::major(("taken", kind, place)));
                visit(Landmark::major(("company", kind, shared, last == Some(place), marks, doubles)));
                visit(Landmark::minor(("taken by", kind, place, seat)));
            }
            Action::Out => {
                visit(Landmark::major(("freed", roll, jailed)));
                visit(Landmark::major(("exit", seat, self.has_opponent_on(self.start()), self.count(self.start()))));
            }
            Action::Pass => {
                for token in self.tokens().iter().filter(|token| token.place.in_play()) {
                    visit(Landmark::minor(("stuck", token.place, roll)));
                }
            }
            Action::Roll(Roll::Two(1, 1) | Roll::One(1)) => {
                visit(Landmark::major((
                    "rolling",
                    home,
                    self.squares().first().filter(|at| matches!(at, Place::Row(_))),
                )));
            }
            Action::Roll(_) | Action::Waive => {}
        }
    }

    /// The landmarks of one token's move. `share` tells a whole play from either half of a split.
    fn on_way(&self, part: Part, share: u8, visit: &mut impl FnMut(Landmark)) {
        let (seat, Some(end)) = (self.turn.seat, self.end_of(part)) else { return };
        let marked = self.tokens().iter().any(|token| token.place == part.from && token.marked);
        visit(Landmark::major(("from", seat, part.from)));
        visit(Landmark::major(("to", seat, end)));
        visit(Landmark::minor(("way", seat, part)));
        if !matches!(end, Place::Track(_)) {
            visit(Landmark::major(("turn in", self.board.progress(seat, part.from), part.steps)));
            visit(Landmark::major(("marked", marked, end == Place::Home, share, self.count(part.from))));
            return;
        }
        visit(Landmark::minor(("joins", end, self.count(end) > 0)));
        for other in self.opponents() {
            let met = self.position.count(self.board, other, end);
            if met > 0 {
                visit(Landmark::major(("meets", seat, end)));
                visit(Landmark::major(("meets by", end, share > 0)));
                visit(Landmark::major(("crowd", met, self.captures_on(end), share, marked, self.turn.doubles)));
                visit(Landmark::minor(("victim", end, other)));
                visit(Landmark::minor(("victims", end, met > 1)));
            }
        }
    }
}

impl Reference {
    /// Colours that the other table lacks are in jail here, and tokens that it lacks are at home.
    pub(super) fn reseat(&self, other: &Table<'_>) -> Option<Position> {
        let seat_of = |seat| self.board.seats().find(|&own| self.board.arm(own) == other.board.arm(seat));
        let turn = Turn::of(seat_of(other.turn.seat)?);
        let mut position = self.start(turn.seat);
        for (theirs, own) in other.board.seats().filter_map(|seat| Some((seat, seat_of(seat)?))) {
            for token in 0..self.board.rules.tokens.into() {
                position.tokens[own][token] = Token::at(other.position.tokens[theirs][token].place);
            }
        }
        position.phase = Phase::Playing(Turn { roll: other.turn.roll, ..turn });
        self.settled(position)
    }

    pub(super) fn with_fewer_in_play(&self, position: &Position) -> Vec<Position> {
        let in_play = |seat: usize| (0..4).filter(move |&token| position.tokens[seat][token].place.in_play());
        let sent = |tokens: &[(usize, usize)], place| {
            let mut simpler = *position;
            tokens.iter().for_each(|&(seat, token)| simpler.tokens[seat][token] = Token::at(place));
            self.settled(simpler).filter(|simpler| simpler != position)
        };
        let of = |seat| in_play(seat).map(|token| (seat, token)).collect::<Vec<_>>();
        let colours = self.board.seats().filter(|&seat| in_play(seat).count() > 1).map(|s| sent(&of(s), Place::Jail));
        let each =
            self.board.seats().flat_map(of).flat_map(|one| [Place::Jail, Place::Home].map(|to| sent(&[one], to)));
        colours.chain(each).flatten().collect()
    }

    /// The position in its canonical order, if it is valid.
    fn settled(&self, mut position: Position) -> Option<Position> {
        let on_board = |token: &Token| !matches!(token.place, Place::Track(square) if square > self.board.track());
        if !position.tokens.as_flattened().iter().all(on_board) || position.validate(&self.board).is_err() {
            return None;
        }
        position.sort(&self.board);
        let table = self.table(&position)?;
        table.turn.roll.is_none_or(|roll| matches!(roll, Roll::One(_)) == table.rolls_one_die()).then_some(position)
    }
}
