//! What a legal action does.

use super::Reference;
use super::clauses::Shape;
use crate::game::{Effects, Outcome};
use crate::parquet::action::{Action, Square};
use crate::parquet::event;
use crate::parquet::position::{Cell, Colour, Half, Phase, Position, Turn};
use crate::parquet::rules::HalfTurn;

impl Reference {
    pub(super) fn carry_out(&self, position: &mut Position, action: Action) -> Effects {
        let Phase::Playing(before) = position.phase else { return Effects::NONE };
        let (mut turn, mut effects) = (Turn { passed: false, ..before }, Effects::NONE);
        let half = match action {
            Action::Move(from, to) => {
                self.move_piece(position, turn.colour, from, to, &mut effects);
                turn.last_move[turn.colour as usize] = self.rules.no_return.then_some((from, to));
                Some(Half::Piece)
            }
            Action::Slide(from, to) => {
                (position[from], position[to]) = (Cell::Void, Cell::Tile);
                effects.add(event::SLIDE, 1);
                effects
                    .add(event::GOAL_VOID, Colour::BOTH.map(|colour| colour.goal(&self.rules)).contains(&from).into());
                turn.last_slide = self.rules.no_return.then_some((from, to));
                Some(Half::Tile)
            }
            Action::Pass => {
                effects.add(event::PASS, 1);
                turn.passed = !turn.opening;
                None
            }
        };
        if half.is_some_and(|half| self.second_half_is_due(position, &turn, half)) {
            position.phase = Phase::Playing(Turn { done: half, ..turn });
        } else {
            effects.end_turn();
            position.phase = match self.outcome(position, &turn, before.passed) {
                Some(outcome) => Phase::Over(outcome),
                None => Phase::Playing(Turn { colour: turn.colour.other(), done: None, opening: false, ..turn }),
            };
        }
        effects
    }

    /// Clauses `step`, `leap` and `stack`.
    fn move_piece(&self, position: &mut Position, colour: Colour, from: Square, to: Square, effects: &mut Effects) {
        let goal = colour.goal(&self.rules);
        if from == goal {
            position.stacks[colour as usize] -= 1;
            effects.add(event::UNSTACK, 1);
        } else {
            position[from] = Cell::Tile;
        }
        if to == goal {
            position.stacks[colour as usize] += 1;
            effects.add(event::STACK, 1);
        } else {
            position[to] = Cell::Piece(colour);
        }
        let kind = match Shape::of(colour, from, to) {
            Shape::LeapForward => event::LEAP_FORWARD,
            Shape::LeapSideways => event::LEAP_SIDEWAYS,
            Shape::LeapBackward => event::LEAP_BACKWARD,
            _ => event::STEP,
        };
        effects.add(kind, 1);
    }

    /// Clauses `turn`, `forfeit`, `first-turn` and `win`, once `half` has been played.
    fn second_half_is_due(&self, position: &Position, turn: &Turn, half: Half) -> bool {
        let closes = turn.done.is_some() || turn.opening || self.opening_half().is_some_and(|opening| opening != half);
        let other = if half == Half::Piece { Half::Tile } else { Half::Piece };
        !closes
            && !self.is_complete(position, turn.colour)
            && (self.rules.half_turn == HalfTurn::Forfeit || self.can_make(position, turn, other))
    }

    fn is_complete(&self, position: &Position, colour: Colour) -> bool {
        position.stack(colour) == self.rules.stack
    }

    /// Clauses `win`, `equaliser` and `blocked`, at the end of a turn.
    fn outcome(&self, position: &Position, turn: &Turn, followed_a_pass: bool) -> Option<Outcome> {
        let (mover, other) = (turn.colour, turn.colour.other());
        match (self.is_complete(position, mover), self.is_complete(position, other)) {
            (true, true) => Some(Outcome::DRAW),
            (true, false) if turn.first == Some(mover) => None,
            (true, false) => Some(Outcome::win(mover as usize)),
            (false, true) => Some(Outcome::win(other as usize)),
            (false, false) => (turn.passed && followed_a_pass).then_some(Outcome::BLOCKED),
        }
    }
}
