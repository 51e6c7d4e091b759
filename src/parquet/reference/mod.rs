//! The reference engine: Parquet clause by clause, on a plain grid.

mod blame;
mod clauses;
mod play;
mod probe;
mod scatter;
mod witness;

use super::action::{Action, Square};
use super::position::{Cell, Colour, Phase, Position, Turn};
use super::rules::{FirstTurn, Rules};
use super::{EVENTS, notation, picture};
use crate::game::{
    Blame, Dice, Effects, Event, Game, Landmark, Next, Notation, NotationError, Objections, Probe, Referee,
};
use crate::text::require;

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub(super) rules: Rules,
}

impl Reference {
    /// The square so many files and ranks away, if it is on the board.
    fn offset(&self, square: Square, files: i8, ranks: i8) -> Option<Square> {
        Square::new(square.file() + files, square.rank() + ranks).filter(|&square| self.on_board(square))
    }

    fn on_board(&self, square: Square) -> bool {
        square.file().max(square.rank()) < self.rules.size as i8
    }

    /// The moves and slides of the right shape, from the right things, for the clauses to sift.
    fn candidates(&self, position: &Position, colour: Colour) -> impl Iterator<Item = Action> {
        const MOVES: [(i8, i8); 10] =
            [(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1), (2, 2), (2, -2), (-2, 2), (-2, -2)];
        const SLIDES: [(i8, i8); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let around = move |square, ways: &'static [(i8, i8)]| {
            ways.iter().filter_map(move |&(files, ranks)| self.offset(square, files, ranks))
        };
        let squares = Square::all(self.rules.size);
        let pieces = squares.clone().filter(move |&square| self.has_piece(position, colour, square));
        let voids = squares.filter(|&square| position[square] == Cell::Void);
        let moves = pieces.flat_map(move |from| around(from, &MOVES).map(move |to| Action::Move(from, to)));
        moves.chain(voids.flat_map(move |to| around(to, &SLIDES).map(move |from| Action::Slide(from, to))))
    }
}

impl Game for Reference {
    type State = Position;
    type Action = Action;

    const EVENTS: &'static [Event] = EVENTS;

    fn seats(&self) -> usize {
        2
    }

    fn seat_name(&self, seat: usize) -> &str {
        Colour::BOTH[seat].name()
    }

    /// Clause `setup`.
    fn start(&self, first: usize) -> Position {
        let (rules, first) = (&self.rules, Colour::BOTH[first]);
        let opening = rules.first_turn != FirstTurn::Full;
        let turn = Turn { opening, first: rules.equaliser.then_some(first), ..Turn::of(first) };
        let mut position = Position { cells: [Cell::Tile; 64], stacks: [0, 0], phase: Phase::Playing(turn) };
        let middle = rules.size as i8 - 1;
        for square in Square::all(rules.size) {
            // The rows of the diamond, counted from Blue's corner.
            let row = square.file() + square.rank();
            let filled = 1..=rules.piece_rows as i8;
            if row == middle && square.file() != 0 && square.rank() != 0 {
                position[square] = Cell::Void;
            } else if filled.contains(&row) {
                position[square] = Cell::Piece(Colour::Blue);
            } else if filled.contains(&(2 * middle - row)) {
                position[square] = Cell::Piece(Colour::Yellow);
            }
        }
        position
    }

    fn next(&self, position: &Position) -> Next {
        match position.phase {
            Phase::Playing(turn) => Next::Seat(turn.colour as usize),
            Phase::Over(outcome) => Next::Over(outcome),
        }
    }

    fn actions(&self, position: &Position, visit: impl FnMut(Action)) {
        if let Phase::Playing(turn) = position.phase {
            let candidates = self.candidates(position, turn.colour).chain([Action::Pass]);
            candidates.filter(|&action| self.accepts(position, action)).for_each(visit);
        }
    }

    fn apply(&self, position: &mut Position, action: Action) -> Effects {
        self.carry_out(position, action)
    }

    fn why_illegal(&self, position: &Position, action: Action) -> String {
        self.explain(position, action)
    }
}

impl Notation for Reference {
    fn read_position(&self, text: &str) -> Result<Position, NotationError> {
        let position = notation::read_position(text, &self.rules)?;
        position.validate(&self.rules)?;
        if let Phase::Playing(turn @ Turn { done: Some(_), .. }) = position.phase {
            require!(
                self.can_play(&position, turn.colour),
                "no second half can follow the one in `done`, so the turn would not stand there"
            );
        }
        Ok(position)
    }

    fn write_position(&self, position: &Position) -> String {
        notation::write_position(position, &self.rules)
    }

    fn read_action(&self, text: &str) -> Result<Action, NotationError> {
        Ok(notation::read_action(text, &self.rules)?)
    }

    fn write_action(&self, action: Action) -> String {
        action.to_string()
    }

    fn picture(&self, position: &Position) -> String {
        picture::picture(position, &self.rules)
    }
}

impl Referee for Reference {
    fn examine(&self, position: &Position, action: Action, objections: &mut Objections) {
        self.examine_action(position, action, objections);
    }
}

impl Probe for Reference {
    fn clauses_at_work(&self, position: &Position, action: Action) -> Vec<&'static str> {
        self.witness(position, action)
    }

    fn spellings(&self, _position: &Position, visit: impl FnMut(Action)) {
        let squares = Square::all(self.rules.size);
        let paths = squares.clone().flat_map(|from| squares.clone().map(move |to| (from, to)));
        paths
            .flat_map(|(from, to)| [Action::Move(from, to), Action::Slide(from, to)])
            .chain([Action::Pass])
            .for_each(visit);
    }

    fn scatter(&self, dice: &mut impl Dice) -> Position {
        self.place_freely(dice)
    }

    fn clauses_in_the_way(&self, position: &Position) -> Vec<&'static str> {
        let Phase::Playing(turn) = position.phase else { return Vec::new() };
        self.candidates(position, turn.colour).filter_map(|action| self.sole_objection(position, action)).collect()
    }

    fn landmarks(&self, position: &Position, legal: &[Action], mut visit: impl FnMut(Landmark)) {
        legal.iter().for_each(|&action| self.visit_landmarks(position, action, &mut visit));
        self.visit_obstacles(position, visit);
    }

    fn afresh(&self, other: &Reference, position: &Position) -> Option<Position> {
        self.without_memory(position).filter(|_| other.rules.size == self.rules.size)
    }

    fn simpler(&self, position: &Position) -> Vec<Position> {
        self.nearer_the_setup(position)
    }

    fn force(&self, position: &Position, action: Action) -> Option<Position> {
        let (Phase::Playing(turn), mut after) = (position.phase, *position) else { return None };
        let from_nothing = matches!(action, Action::Move(from, _) if !self.has_piece(position, turn.colour, from));
        (!from_nothing).then(|| self.carry_out(&mut after, action)).map(|_| after)
    }

    fn blame(&self, position: &Position, action: Action, wrong: &str) -> Option<Blame> {
        Some(self.blame_result(position, action, &notation::read_position(wrong, &self.rules).ok()?))
    }

    fn fields(&self, position: &Position) -> Vec<(String, String)> {
        notation::fields(position, &self.rules)
    }

    fn read_field(&self, name: &str, value: &str) -> Result<String, String> {
        notation::read_field(name, value, &self.rules)
    }
}
