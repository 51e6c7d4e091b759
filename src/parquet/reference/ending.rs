//! How the clauses end a turn or the game, in the rules page's order.
//!
//! `before` is how things stood before the action, and `after` how it has left the board.

use super::forbid::can_make;
use super::terms::{Situation, half_of};
use crate::game::{Effects, Outcome};
use crate::parquet::action::Action;
use crate::parquet::position::{Half, Phase, Swap, Turn};
use crate::parquet::rules::HalfTurn;

/// Who acts next, or how the game has ended.
pub(super) fn what_follows(before: &Situation, action: Action, after: &Situation, effects: &mut Effects) -> Phase {
    if action == Action::Swap {
        // The turn is spent, but the same colour is still to act: it is the other player who now has it.
        effects.end_turn();
        return Phase::Playing(before.turn);
    }
    let mut next = Turn { passed: counts_as_a_pass(before, action), ..after.turn };
    if let Some(half) = half_of(action)
        && turn(after, half) == Progress::GoesOn
    {
        next.done = Some(half);
        return Phase::Playing(next);
    }
    effects.end_turn();
    let by_stacks = if after.rules.equaliser { equaliser(after) } else { win(after) };
    if let Some(outcome) = by_stacks.or(blocked(before, action)) {
        return Phase::Over(outcome);
    }
    next.colour = after.player().other();
    next.done = None;
    next.opening = false;
    Phase::Playing(next)
}

#[derive(PartialEq)]
enum Progress {
    GoesOn,
    Ends,
}

/// A turn goes on to its other half, unless one of these ends it.
fn turn(after: &Situation, half: Half) -> Progress {
    let was_second_half = after.turn.done.is_some();
    let was_last_in_order = after.opening_half() == Some(half.other());
    let completed_the_stack = after.is_complete(after.player());
    if was_second_half || was_last_in_order || completed_the_stack || first_turn(after) || forfeit(after, half) {
        Progress::Ends
    } else {
        Progress::GoesOn
    }
}

/// Under `half-turn=play`, a turn ends at once if its other half cannot be made.
fn forfeit(after: &Situation, half: Half) -> bool {
    after.rules.half_turn == HalfTurn::Play && !can_make(after, half.other())
}

/// A side that completes its stack wins at once.
fn win(after: &Situation) -> Option<Outcome> {
    if after.is_complete(after.player()) { Some(Outcome::win(after.player().seat())) } else { None }
}

/// Two passes in a row end the game with no winner.
fn blocked(before: &Situation, action: Action) -> Option<Outcome> {
    if before.turn.passed && counts_as_a_pass(before, action) { Some(Outcome::BLOCKED) } else { None }
}

/// The pass of a shortened first turn does not count towards `blocked`.
fn counts_as_a_pass(before: &Situation, action: Action) -> bool {
    action == Action::Pass && !before.turn.opening
}

/// A shortened first turn ends after its one half.
fn first_turn(after: &Situation) -> bool {
    after.turn.opening
}

/// The game is decided only at the end of the second player's turn, when both have had as many.
fn equaliser(after: &Situation) -> Option<Outcome> {
    if after.turn.first == Some(after.player()) {
        return None;
    }
    let second = after.player();
    let first = second.other();
    match (after.is_complete(first), after.is_complete(second)) {
        (true, true) => Some(Outcome::DRAW),
        (true, false) => Some(Outcome::win(first.seat())),
        (false, true) => Some(Outcome::win(second.seat())),
        (false, false) => None,
    }
}

/// The swap is offered at the end of the first turn, and stands until the next action.
pub(super) fn swap(before: &Situation, action: Action, phase: Phase, effects: Effects) -> Swap {
    match before.position.swap {
        Swap::Soon if matches!(phase, Phase::Over(_)) => Swap::No,
        Swap::Soon if effects.ends_turn() => Swap::Offered,
        Swap::Offered if action == Action::Swap => Swap::Taken,
        Swap::Offered => Swap::No,
        unchanged => unchanged,
    }
}
