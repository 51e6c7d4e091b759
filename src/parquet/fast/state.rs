//! The packed state, and its conversion to and from a position.

use super::movegen::View;
use crate::game::Outcome;
use crate::parquet::action::Square;
use crate::parquet::position::{Cell, Colour, Half, Path, Phase, Position, Swap, Turn};

/// A Parquet position, packed into bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// Each side's pieces, its stack apart.
    pub(crate) pieces: [u64; 2],
    pub(crate) voids: u64,
    pub(crate) stacks: [u8; 2],
    pub(crate) memory: Memory,
    pub(crate) swap: Swap,
}

/// All but the board. A finished game keeps only its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    /// The ends of Blue's last move, Yellow's last move and the last slide; equal ends mean none.
    pub(crate) last: [[u8; 2]; 3],
    pub(crate) turn: u8,
    pub(crate) stage: Stage,
    pub(crate) passed: bool,
    /// The side that moved first, or [`NOBODY`] where that cannot matter.
    pub(crate) first: u8,
}

pub(super) const LAST_SLIDE: usize = 2;
pub(super) const NOBODY: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Nothing of the turn has been played.
    Fresh,
    Moved,
    Slid,
    /// The shortened first turn.
    Opening,
    /// The side in `turn` has won.
    Won,
    Drawn,
    Blocked,
}

impl Memory {
    pub(super) const fn blank(turn: u8, stage: Stage) -> Memory {
        Memory { last: [[0; 2]; 3], turn, stage, passed: false, first: NOBODY }
    }
}

/// In whole numbers, since a search's play depends on it. It tells every two states apart, as a key may rest on it.
impl std::hash::Hash for State {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let State { pieces, voids, stacks, memory, swap } = *self;
        let Memory { last: [[a, b], [c, d], [e, f]], turn, stage, passed, first } = memory;
        let flags = turn + 2 * u8::from(passed) + 4 * first + 16 * stage as u8;
        let rest = u64::from_le_bytes([a, b, c, d, e, f, flags, stacks[0] + 16 * stacks[1]]);
        [pieces[0], pieces[1], voids, rest].into_iter().for_each(|word| hasher.write_u64(word));
        if swap != Swap::No {
            hasher.write_u64(swap as u64);
        }
    }
}

impl State {
    /// The side to act.
    #[inline(always)]
    pub(crate) fn turn(&self) -> usize {
        usize::from(self.memory.turn & 1)
    }

    #[inline(always)]
    pub(crate) fn stage(&self) -> Stage {
        self.memory.stage
    }

    #[inline(always)]
    pub(super) fn outcome(&self) -> Option<Outcome> {
        match self.memory.stage {
            Stage::Won => Some(Outcome::win(self.turn())),
            Stage::Drawn => Some(Outcome::DRAW),
            Stage::Blocked => Some(Outcome::BLOCKED),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn view(&self, side: usize) -> View {
        let ban = |[from, to]: [u8; 2]| 1u64.wrapping_shl(from.into()) ^ 1u64.wrapping_shl(to.into());
        View {
            own: self.pieces[side],
            other: self.pieces[1 - side],
            voids: self.voids,
            own_stack: self.stacks[side].into(),
            other_stack: self.stacks[1 - side].into(),
            move_ban: ban(self.memory.last[side]),
            slide_ban: ban(self.memory.last[LAST_SLIDE]),
        }
    }

    pub(crate) fn pack(position: &Position) -> State {
        let board =
            |cell| position.squares().filter(|&square| position.at(square) == cell).map(|square| 1 << square.0).sum();
        let ends = |path: Option<Path>| path.map_or([0; 2], |(from, to)| [from.0, to.0]);
        let memory = match position.phase {
            Phase::Over(Outcome::DRAW) => Memory::blank(0, Stage::Drawn),
            Phase::Over(outcome) => match outcome.winner() {
                Some(winner) => Memory::blank(winner as u8, Stage::Won),
                None => Memory::blank(0, Stage::Blocked),
            },
            Phase::Playing(turn) => Memory {
                last: [turn.last_move[0], turn.last_move[1], turn.last_slide].map(ends),
                turn: turn.colour as u8,
                stage: match turn.done {
                    Some(Half::Piece) => Stage::Moved,
                    Some(Half::Tile) => Stage::Slid,
                    None if turn.opening => Stage::Opening,
                    None => Stage::Fresh,
                },
                passed: turn.passed,
                first: turn.first.map_or(NOBODY, |colour| colour as u8),
            },
        };
        let pieces = Colour::BOTH.map(|colour| board(Cell::Piece(colour)));
        State { pieces, voids: board(Cell::Void), stacks: position.stacks, memory, swap: position.swap }
    }

    pub(crate) fn unpack(&self, size: u8) -> Position {
        let layers = [
            (self.pieces[0], Cell::Piece(Colour::Blue)),
            (self.pieces[1], Cell::Piece(Colour::Yellow)),
            (self.voids, Cell::Void),
        ];
        let cell = |bit| layers.iter().find(|(board, _)| board >> bit & 1 == 1).map_or(Cell::Tile, |layer| layer.1);
        let [blue, yellow, slide] =
            self.memory.last.map(|[from, to]| (from != to).then_some((Square(from), Square(to))));
        let turn = Turn {
            colour: Colour::BOTH[self.turn()],
            done: match self.memory.stage {
                Stage::Moved => Some(Half::Piece),
                Stage::Slid => Some(Half::Tile),
                _ => None,
            },
            last_move: [blue, yellow],
            last_slide: slide,
            passed: self.memory.passed,
            opening: self.memory.stage == Stage::Opening,
            first: Colour::BOTH.get(usize::from(self.memory.first)).copied(),
        };
        let phase = self.outcome().map_or(Phase::Playing(turn), Phase::Over);
        Position { cells: std::array::from_fn(cell), stacks: self.stacks, phase, size, swap: self.swap }
    }
}
