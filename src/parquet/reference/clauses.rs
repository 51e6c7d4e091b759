//! The clauses that can refuse an action.

use super::Reference;
use crate::game::{Objections, Outcome, Referee};
use crate::parquet::action::{Action, Square};
use crate::parquet::position::{Cell, Colour, Half, Phase, Position, Turn};
use crate::parquet::rules::{CornerTiles, FirstTurn, HalfTurn, LeapOver, Leaps, Order, OwnCorner, Stacked};

/// The shape of a piece's move, as its owner sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Step,
    LeapForward,
    LeapSideways,
    LeapBackward,
    /// Two squares along a rank or a file.
    StraightJump,
    Other,
}

impl Shape {
    pub(super) fn of(colour: Colour, from: Square, to: Square) -> Shape {
        let (start, end) = if colour == Colour::Blue { (from, to) } else { (to, from) };
        match (end.file() - start.file(), end.rank() - start.rank()) {
            (1, 0) | (0, 1) | (1, 1) => Shape::Step,
            (2, 2) => Shape::LeapForward,
            (2, -2) | (-2, 2) => Shape::LeapSideways,
            (-2, -2) => Shape::LeapBackward,
            (2 | -2, 0) | (0, 2 | -2) => Shape::StraightJump,
            _ => Shape::Other,
        }
    }
}

impl Reference {
    pub(super) fn has_piece(&self, position: &Position, colour: Colour, square: Square) -> bool {
        position[square] == Cell::Piece(colour) || self.has_stack(position, colour, square)
    }

    fn has_stack(&self, position: &Position, colour: Colour, square: Square) -> bool {
        square == colour.goal(&self.rules) && position.stack(colour) > 0
    }

    fn is_occupied(&self, position: &Position, square: Square) -> bool {
        Colour::BOTH.into_iter().any(|colour| self.has_piece(position, colour, square))
    }

    /// Whether the player to act has a legal move or slide.
    pub(super) fn can_play(&self, position: &Position, colour: Colour) -> bool {
        self.candidates(position, colour).any(|action| self.accepts(position, action))
    }

    pub(super) fn examine_action(&self, position: &Position, action: Action, no: &mut Objections) {
        let turn = match position.phase {
            Phase::Playing(turn) => turn,
            Phase::Over(outcome) => {
                let clause = if outcome == Outcome::BLOCKED { "blocked" } else { "win" };
                no.raise(true, clause, format_args!("the game is over"));
                return;
            }
        };
        let half = match action {
            Action::Move(..) => Half::Piece,
            Action::Slide(..) => Half::Tile,
            Action::Pass => {
                no.raise(
                    self.can_play(position, turn.colour) || turn.done.is_some(),
                    "forfeit",
                    format_args!("only a player with no legal first half passes"),
                );
                return;
            }
        };
        self.examine_turn(position, &turn, half, no);
        self.examine_half(position, &turn, action, no);
        if !no.any() && turn.done.is_none() && self.rules.half_turn == HalfTurn::Forfeit {
            let mut after = *position;
            let ends_turn = self.carry_out(&mut after, action).ends_turn();
            let stranded = !ends_turn && !self.can_play(&after, turn.colour);
            no.raise(stranded, "forfeit", format_args!("no second half could follow {action}"));
        }
    }

    /// Clauses `turn` and `first-turn`: is it time for this half?
    fn examine_turn(&self, position: &Position, turn: &Turn, half: Half, no: &mut Objections) {
        if turn.opening {
            let due = if self.rules.first_turn == FirstTurn::Move { Half::Piece } else { Half::Tile };
            no.raise(half != due, "first-turn", format_args!("the first turn is the other half alone"));
            return;
        }
        no.raise(turn.done == Some(half), "turn", format_args!("that half of the turn has been played"));
        if let Some(opening) = self.opening_half().filter(|&opening| turn.done.is_none() && opening != half) {
            let alone = self.rules.half_turn == HalfTurn::Play && !self.can_make(position, turn, opening);
            no.raise(!alone, "turn", format_args!("the option `order` opens the turn with the other half"));
        }
    }

    /// The half that must open a turn, under a fixed order.
    pub(super) fn opening_half(&self) -> Option<Half> {
        match self.rules.order {
            Order::Either => None,
            Order::PieceFirst => Some(Half::Piece),
            Order::TileFirst => Some(Half::Tile),
        }
    }

