//! What the options and the start leave possible, so that a setting that could change nothing is refused.

use super::action::{Action, Part};
use super::board::Board;
use super::event;
use super::rules::{BONUS, Finish, Leaving, MissedCapture, OnceHome, Rules, ThreeDoubles};
use crate::game::Occasion;
use crate::text::{counted, require};

/// A setup takes the place of `tokens`, which may only agree with it.
pub(super) fn check_setup(board: &Board) -> Result<(), String> {
    let tokens = board.rules.tokens;
    for seat in board.seats() {
        require!(
            board.tokens(seat) == tokens,
            "tokens={tokens} has no effect beside a setup, which gives {} {}",
            board.colour(seat),
            counted(board.tokens(seat).into(), "token")
        );
    }
    Ok(())
}

/// A position takes the place of `head-start`.
pub(super) fn check_start(rules: &Rules) -> Result<(), String> {
    require!(rules.head_start == 0, "head-start={} has no effect from a position: leave it out", rules.head_start);
    Ok(())
}

pub(super) fn occasion_of_event(rules: &Rules, event: usize) -> Occasion {
    match event {
        event::ROLL => Occasion::Chance,
        event::HUFF => answer(rules),
        event::MISSED_CAPTURE => play(rules, rules.missed_capture == MissedCapture::Huff),
        event::THIRD_DOUBLE => play(rules, rules.three_doubles != ThreeDoubles::Nothing),
        event::STOPOVER => play(rules, rules.stopover),
        _ => play(rules, true),
    }
}

pub(super) fn occasion_of_action(rules: &Rules, action: Action) -> Occasion {
    let is_die = |steps: u8| (1..=6).contains(&steps);
    let moves_a_die = |part: Part| part.from.in_play() && is_die(part.steps);
    let can_happen = match action {
        Action::Roll(_) => return Occasion::Chance,
        Action::Huff(_) | Action::Waive => return answer(rules),
        Action::Move(Part { from, steps }) => {
            from.in_play() && ((1..=12).contains(&steps) || steps == BONUS && rules.capture_bonus)
        }
        Action::Split(first, second) => {
            moves_a_die(first) && moves_a_die(second) && (rules.split_doubles || first.steps != second.steps)
        }
        Action::Stopover(part, onward) => rules.stopover && moves_a_die(part) && is_die(onward),
        Action::OutAnd(part) => rules.spare_die && moves_a_die(part),
        Action::Crown(_) => !matches!(rules.three_doubles, ThreeDoubles::Jail | ThreeDoubles::Nothing),
        Action::Burn(_) => rules.three_doubles == ThreeDoubles::Jail,
        Action::Out | Action::Pass => true,
    };
    play(rules, can_happen)
}

/// The occasion of a play. The turns stop going round evenly once a player who is home takes no more.
fn play(rules: &Rules, can_happen: bool) -> Occasion {
    if !can_happen {
        Occasion::Never
    } else if rules.finish == Finish::Places || rules.once_home == OnceHome::Waits {
        Occasion::AnyTime
    } else {
        Occasion::OwnTurn
    }
}

/// The occasion of an answer to the question about a huff, which comes in another player's turn.
fn answer(rules: &Rules) -> Occasion {
    let huffs = rules.missed_capture == MissedCapture::Huff || rules.leaving == Leaving::Huff;
    if huffs { Occasion::AnyTime } else { Occasion::Never }
}
