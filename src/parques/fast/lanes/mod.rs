//! Random games played side by side in vector lanes, a byte for each game.
//!
//! In one step every game either rolls and plays, or has one opponent answer about a huff. A step is a series of
//! loops over the lanes with no branch inside, which is what lets the compiler turn them into vector instructions.
//! Loops on bytes are kept apart from those on wider numbers, since the widest sets how many lanes a vector holds.

#![allow(clippy::needless_range_loop, reason = "one lane number indexes many arrays")]

mod choose;
mod layout;
mod play;

use super::engine::Parques;
use super::movegen::Decision;
use super::state::{State, roll};
use crate::game::{Batch, Game, Outcome, Record, Watcher};
use crate::parques::action::Action;
use layout::{LANES, Lanes, write};

pub(super) fn playouts(game: &Parques, batch: &Batch, watcher: Watcher<'_, Action>) -> Vec<Record> {
    let records = Vec::with_capacity(batch.games.clone().count());
    game.cpu.vector(
        #[inline(always)]
        || {
            // Made in here, so that the compiler can see that nothing else points at the lanes.
            let mut scheduler =
                Scheduler { game, batch, watcher, lanes: Lanes::new(), records, slots: [0; LANES], occupied: 0 };
            for lane in 0..LANES {
                scheduler.deal(lane);
            }
            while scheduler.occupied != 0 {
                scheduler.lanes.choose(game);
                scheduler.show();
                scheduler.lanes.play(game);
                scheduler.collect();
            }
            scheduler.records
        },
    )
}

/// Keeps the lanes full: deals the next game of the batch into each as it falls free, and records the last.
struct Scheduler<'a, 'w> {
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

impl Scheduler<'_, '_> {
    /// Starts the batch's next game in a lane. The turn fields are already those of a turn's start.
    #[inline(always)]
    fn deal(&mut self, lane: usize) {
        let game = self.game;
        let lanes = &mut self.lanes;
        let index = self.batch.games.start + self.records.len() as u64;
        self.occupied &= !(1 << lane);
        if index < self.batch.games.end {
            let deal = self.batch.deal(game, index);
            self.occupied += 1 << lane;
            self.slots[lane] = self.records.len();
            self.records.push(Record::new(index, deal.first));
            let seats = (deal.first..game.players()).chain(0..deal.first);
            for (row, seat) in lanes.rows.iter_mut().zip(seats) {
                write(&mut row.tokens, lane, game.hands[seat]);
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
            let lanes = &self.lanes;
            let record = &mut self.records[self.slots[lane]];
            // The turn has already gone on to the next seat.
            let mover = usize::from(lanes.seat[lane]).checked_sub(1).unwrap_or(self.game.players() - 1);
            record.outcome = (lanes.step.won[lane] != 0).then(|| Outcome::win(mover));
            let [turns, actions, rolls, captures, huffs] = lanes.totals.each_ref().map(|total| total[lane]);
            record.turns = turns;
            record.actions = actions;
            record.counts = [rolls, captures, huffs, 0];
            self.deal(lane);
        }
    }

    /// Shows the watcher what each game has rolled and chosen.
    #[inline(always)]
    fn show(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        let lanes = &self.lanes;
        let step = &self.lanes.step;
        for lane in (0..LANES).filter(|lane| self.occupied >> lane & 1 == 1) {
            let mut state =
                State { high: step.high[lane], low: step.low[lane], ..self.game.start(lanes.seat[lane].into()) };
            state.tokens[state.seat()] = lanes.hand(lane);
            let index = self.records[self.slots[lane]].index;
            let decision = if lanes.ask[lane] != 0 {
                Decision::Asked
            } else {
                watcher(index, Action::Roll(roll(state.high, state.low)));
                if step.third[lane] != 0 { Decision::ThirdDouble } else { Decision::Play }
            };
            watcher(index, self.game.action_in(&state, decision, step.choice[lane]));
        }
    }
}
