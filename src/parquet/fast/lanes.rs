//! Random games played side by side in vector lanes.
//!
//! All lanes play a Blue turn, then all play a Yellow turn, so every shift is a constant. The loops over lanes hold
//! no branch, which is what lets the compiler turn them into vector instructions.

use super::engine::Parquet;
use super::movegen::{ALL, Halves, Pick, Side, View, all_if};
use crate::game::{Batch, Outcome, Record, Watcher};
use crate::parquet::action::Action;
use crate::random::Streams;

const LANES: usize = 16;

/// One number for each game in flight.
type Lane = [u64; LANES];

#[repr(align(64))]
struct Lanes {
    pieces: [Lane; 2],
    stacks: [Lane; 2],
    move_bans: [Lane; 2],
    voids: Lane,
    slide_ban: Lane,
    /// Passes in a row.
    passes: Lane,
    turns: Lane,
    actions: Lane,
    /// Every bit where the lane takes part in the turn at hand. A new game may have to wait for its colour.
    playing: Lane,
    /// Every bit where the lane holds a game.
    occupied: Lane,
    /// The latest half played.
    from: Lane,
    to: Lane,
    slid: Lane,
    choices: Streams<LANES>,
}

pub(super) fn playouts(game: &Parquet, batch: &Batch, watcher: Watcher<'_, Action>) -> Vec<Record> {
    let zero = [0; LANES];
    let lanes = Lanes {
        pieces: [zero; 2],
        stacks: [zero; 2],
        move_bans: [zero; 2],
        voids: zero,
        slide_ban: zero,
        passes: zero,
        turns: zero,
        actions: zero,
        playing: zero,
        occupied: zero,
        from: zero,
        to: zero,
        slid: zero,
        choices: Streams::new(),
    };
    let records = Vec::with_capacity(batch.games.clone().count());
    game.cpu.vector(
        #[inline(always)]
        || {
            // Made in here, so that the compiler can see that nothing else points at the lanes.
            let mut scheduler = Scheduler { game, batch, watcher, lanes, records, slots: [0; LANES] };
            for lane in 0..LANES {
                scheduler.deal(lane, 0);
            }
            while scheduler.lanes.occupied.iter().fold(0, |any, lane| any | lane) != 0 {
                scheduler.turn::<true>();
                scheduler.turn::<false>();
            }
            scheduler.records
        },
    )
}

/// Keeps the lanes full: deals the next game of the batch into each as it falls free, and records the last.
struct Scheduler<'a, 'w> {
    game: &'a Parquet,
    batch: &'a Batch,
    watcher: Watcher<'w, Action>,
    lanes: Lanes,
    /// A record for each game dealt so far.
    records: Vec<Record>,
    /// Which record each lane is playing for.
    slots: [usize; LANES],
}

impl Scheduler<'_, '_> {
    /// Starts the batch's next game in a lane, with the turn of side `coming` about to be played.
    #[inline(always)]
    fn deal(&mut self, lane: usize, coming: usize) {
        let lanes = &mut self.lanes;
        let index = self.batch.games.start + self.records.len() as u64;
        lanes.occupied[lane] = 0;
        lanes.playing[lane] = 0;
        if index < self.batch.games.end {
            let deal = self.batch.deal(self.game, index);
            let setup = &self.game.setup;
            self.slots[lane] = self.records.len();
            self.records.push(Record::new(index, deal.first));
            for side in 0..2 {
                lanes.pieces[side][lane] = setup.pieces[side];
                lanes.stacks[side][lane] = 0;
                lanes.move_bans[side][lane] = 0;
            }
            lanes.voids[lane] = setup.voids;
            lanes.slide_ban[lane] = 0;
            lanes.passes[lane] = 0;
            lanes.turns[lane] = 0;
            lanes.actions[lane] = 0;
            lanes.occupied[lane] = u64::MAX;
            lanes.playing[lane] = all_if(deal.first == coming);
            lanes.choices.set(lane, deal.choices);
        }
    }

