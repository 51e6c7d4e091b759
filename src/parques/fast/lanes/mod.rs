//! Random games played side by side in vector lanes, a byte for each game.
//!
//! In one step every game either rolls and plays, or has one opponent answer about a huff. A step is a series of
//! loops over the lanes with no branch inside, which is what lets the compiler turn them into vector instructions.
//! Loops on bytes are kept apart from those on wider numbers, since the widest sets how many lanes a vector holds.

#![allow(clippy::needless_range_loop, reason = "one lane number indexes many arrays")]

mod choose;
mod play;

use super::Parques;
use super::menu::{Occasion, PASS};
use super::state::{State, roll};
use crate::game::{Batch, Game, MAX_SEATS, Outcome, Record, Watcher};
use crate::parques::action::Action;
use crate::random::Streams;

const LANES: usize = 64;

/// A byte for each game in flight. Where it holds a fact, that is 0 or 1.
type Lane = [u8; LANES];

const ZERO: Lane = [0; LANES];

/// A progress that no token has, for a move that can capture nothing.
const NOWHERE: u8 = u8::MAX;

/// One player of each game.
#[derive(Clone, Copy)]
struct Row {
    tokens: [Lane; 4],
    /// The track squares before the player's start.
    offset: Lane,
}

#[repr(C, align(64))]
struct Lanes {
    /// The players in playing order, from the one whose turn it is. They rotate when a turn ends.
    rows: [Row; MAX_SEATS],
    seat: Lane,
    marks: [Lane; 4],
    failed: Lane,
    doubles: Lane,
    last: Lane,
    ask: Lane,
    step: Step,
    /// Turns, actions, rolls, captures and huffs.
    totals: [[u32; LANES]; 5],
    dice: Streams<LANES>,
    choices: Streams<LANES>,
}

/// What the loops of one step hand on to each other.
#[repr(C)]
struct Step {
    high: Lane,
    low: Lane,
    third: Lane,
    /// Each opponent's tokens by the mover's progress, or 0 off the track.
    prey: [[Lane; 4]; MAX_SEATS],
    /// Where each token would capture by the high die, the low and the sum; then whether it does.
    ends: [[Lane; 3]; 4],
    hits: [[Lane; 3]; 4],
    holds_start: Lane,
    /// Whether each token is the first on its square, and which dice it can take.
    firsts: [Lane; 4],
    by_high: [Lane; 4],
    by_low: [Lane; 4],
    by_sum: [Lane; 4],
    by_spare: [Lane; 4],
    /// Whether no play uses both dice.
    alone: Lane,
    /// Which slots of the menu are legal.
    slots: [Lane; PASS as usize],
    threats: [Lane; 4],
    /// The slot that was drawn.
    choice: Lane,
    /// Where the play captures: the ends of its two parts, and the start square.
    strikes: [Lane; 3],
    captured: Lane,
    rolled: Lane,
    huffed: Lane,
    ends_turn: Lane,
    won: Lane,
}

impl Lanes {
    fn new() -> Lanes {
        let step = Step {
            high: ZERO,
            low: ZERO,
            third: ZERO,
            prey: [[ZERO; 4]; MAX_SEATS],
            ends: [[ZERO; 3]; 4],
            hits: [[ZERO; 3]; 4],
            holds_start: ZERO,
            slots: [ZERO; PASS as usize],
            firsts: [ZERO; 4],
            by_high: [ZERO; 4],
            by_low: [ZERO; 4],
            by_sum: [ZERO; 4],
            by_spare: [ZERO; 4],
            alone: ZERO,
            threats: [ZERO; 4],
            choice: ZERO,
            strikes: [ZERO; 3],
            captured: ZERO,
            rolled: ZERO,
            huffed: ZERO,
            ends_turn: ZERO,
            won: ZERO,
        };
        Lanes {
            rows: [Row { tokens: [ZERO; 4], offset: ZERO }; MAX_SEATS],
            seat: ZERO,
            marks: [ZERO; 4],
            failed: ZERO,
            doubles: ZERO,
            last: ZERO,
            ask: ZERO,
            step,
            totals: [[0; LANES]; 5],
            dice: Streams::new(),
            choices: Streams::new(),
        }
    }

    /// The tokens of the player whose turn it is.
    #[inline(always)]
    fn hand(&self, lane: usize) -> [u8; 4] {
        read(&self.rows[0].tokens, lane)
    }
}

#[inline(always)]
fn read<const N: usize>(lanes: &[Lane; N], lane: usize) -> [u8; N] {
    let mut values = [0; N];
    for index in 0..N {
        values[index] = lanes[index][lane];
    }
    values
}

