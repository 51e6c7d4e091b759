//! All that games add up to, in a run, a match, a tournament or a study. It is all whole numbers, so chunks and shards
//! can be added in any order.

use serde::{Deserialize, Serialize};

use super::detail::Detail;
use super::run_spec::RunSpec;
use super::scores::Score;
use super::seating::{Rotation, Seating};
use super::tally::Tally;
use crate::game::{MAX_SEATS, Record};
use crate::stats::{Luck, Moments};
use crate::text::require;

/// Some consecutive games, played.
pub(crate) struct Chunk {
    pub(crate) records: Vec<Record>,
    pub(crate) totals: Totals,
    /// Their rows of the CSV, if the run writes one.
    pub(crate) rows: Vec<u8>,
    /// What each of the run's transcribers has written of them.
    pub(crate) written: Vec<Vec<u8>>,
}

/// Each list is empty unless the run calls for it.
#[derive(Clone, Debug)]
pub(crate) struct Totals {
    pub(crate) tally: Tally,
    pub(crate) detail: Detail,
    /// Where learners meet in pairs, the games in which each took part.
    pub(crate) learners: Vec<Tally>,
    /// The first player's wins after each of the run's openings.
    pub(crate) opening_wins: Vec<u64>,
    /// If the dice are weighed: the luck in all the games, and then in each learner's.
    pub(crate) luck: Vec<TableLuck>,
    /// At a study's mixed table, how many seats of each agent won each game.
    pub(crate) agent_wins: Vec<Moments>,
    /// In a match, each side's results by block.
    pub(crate) scores: Vec<Score>,
}

/// The luck of each place in the order of play, and of each seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TableLuck {
    pub(crate) by_order: Vec<Luck>,
    pub(crate) by_seat: Vec<Luck>,
}

fn has_won(record: &Record, seat: usize) -> bool {
    record.outcome.is_some_and(|outcome| outcome.is_won_by(seat))
}

impl TableLuck {
    /// Takes in a game, with the luck of each player by the seat in which they began.
    fn add(&mut self, record: &Record, luck: &[i32; MAX_SEATS]) {
        let seats = self.by_seat.len();
        for seat in 0..seats {
            let luck = luck[usize::from(record.began_in[seat])];
            self.by_seat[seat].add(luck, has_won(record, seat));
            self.by_order[record.order_of(seat, seats)].add(luck, has_won(record, seat));
        }
    }

    fn all(&self) -> impl Iterator<Item = &Luck> {
        self.by_order.iter().chain(&self.by_seat)
    }

    fn merge(&mut self, other: &TableLuck) {
        self.by_order.iter_mut().chain(&mut self.by_seat).zip(other.all()).for_each(|(own, more)| own.merge(more));
    }
}

impl Totals {
    /// No games yet of a run at a table of so many seats.
    pub(crate) fn new(run: &RunSpec, seats: usize) -> Totals {
        let tally = Tally::new(seats);
        let learners = if run.rotation == Rotation::Pairs { run.agents.len() } else { 0 };
        let no_luck = TableLuck { by_order: vec![Luck::default(); seats], by_seat: vec![Luck::default(); seats] };
        Totals {
            detail: Detail::default(),
            learners: vec![tally.clone(); learners],
            opening_wins: vec![0; run.openings.len()],
            luck: vec![no_luck; if run.weighs_luck { 1 + learners } else { 0 }],
            agent_wins: vec![Moments::default(); if run.counts_agent_wins { run.agents.len() } else { 0 }],
            scores: vec![Score::default(); if run.rotation.is_in_blocks() { run.sides().len() } else { 0 }],
            tally,
        }
    }

    /// The totals of some games, apart from their detail. `luck` is that of each game, if the run weighs it. In a match
    /// the games are one block.
    pub(super) fn of(run: &RunSpec, seating: Seating, records: &[Record], luck: &[[i32; MAX_SEATS]]) -> Totals {
        let seats = seating.seats();
        let mut totals = Totals { tally: Tally::of(records, seating), ..Totals::new(run, seats) };
        for (learner, tally) in totals.learners.iter_mut().enumerate() {
            let took_part = |record: &&Record| seating.pair(record.index).is_some_and(|pair| pair.contains(&learner));
            *tally = Tally::of(&Vec::from_iter(records.iter().filter(took_part).copied()), seating);
        }
        for (record, luck) in records.iter().zip(luck) {
            totals.luck[0].add(record, luck);
            for learner in seating.pair(record.index).into_iter().flatten() {
                totals.luck[1 + learner].add(record, luck);
            }
        }
        for (agent, wins) in run.agents.iter().zip(&mut totals.agent_wins) {
            for record in records {
                let is_own = |seat: usize| run.agents[seating.player(record, seat)] == *agent;
                wins.add((0..seats).filter(|&seat| has_won(record, seat) && is_own(seat)).count() as u32);
            }
        }
        if !run.openings.is_empty() {
            for record in records {
                if (0..seats).any(|seat| has_won(record, seat) && record.order_of(seat, seats) == 0) {
                    totals.opening_wins[(record.index / run.games_each) as usize] += 1;
                }
            }
        }
        if run.rotation.is_in_blocks() {
            totals.scores = run.sides().iter().map(|players| Score::of_block(records, seating, players)).collect();
        }
        totals
    }

    /// Adds more games of the same run. Only what these totals have a place for is kept.
    pub(crate) fn merge(&mut self, other: &Totals) {
        self.tally.merge(&other.tally);
        self.detail.merge(&other.detail);
        self.learners.iter_mut().zip(&other.learners).for_each(|(own, more)| own.merge(more));
        self.opening_wins.iter_mut().zip(&other.opening_wins).for_each(|(own, more)| *own += more);
        self.luck.iter_mut().zip(&other.luck).for_each(|(own, more)| own.merge(more));
        self.agent_wins.iter_mut().zip(&other.agent_wins).for_each(|(own, more)| own.merge(more));
        self.scores.iter_mut().zip(&other.scores).for_each(|(own, more)| own.merge(more));
    }

    /// Says why these cannot be the totals of at most so many games of a run that began with `empty`.
    pub(crate) fn check(&self, empty: &Totals, games: u64, max_turns: u32) -> Result<(), String> {
        let seats = empty.tally.seats;
        let shape = |it: &Totals| [it.learners.len(), it.opening_wins.len(), it.luck.len(), it.agent_wins.len()];
        let is_sound = |luck: &TableLuck| {
            [&luck.by_order, &luck.by_seat].map(Vec::len) == [seats; 2] && luck.all().all(|luck| luck.is_sound(games))
        };
        let fits = shape(self) == shape(empty)
            && self.opening_wins.iter().all(|&wins| wins <= games)
            && self.luck.iter().all(is_sound)
            && self.agent_wins.iter().all(|wins| wins.count == self.tally.games && wins.is_sound())
            && self.learners.iter().chain([&self.tally]).all(|tally| tally.seats == seats);
        require!(fits, "its totals do not fit its plan");
        self.tally.check(games, max_turns)?;
        self.learners.iter().try_for_each(|tally| tally.check(self.tally.games, max_turns))?;
        require!(self.detail.is_sound(self.tally.games), "its measures of sampled games do not fit its games");
        Ok(())
    }
}
