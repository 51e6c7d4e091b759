//! What a run adds up. It is all whole numbers, so parts can be added in any order and give the same total.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::forfeits::Forfeits;
use super::places::Places;
use super::seating::Seating;
use crate::game::{Ending, Event, MAX_SEATS, Outcome, Record};
use crate::stats::{Confidence, Estimate, Histogram, Moments, Share};

/// The totals of some games. Its intervals are at 95%.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(crate) seats: usize,
    pub(crate) games: u64,
    pub(crate) by_order: [u64; MAX_SEATS],
    pub(crate) by_seat: [u64; MAX_SEATS],
    /// A win counts for each winning seat that the player has.
    pub(crate) by_player: [u64; MAX_SEATS],
    pub(crate) drawn: Cases,
    pub(crate) blocked: Cases,
    /// These include the forfeits, since no one knows how those would have ended either.
    pub(crate) unfinished: Cases,
    pub(crate) forfeits: Forfeits,
    /// Games by their length in turns, labelled by index.
    pub(crate) turns: Histogram,
    pub(crate) actions: Moments,
    /// The events that have a column.
    pub(crate) columns: [Moments; Event::MAX_COLUMNS],
    /// Games by the count in their first column, which in a game of dice is its rolls.
    pub(crate) first_column: Histogram,
    /// A hash of the actions of each of the first games, unless all the agents are random.
    pub(super) fingerprints: BTreeSet<u64>,
    pub(super) places: Option<Box<Places>>,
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
    #[serde(default, skip_serializing_if = "Forfeits::is_empty")]
    forfeits: Forfeits,
    turns: Histogram,
    actions: Moments,
    columns: [Moments; Event::MAX_COLUMNS],
    first_column: Histogram,
    fingerprints: BTreeSet<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    places: Option<Box<Places>>,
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
            forfeits: Forfeits::default(),
            turns: Histogram::default(),
            actions: Moments::default(),
            columns: Default::default(),
            first_column: Histogram::default(),
            fingerprints: BTreeSet::new(),
            places: None,
        }
    }

    pub(crate) fn of(records: &[Record], seating: Seating) -> Tally {
        let mut tally = Tally {
            games: records.len() as u64,
            turns: Histogram::of(records.iter().map(|record| (record.turns, record.index))),
            first_column: Histogram::of(records.iter().map(|record| (record.counts[0], record.index))),
            ..Tally::new(seating.seats())
        };
        for record in records {
            if let Some((outcome, winner)) = record.outcome.zip(record.winner()) {
                if outcome == Outcome::win(winner) && !record.is_cut_off {
                    tally.add_win(record, winner, seating);
                } else {
                    tally.add_places(record, outcome, seating);
                }
            } else {
                let cases = match record.outcome.map(|outcome| outcome.ending()) {
                    None => &mut tally.unfinished,
                    Some(Ending::Blocked) => &mut tally.blocked,
                    Some(_) => &mut tally.drawn,
                };
                cases.merge(Cases { count: 1, first: Some(record.index) });
                record.forfeit.into_iter().for_each(|(_, fault)| tally.forfeits.add(fault));
            }
            tally.actions.add(record.actions);
            tally.columns.iter_mut().zip(record.counts).for_each(|(column, count)| column.add(count));
        }
        tally
    }

    /// Counts a seat's win, and says which player had it.
    #[inline]
    fn add_win(&mut self, record: &Record, seat: usize, seating: Seating) -> usize {
        self.by_seat[seat] += 1;
        self.by_order[record.order_of(seat, self.seats)] += 1;
        // Only a study's learners can be more than the seats, and they are told apart elsewhere.
        let player = seating.player(record, seat) % self.seats;
        self.by_player[player] += 1;
        player
    }

    #[cold]
    fn add_places(&mut self, record: &Record, outcome: Outcome, seating: Seating) {
        let mut places = self.places.take().unwrap_or_default();
        let mut has_won = [false; MAX_SEATS];
        for seat in 0..self.seats {
            let order = record.order_of(seat, self.seats);
            if outcome.is_won_by(seat) {
                let player = self.add_win(record, seat, seating);
                places.repeats[player] += u64::from(has_won[player]);
                has_won[player] = true;
            }
            if record.is_cut_off {
                places.cut_off.by_seat[seat] += u64::from(outcome.is_won_by(seat));
                places.cut_off.by_order[order] += u64::from(outcome.is_won_by(seat));
            } else if let Some(rank) = outcome.rank(seat) {
                places.by_seat[seat][usize::from(rank) - 1] += 1;
                places.by_order[order][usize::from(rank) - 1] += 1;
            }
        }
        if record.is_cut_off {
            places.cut_off.games += 1;
        } else {
            places.games += 1;
        }
        self.places = Some(places);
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
        self.forfeits.merge(&other.forfeits);
        self.turns.merge(&other.turns);
        self.actions.merge(&other.actions);
        self.columns.iter_mut().zip(&other.columns).for_each(|(column, more)| column.merge(more));
        self.first_column.merge(&other.first_column);
        self.fingerprints.extend(&other.fingerprints);
        other.places.iter().for_each(|places| self.places.get_or_insert_default().merge(places));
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

    /// Wins by seat. A shared win counts for each who has it, here and by order of play.
    pub fn wins_by_seat(&self) -> &[u64] {
        &self.by_seat[..self.seats]
    }

    /// How often the player at this place in the order of play, from 0, came first, second and so on, in the games
    /// that were won and played out. Where a game names only its winner, the others share second place.
    pub fn places_by_order(&self, order: usize) -> Vec<u64> {
        self.places_of(order, &self.by_order, |places| (places.by_order[order], places.cut_off.by_order[order]))
    }

    /// The same for a seat.
    pub fn places_by_seat(&self, seat: usize) -> Vec<u64> {
        self.places_of(seat, &self.by_seat, |places| (places.by_seat[seat], places.cut_off.by_seat[seat]))
    }

    /// The places that anyone came in, if the games settled more than who won.
    pub(crate) fn places_taken(&self) -> Vec<u8> {
        let counts: Vec<Vec<u64>> = (0..self.seats).map(|seat| self.places_by_seat(seat)).collect();
        let is_taken = |place: &u8| counts.iter().any(|counts| counts[usize::from(place - 1)] > 0);
        let taken: Vec<u8> = (1..=self.seats as u8).filter(is_taken).collect();
        if taken.len() > 2 { taken } else { Vec::new() }
    }

    /// How many players share a win, on average. It is 1 if there has been none.
    pub(crate) fn winners_in_a_game(&self) -> f64 {
        self.wins_by_seat().iter().sum::<u64>().max(1) as f64 / self.won().max(1) as f64
    }

    /// `ranked` gives its places in the games that are counted apart, and its wins in those that were cut off.
    fn places_of(&self, index: usize, wins: &[u64], ranked: impl Fn(&Places) -> ([u64; MAX_SEATS], u64)) -> Vec<u64> {
        let Some(&wins) = wins[..self.seats].get(index) else { return Vec::new() };
        let (mut counts, cut_off_wins) = self.places.as_deref().map(ranked).unwrap_or_default();
        let wins = wins.saturating_sub(cut_off_wins);
        let plain = self.played_out().saturating_sub(self.places.as_ref().map_or(0, |places| places.games));
        counts[1] += (plain + counts[0]).saturating_sub(wins);
        counts[0] = wins;
        counts[..self.seats].to_vec()
    }

    /// The games that the player at this place in the simulation's list, from 0, won alone or with a partner.
    pub fn wins_of_player(&self, player: usize) -> u64 {
        let Some(wins) = self.by_player.get(player) else { return 0 };
        wins.saturating_sub(self.places.as_ref().map_or(0, |places| places.repeats[player]))
    }

    /// The games that anyone won, and in which every place was settled.
    pub(crate) fn played_out(&self) -> u64 {
        self.won().saturating_sub(self.cut_off())
    }

    /// The games that anyone won.
    pub(crate) fn won(&self) -> u64 {
        self.games - self.drawn() - self.blocked() - self.unfinished()
    }

    /// The games that the rules declared drawn.
    pub fn drawn(&self) -> u64 {
        self.drawn.count
    }

    /// The games that could not go on.
    pub fn blocked(&self) -> u64 {
        self.blocked.count
    }

    /// The games that stopped before anyone had won.
    pub fn unfinished(&self) -> u64 {
        self.unfinished.count
    }

    /// The games that have a winner, but stopped before every place was settled.
    pub fn cut_off(&self) -> u64 {
        self.places.as_ref().map_or(0, |places| places.cut_off.games)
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
