//! What a legal action does.

use super::table::Table;
use crate::game::Effects;
use crate::parques::action::{Action, Part, Place, Roll};
use crate::parques::event;
use crate::parques::position::{Phase, Position, Token, Turn};
use crate::parques::rules::{FreeingDoubles, MissedCapture};

/// The next position, while it is being made from `before`.
struct Change<'a> {
    before: Table<'a>,
    position: Position,
    turn: Turn,
    effects: Effects,
}

impl Table<'_> {
    pub(super) fn carry_out(&self, action: Action) -> (Position, Effects) {
        let mut change = Change { before: *self, position: *self.position, turn: self.turn, effects: Effects::NONE };
        match (action, self.turn.roll) {
            (Action::Roll(roll), _) => {
                change.turn.roll = Some(roll);
                change.effects.add(event::ROLL, 1);
            }
            (Action::Huff(place), _) => change.huff(place),
            (play, Some(roll)) => change.play(roll, play),
            (_, None) => change.turn.ask = self.turn.ask.and_then(|asked| change.ask_after(asked)),
        }
        change.finish()
    }
}

impl Change<'_> {
    fn own(&mut self) -> &mut [Token; 4] {
        &mut self.position.tokens[self.turn.seat]
    }

    /// Which token a play takes from a square: the marked one first, and never one that it has already taken.
    fn take(&mut self, from: Place, taken: Option<usize>) -> usize {
        let here = |&token: &usize| self.before.tokens()[token].place == from && Some(token) != taken;
        // Failing those, the spare die is the freed token's, which has not been sorted from the front yet.
        (0..self.before.tokens().len()).find(here).unwrap_or(0)
    }

    /// Puts a token somewhere. It keeps its mark while it is in play.
    fn put(&mut self, token: usize, place: Place) {
        let token = &mut self.own()[token];
        *token = Token { place, marked: token.marked && place.in_play() };
    }

    fn play(&mut self, roll: Roll, play: Action) {
        self.mark_missed_captures(roll, play);
        match play {
            Action::Move(part) => _ = self.move_token(part, None),
            Action::Split(first, second) => {
                let taken = self.move_token(first, None);
                self.move_token(second, Some(taken));
            }
            Action::Stopover(part, onward) => {
                self.move_token(part, None);
                self.move_token(Part { steps: part.steps + onward, ..part }, None);
                self.effects.add(event::STOPOVER, 1);
            }
            Action::Out => self.free(roll),
            Action::OutAnd(part) => {
                self.free(roll);
                self.move_token(part, None);
            }
            Action::Crown(place) | Action::Burn(place) => {
                let token = self.take(place, None);
                self.put(token, if play == Action::Crown(place) { Place::Home } else { Place::Jail });
            }
            _ => {}
        }
        self.account_for_roll(roll, play);
        if self.position.has_marks(self.turn.seat) {
            self.turn.ask = self.ask_after(self.turn.seat);
        }
    }

    /// Clause `missed-capture`.
    fn mark_missed_captures(&mut self, roll: Roll, play: Action) {
        let before = self.before;
        if before.rules.missed_capture == MissedCapture::Huff && !before.captures(play) {
            let plays = before.capturing_plays(roll);
            let squares: Vec<Place> = plays.into_iter().flat_map(|other| before.attackers(other)).collect();
            self.own().iter_mut().filter(|token| squares.contains(&token.place)).for_each(|token| token.marked = true);
            self.effects.add(event::MISSED_CAPTURE, (!squares.is_empty()).into());
        }
    }

    /// Clauses `move` and `capture`. Returns the token that moved.
    fn move_token(&mut self, part: Part, taken: Option<usize>) -> usize {
        let (token, end) = (self.take(part.from, taken), self.before.end_of(part).unwrap_or(part.from));
        self.put(token, end);
        self.turn.last = end.in_play().then_some(end);
        if self.before.captures_on(end) {
            self.jail_opponents(end);
        }
        token
    }

    /// Clauses `release` and `exit-capture`.
    fn free(&mut self, roll: Roll) {
        let (freed, start) = (self.before.frees(roll), self.before.start());
        (0..freed.into()).for_each(|token| self.put(token, start));
        self.effects.add(event::RELEASE, freed);
        self.turn.last = Some(start);
        if self.before.rules.exit_capture {
            self.jail_opponents(start);
        }
    }

    fn jail_opponents(&mut self, place: Place) {
        for seat in self.before.opponents() {
            for token in self.position.tokens[seat].iter_mut().filter(|token| token.place == place) {
                *token = Token::at(Place::Jail);
                self.effects.add(event::CAPTURE, 1);
            }
        }
    }

    /// Clauses `extra-roll`, `three-doubles` and `jail-tries`: what the roll leaves of the turn.
    fn account_for_roll(&mut self, roll: Roll, play: Action) {
        let (before, fresh) = (self.before, Turn::of(self.turn.seat));
        if before.is_third_double(roll) {
            self.effects.add(event::THIRD_DOUBLE, 1);
            self.turn = fresh;
        } else if roll.is_double() {
            self.effects.add(event::EXTRA_ROLL, 1);
            self.turn = Turn { failed: 0, roll: None, ..self.turn };
            let freed = matches!(play, Action::Out | Action::OutAnd(_));
            if freed && before.rules.freeing_doubles == FreeingDoubles::Uncounted {
                self.turn.uncounted = true;
            } else {
                self.turn.doubles = (self.turn.doubles + 1).min(2);
            }
        } else if before.has_jail_tries() && self.turn.failed + 1 < before.rules.jail_tries {
            self.turn = Turn { failed: self.turn.failed + 1, ..fresh };
        } else {
            self.effects.add(event::JAIL_TURN, (before.squares().is_empty() && !self.turn.is_extra()).into());
            self.turn = fresh;
        }
    }

    /// Clause `huff`: the opponent to ask once this seat has had its say.
    fn ask_after(&self, seat: usize) -> Option<usize> {
        Some((seat + 1) % self.before.board.seats().len()).filter(|&next| next != self.turn.seat)
    }

    fn huff(&mut self, place: Place) {
        let token = self.take(place, None);
        self.put(token, Place::Jail);
        self.clear_marks();
        self.effects.add(event::HUFF, 1);
        let (board, seat) = (self.before.board, self.turn.seat);
        self.turn.last = self.turn.last.filter(|&last| self.position.count(board, seat, last) > 0);
        self.turn.ask = None;
    }

    fn clear_marks(&mut self) {
        self.own().iter_mut().for_each(|token| token.marked = false);
    }

    /// Clauses `win` and `turn`.
    fn finish(mut self) -> (Position, Effects) {
        let (board, turn) = (self.before.board, self.turn);
        self.position.phase = if self.position.count(board, turn.seat, Place::Home) == board.rules.tokens {
            self.effects.end_turn();
            Phase::Won(turn.seat)
        } else if turn == Turn::of(turn.seat) {
            // No roll to play, no one to ask, and no further roll earned.
            self.effects.end_turn();
            self.clear_marks();
            Phase::Playing(Turn::of((turn.seat + 1) % board.seats().len()))
        } else {
            Phase::Playing(turn)
        };
        self.position.sort(board);
        (self.position, self.effects)
    }
}
