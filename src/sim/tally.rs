//! What a run adds up. It is all whole numbers, so parts can be added in any order and give the same total.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Seating;
use crate::game::{Ending, Event, MAX_SEATS, Record};
use crate::stats::{Confidence, Estimate, Histogram, Moments, Share};

/// The totals of some games. Its intervals are at 95%.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(crate) seats: usize,
    pub(crate) games: u64,
    pub(crate) by_order: [u64; MAX_SEATS],
    pub(crate) by_seat: [u64; MAX_SEATS],
    pub(crate) by_player: [u64; MAX_SEATS],
    pub(crate) drawn: Cases,
    pub(crate) blocked: Cases,
    pub(crate) unfinished: Cases,
    /// Games by their length in turns, labelled by index.
    pub(crate) turns: Histogram,
    pub(crate) actions: Moments,
    /// The events that have a column.
    pub(crate) columns: [Moments; Event::MAX_COLUMNS],
    /// Games by the count in their first column, which in a game of dice is its rolls.
    pub(crate) first_column: Histogram,
    /// A hash of the actions of each of the first games, unless all the agents are random.
    fingerprints: BTreeSet<u64>,
}

/// How a tally is stored. It stands apart so that the layout is no part of the public API.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Tally")]
pub(crate) struct StoredTally {
    seats: usize,
    games: u64,
    by_order: [u64; MAX_SEATS],
    by_seat: [u64; MAX_SEATS],
    by_player: [u64; MAX_SEATS],
    drawn: Cases,
    blocked: Cases,
    unfinished: Cases,
    turns: Histogram,
    actions: Moments,
    columns: [Moments; Event::MAX_COLUMNS],
    first_column: Histogram,
    fingerprints: BTreeSet<u64>,
}

/// How many games ended in some way, and the first that did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cases {
    pub(crate) count: u64,
    pub(crate) first: Option<u64>,
}

impl Cases {
    fn merge(&mut self, other: Cases) {
        self.count += other.count;
        self.first = self.first.into_iter().chain(other.first).min();
    }
}

impl Tally {
    /// How many of a run's first games are compared with each other, to count the distinct ones.
    pub(crate) const COMPARED: u64 = 10_000;

    pub(crate) fn new(seats: usize) -> Tally {
        Tally {
            seats,
            games: 0,
            by_order: [0; MAX_SEATS],
            by_seat: [0; MAX_SEATS],
            by_player: [0; MAX_SEATS],
            drawn: Cases::default(),
            blocked: Cases::default(),
            unfinished: Cases::default(),
            turns: Histogram::default(),
            actions: Moments::default(),
            columns: Default::default(),
            first_column: Histogram::default(),
            fingerprints: BTreeSet::new(),
        }
    }

    pub(crate) fn of(records: &[Record], seats: usize, seating: Seating, fingerprints: Vec<u64>) -> Tally {
        let mut tally = Tally {
            games: records.len() as u64,
            turns: Histogram::of(records.iter().map(|record| (record.turns, record.index))),
            first_column: Histogram::of(records.iter().map(|record| (record.counts[0], record.index))),
            fingerprints: fingerprints.into_iter().collect(),
            ..Tally::new(seats)
        };
        for record in records {
            if let Some((winner, order)) = record.winner().zip(record.winner_order(seats)) {
                tally.by_seat[winner] += 1;
                tally.by_order[order] += 1;
                tally.by_player[usize::from(seating.of_game(record.index)[winner])] += 1;
            } else {
                let cases = match record.outcome.map(|outcome| outcome.ending()) {
                    None => &mut tally.unfinished,
                    Some(Ending::Blocked) => &mut tally.blocked,
                    Some(_) => &mut tally.drawn,
                };
                cases.merge(Cases { count: 1, first: Some(record.index) });
            }
            tally.actions.add(record.actions);
            tally.columns.iter_mut().zip(record.counts).for_each(|(column, count)| column.add(count));
        }
        tally
    }

    pub(crate) fn merge(&mut self, other: &Tally) {
        self.games += other.games;
        for place in 0..MAX_SEATS {
            self.by_order[place] += other.by_order[place];
            self.by_seat[place] += other.by_seat[place];
            self.by_player[place] += other.by_player[place];
        }
        self.drawn.merge(other.drawn);
        self.blocked.merge(other.blocked);
        self.unfinished.merge(other.unfinished);
        self.turns.merge(&other.turns);
        self.actions.merge(&other.actions);
        self.columns.iter_mut().zip(&other.columns).for_each(|(column, more)| column.merge(more));
        self.first_column.merge(&other.first_column);
        self.fingerprints.extend(&other.fingerprints);
    }

    /// A count as a share of all the games.
    pub(crate) fn share(&self, count: u64) -> Share {
        Share { count, of: self.games }
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Wins by order of play, starting with whoever moved first.
    pub fn wins_by_order(&self) -> &[u64] {
        &self.by_order[..self.seats]
    }

    /// Wins by seat.
    pub fn wins_by_seat(&self) -> &[u64] {
        &self.by_seat[..self.seats]
    }

    /// The wins of the player at this place in the simulation's list, from 0.
    pub fn wins_of_player(&self, player: usize) -> u64 {
        self.by_player.get(player).copied().unwrap_or(0)
    }

    /// The games that the rules declared drawn.
    pub fn drawn(&self) -> u64 {
        self.drawn.count
    }

    /// The games that could not go on.
    pub fn blocked(&self) -> u64 {
        self.blocked.count
    }

    /// The games that the turn limit cut short.
    pub fn unfinished(&self) -> u64 {
        self.unfinished.count
    }

    /// The actions of all the games together.
    pub fn actions(&self) -> u64 {
        self.actions.sum
    }

    /// The share of all games won from this place in the order of play, from 0.
    pub fn share_by_order(&self, order: usize) -> Estimate {
        self.share(self.by_order.get(order).copied().unwrap_or(0)).interval(Confidence::USUAL)
    }

    /// The mean length in turns, unfinished games included at their limit.
    pub fn mean_turns(&self) -> Estimate {
        self.turns.moments().mean(Confidence::USUAL)
    }

    /// How many of the first 10,000 games differ from each other. It is not counted when every agent is `random`.
    pub fn distinct_games(&self) -> Option<u64> {
        Some(self.fingerprints.len() as u64).filter(|&count| count > 0)
    }
}