    #[inline(always)]
    fn turn<const BLUE: bool>(&mut self) {
        let mover = usize::from(!BLUE);
        let side = self.game.sides[mover];
        self.lanes.first_half::<BLUE>(&side);
        self.show(true);
        self.lanes.second_half::<BLUE>(&side);
        self.show(false);

        let mut ended = 0u64;
        for lane in 0..LANES {
            let lanes = &mut self.lanes;
            let over = (lanes.stacks[mover][lane] == side.target)
                | (lanes.passes[lane] == 2)
                | (lanes.turns[lane] == u64::from(self.batch.max_turns));
            ended |= lanes.playing[lane] & all_if(over) & 1 << lane;
            lanes.playing[lane] = lanes.occupied[lane];
        }
        while ended != 0 {
            let lane = ended.trailing_zeros() as usize;
            ended &= ended - 1;
            let lanes = &self.lanes;
            let record = &mut self.records[self.slots[lane]];
            let won = (lanes.stacks[mover][lane] == side.target).then(|| Outcome::win(mover));
            record.outcome = won.or((lanes.passes[lane] == 2).then_some(Outcome::BLOCKED));
            record.turns = lanes.turns[lane] as u32;
            record.actions = lanes.actions[lane] as u32;
            self.deal(lane, 1 - mover);
        }
    }

    /// Shows the latest half to the watcher. An empty first half is a pass; an empty second half is nothing.
    #[inline(always)]
    fn show(&mut self, first: bool) {
        let Some(watcher) = &mut self.watcher else { return };
        let lanes = &self.lanes;
        for lane in (0..LANES).filter(|&lane| lanes.playing[lane] != 0 && (first || lanes.to[lane] != 0)) {
            let pick = Pick { from: lanes.from[lane], to: lanes.to[lane], slides: lanes.slid[lane] != 0 };
            watcher(self.records[self.slots[lane]].index, pick.action());
        }
    }
}

impl Lanes {
    #[inline(always)]
    fn first_half<const BLUE: bool>(&mut self, side: &Side) {
        for lane in 0..LANES {
            let view = self.view::<BLUE>(lane);
            let playing = self.playing[lane];
            let legal_set = Halves::new::<BLUE>(side, &view).openings::<BLUE>(side, &view, side.target);
            let pick = legal_set.locate::<BLUE, 0, ALL>(self.choices.draw_if(lane, playing != 0)).pick_in_lanes();
            self.play::<BLUE>(lane, side, view, Pick { from: pick.from & playing, to: pick.to & playing, ..pick });
            self.passes[lane] = (self.passes[lane] + 1) & all_if(pick.to == 0) & playing;
            self.turns[lane] += playing & 1;
            self.actions[lane] += playing & 1;
        }
    }

    #[inline(always)]
    fn second_half<const BLUE: bool>(&mut self, side: &Side) {
        for lane in 0..LANES {
            let view = self.view::<BLUE>(lane);
            let due = (self.to[lane] != 0) & (view.own_stack != side.target);
            let moves = self.slid[lane] & side.slide_opens != 0;
            let slides = !self.slid[lane] & side.move_opens != 0;
            let legal_set = Halves::new::<BLUE>(side, &view).legal_set.only(due & moves, due & slides);
            let acts = legal_set.count() != 0;
            let pick = legal_set.locate::<BLUE, 0, ALL>(self.choices.draw_if(lane, acts)).pick_in_lanes();
            self.play::<BLUE>(lane, side, view, pick);
            self.actions[lane] += u64::from(acts);
        }
    }

    #[inline(always)]
    fn view<const BLUE: bool>(&self, lane: usize) -> View {
        let own = usize::from(!BLUE);
        let other = usize::from(BLUE);
        View {
            own: self.pieces[own][lane],
            other: self.pieces[other][lane],
            voids: self.voids[lane],
            own_stack: self.stacks[own][lane],
            other_stack: self.stacks[other][lane],
            move_ban: self.move_bans[own][lane],
            slide_ban: self.slide_ban[lane],
        }
    }

    #[inline(always)]
    fn play<const BLUE: bool>(&mut self, lane: usize, side: &Side, mut view: View, pick: Pick) {
        let own = usize::from(!BLUE);
        view.play(side, pick);
        self.pieces[own][lane] = view.own;
        self.stacks[own][lane] = view.own_stack;
        self.move_bans[own][lane] = view.move_ban;
        self.slide_ban[lane] = view.slide_ban;
        self.voids[lane] = view.voids;
        self.from[lane] = pick.from;
        self.to[lane] = pick.to;
        self.slid[lane] = all_if(pick.slides);
    }
}