    /// Whether the board allows any move, or any slide, whatever the order of the turn.
    pub(super) fn can_make(&self, position: &Position, turn: &Turn, half: Half) -> bool {
        self.candidates(position, turn.colour)
            .filter(|action| matches!(action, Action::Move(..)) == (half == Half::Piece))
            .any(|action| Objections::none(|no| self.examine_half(position, turn, action, no)))
    }

    fn examine_half(&self, position: &Position, turn: &Turn, action: Action, no: &mut Objections) {
        match action {
            Action::Move(from, to) => self.examine_move(position, turn, from, to, no),
            Action::Slide(from, to) => self.examine_slide(position, turn, from, to, no),
            Action::Pass => {}
        }
    }

    fn examine_move(&self, position: &Position, turn: &Turn, from: Square, to: Square, no: &mut Objections) {
        let (rules, colour) = (&self.rules, turn.colour);
        let (name, goal, corner) = (colour.name(), colour.goal(rules), colour.corner(rules));
        no.raise(!self.has_piece(position, colour, from), "turn", format_args!("{name} has no piece on {from}"));
        no.raise(!self.on_board(to), "step", format_args!("{to} is off the board"));
        match Shape::of(colour, from, to) {
            Shape::Step => {}
            Shape::Other => {
                no.raise(true, "step", format_args!("{to} is not one of the three neighbours ahead of {from}"));
            }
            shape => self.examine_leap(position, colour, from, to, shape, no),
        }
        no.raise(position[to] == Cell::Void, "void", format_args!("{to} is a void"));
        no.raise(to != goal && self.is_occupied(position, to), "occupied", format_args!("{to} is occupied"));
        no.raise(from == goal && rules.stacked == Stacked::Locked, "stack", format_args!("a stacked piece is locked"));
        let buried = self.has_stack(position, colour.other(), from);
        no.raise(buried, "own-corner", format_args!("a piece on {from} is beneath the opponent's stack"));
        let closed = to == corner && rules.own_corner == OwnCorner::Closed;
        no.raise(closed, "own-corner", format_args!("{name}'s own corner is closed"));
        let returns = turn.last_move[colour as usize] == Some((to, from));
        no.raise(returns, "piece-return", format_args!("it reverses {name}'s last move, {to}-{from}"));
    }

    fn examine_leap(
        &self,
        position: &Position,
        colour: Colour,
        from: Square,
        to: Square,
        shape: Shape,
        no: &mut Objections,
    ) {
        if no.raise(shape == Shape::StraightJump, "leap", format_args!("a leap is diagonal")) {
            return;
        }
        let allowed = match self.rules.leaps {
            Leaps::Any => true,
            Leaps::NoBackward => shape != Shape::LeapBackward,
            Leaps::Forward => shape == Shape::LeapForward,
            Leaps::None => false,
        };
        no.raise(!allowed, "leap", format_args!("the option `leaps` rules out that direction"));
        let over = Square(from.0.midpoint(to.0));
        match position[over] {
            Cell::Void => no.raise(true, "void", format_args!("it leaps over the void on {over}")),
            Cell::Tile => no.raise(true, "leap", format_args!("there is no piece on {over} to leap over")),
            Cell::Piece(owner) => {
                let barred = if owner == colour { LeapOver::Opponent } else { LeapOver::Own };
                let reason = format_args!("the option `leap-over` rules out the piece on {over}");
                no.raise(self.rules.leap_over == barred, "leap", reason)
            }
        };
    }

    fn examine_slide(&self, position: &Position, turn: &Turn, from: Square, to: Square, no: &mut Objections) {
        let empty = self.on_board(from) && position[from] == Cell::Tile && !self.is_occupied(position, from);
        no.raise(!empty, "slide", format_args!("{from} is not an empty tile"));
        no.raise(position[to] != Cell::Void, "slide", format_args!("{to} is not a void"));
        let distance = from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank());
        no.raise(distance != 1, "slide", format_args!("{to} is not beside {from}"));
        let in_corner = Colour::BOTH.into_iter().any(|colour| colour.corner(&self.rules) == from);
        let fixed = in_corner && self.rules.corner_tiles == CornerTiles::Fixed;
        no.raise(fixed, "slide", format_args!("the corner tiles are fixed"));
        let returns = turn.last_slide == Some((to, from));
        no.raise(returns, "tile-return", format_args!("it reverses the last slide, {to}~{from}"));
    }
}