#[inline(always)]
fn write<const N: usize>(lanes: &mut [Lane; N], lane: usize, values: [impl Into<u8> + Copy; N]) {
    for index in 0..N {
        lanes[index][lane] = values[index].into();
    }
}

/// A value for each of the four tokens.
#[inline(always)]
fn each<T>(value: impl Fn(usize) -> T) -> [T; 4] {
    [value(0), value(1), value(2), value(3)]
}

#[inline(always)]
fn any([a, b, c, d]: [bool; 4]) -> bool {
    a | b | c | d
}

pub(super) fn playouts(game: &Parques, batch: &Batch, watcher: Watcher<'_, Action>) -> Vec<Record> {
    let records = Vec::with_capacity(batch.games.clone().count());
    game.cpu.vector(
        #[inline(always)]
        || {
            // Made in here, so that the compiler can see that nothing else points at the lanes.
            let mut run = Run { game, batch, watcher, lanes: Lanes::new(), records, slots: [0; LANES], occupied: 0 };
            for lane in 0..LANES {
                run.deal(lane);
            }
            while run.occupied != 0 {
                run.lanes.choose(game);
                run.show();
                run.lanes.play(game);
                run.collect();
            }
            run.records
        },
    )
}

struct Run<'a, 'w> {
    game: &'a Parques,
    batch: &'a Batch,
    watcher: Watcher<'w, Action>,
    lanes: Lanes,
    /// A record for each game dealt so far.
    records: Vec<Record>,
    /// Which record each lane is playing for.
    slots: [usize; LANES],
    /// A bit for each lane that holds a game. The others play on harmlessly.
    occupied: u64,
}

impl Run<'_, '_> {
    /// Starts the batch's next game in a lane. The turn fields are already those of a turn's start.
    #[inline(always)]
    fn deal(&mut self, lane: usize) {
        let (game, lanes, index) = (self.game, &mut self.lanes, self.batch.games.start + self.records.len() as u64);
        self.occupied &= !(1 << lane);
        if index < self.batch.games.end {
            let deal = self.batch.deal(game, index);
            self.occupied += 1 << lane;
            self.slots[lane] = self.records.len();
            self.records.push(Record::new(index, deal.first));
            let seats = (deal.first..game.players()).chain(0..deal.first);
            for (row, seat) in lanes.rows.iter_mut().zip(seats) {
                write(&mut row.tokens, lane, game.setup);
                row.offset[lane] = game.track.offsets[seat];
            }
            lanes.seat[lane] = deal.first as u8;
            lanes.totals.iter_mut().for_each(|total| total[lane] = 0);
            lanes.dice.set(lane, deal.dice);
            lanes.choices.set(lane, deal.choices);
        }
    }

    /// Records the games that have ended, and deals new ones.
    #[inline(always)]
    fn collect(&mut self) {
        let mut ended = 0u64;
        for lane in 0..LANES {
            let over = (self.lanes.step.won[lane] != 0) | (self.lanes.totals[0][lane] == self.batch.max_turns);
            ended |= u64::from(over) << lane;
        }
        ended &= self.occupied;
        while ended != 0 {
            let lane = ended.trailing_zeros() as usize;
            ended &= ended - 1;
            let (lanes, record) = (&self.lanes, &mut self.records[self.slots[lane]]);
            // The turn has already gone on to the next seat.
            let mover = usize::from(lanes.seat[lane]).checked_sub(1).unwrap_or(self.game.players() - 1);
            record.outcome = (lanes.step.won[lane] != 0).then(|| Outcome::win(mover));
            let [turns, actions, rolls, captures, huffs] = lanes.totals.each_ref().map(|total| total[lane]);
            (record.turns, record.actions, record.counts) = (turns, actions, [rolls, captures, huffs, 0]);
            self.deal(lane);
        }
    }

    /// Shows the watcher what each game has rolled and chosen.
    #[inline(always)]
    fn show(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        let (lanes, step) = (&self.lanes, &self.lanes.step);
        for lane in (0..LANES).filter(|lane| self.occupied >> lane & 1 == 1) {
            let mut state =
                State { high: step.high[lane], low: step.low[lane], ..self.game.start(lanes.seat[lane].into()) };
            state.tokens[state.seat()] = lanes.hand(lane);
            let index = self.records[self.slots[lane]].index;
            let occasion = if lanes.ask[lane] != 0 {
                Occasion::Asked
            } else {
                watcher(index, Action::Roll(roll(state.high, state.low)));
                if step.third[lane] != 0 { Occasion::ThirdDouble } else { Occasion::Play }
            };
            watcher(index, self.game.spell(&state, occasion, step.choice[lane]));
        }
    }
}
