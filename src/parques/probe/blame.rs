//! Which clause another engine has broken, judging by where its result differs.

use crate::game::Blame;
use crate::parques::action::{Action, Place, Roll};
use crate::parques::position::{Phase, Position};
use crate::parques::reference::play::carry_out;
use crate::parques::reference::terms::Situation;

impl Situation<'_> {
    pub(super) fn blame(&self, action: Action, wrong: &Position) -> Blame {
        let board = self.board;
        let seat = self.turn.seat;
        let right = &carry_out(self, action).0;
        let miscounted = |seat, place| right.count(seat, place) != wrong.count(seat, place);
        let misplaced = |seat: usize| {
            let places = right.tokens[seat].iter().chain(&wrong.tokens[seat]).map(|token| token.place);
            places.filter(move |&place| miscounted(seat, place))
        };
        let moved_wrongly = misplaced(seat).next().is_some();
        let victims: Vec<Place> = self.opponents().flat_map(misplaced).collect();
        let on_safe = victims.iter().any(|&place| matches!(place, Place::Track(square) if board.is_safe(square)));
        let frees = action.frees();
        let rolls_again = matches!(wrong.phase, Phase::Playing(turn) if turn.seat == seat && turn.is_extra());
        let (Phase::Playing(due), Phase::Playing(given)) = (right.phase, wrong.phase) else {
            let at_fault = if moved_wrongly { "exact" } else { "capture" };
            return Blame::first(
                !moved_wrongly,
                &[(right.phase == wrong.phase || moved_wrongly, at_fault), (true, "win")],
            );
        };
        Blame::first(
            !moved_wrongly,
            &[
                (matches!(action, Action::Roll(_)), "turn"),
                (self.turn.ask.is_some(), "huff"),
                (self.turn.roll.is_some_and(|roll| self.is_third_double(roll)) && moved_wrongly, "three-doubles"),
                (frees && (miscounted(seat, Place::Jail) || (moved_wrongly && action == Action::Out)), "release"),
                (frees && moved_wrongly, "spare-die"),
                (miscounted(seat, Place::Home), "exact"),
                (miscounted(seat, Place::Jail), "capture"),
                (moved_wrongly, "move"),
                (frees && victims.contains(&self.start()), "exit-capture"),
                (on_safe, "safe"),
                (!victims.is_empty() && matches!(action, Action::Stopover(..)), "stopover"),
                (!victims.is_empty(), "capture"),
                // Marks also go when a turn ends, so they may differ only because it ended at the wrong time.
                (right.tokens != wrong.tokens && (due.ask.is_some() || given.ask.is_some()), "missed-capture"),
                (due.ask != given.ask, "huff"),
                (due.failed != given.failed, "jail-tries"),
                (due.seat != given.seat && !rolls_again, self.clause_of_succession()),
                (due.seat != given.seat && !self.turn.roll.is_some_and(Roll::is_double), "extra-roll"),
                (due.uncounted != given.uncounted, "freeing-doubles"),
                ((due.seat, due.doubles, due.last) != (given.seat, given.doubles, given.last), "three-doubles"),
                (right.tokens != wrong.tokens, "missed-capture"),
            ],
        )
    }

    pub(super) fn clause_of_succession(&self) -> &'static str {
        match self.turn.roll {
            Some(roll) if self.is_third_double(roll) => "three-doubles",
            Some(roll) if roll.is_double() => "extra-roll",
            Some(_) if self.squares().is_empty() => "jail-tries",
            _ => "turn",
        }
    }
}
