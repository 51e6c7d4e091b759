//! Which games to play, and what is kept of each.

use std::ops::Range;

use super::{Event, MAX_SEATS, Outcome};
use crate::random::{Stream, derive_seed};

/// Some consecutive games of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// The run's seed.
    pub seed: u64,
    /// The indices of the games.
    pub games: Range<u64>,
    /// A game still going after this many turns is left unfinished.
    pub max_turns: u32,
}

impl Batch {
    /// These games of the run that has this seed.
    pub fn new(seed: u64, games: Range<u64>, max_turns: u32) -> Batch {
        Batch { seed, games, max_turns }
    }

    /// The stream for a game's draw for first player, and then for its chance actions, one draw each.
    pub fn dice(&self, index: u64) -> Stream {
        Stream::new(derive_seed(self.seed, index.wrapping_mul(2)))
    }

    /// The stream for a game's decisions. The `random` agent takes one draw for each, forced or not.
    pub fn choices(&self, index: u64) -> Stream {
        Stream::new(derive_seed(self.seed, index.wrapping_mul(2) | 1))
    }
}

/// Everything that decides one game, its agents apart.
#[derive(Clone, Copy)]
pub(crate) struct Deal {
    pub(crate) index: u64,
    pub(crate) first: usize,
    pub(crate) dice: Stream,
    pub(crate) choices: Stream,
    pub(crate) max_turns: u32,
}

/// Someone to show each action to, with the index of its game. Games may interleave.
pub type Watcher<'a, Action> = Option<&'a mut dyn FnMut(u64, Action)>;

/// Why an outside bot forfeited a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fault {
    #[default]
    Crashed,
    Hung,
    /// It printed too much, or something that is no answer.
    Garbled,
    Illegal,
}

impl Fault {
    /// Their words in CSV and JSON, in order.
    pub(crate) const NAMES: [&str; 4] = ["crashed", "hung", "garbled", "illegal"];
}

/// What is kept of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game's place in its run, from 0.
    pub index: u64,
    /// The seat that moved first.
    pub first: usize,
    /// `None` if the turn limit or a bot's forfeit stopped the game before anyone had come first.
    pub outcome: Option<Outcome>,
    /// Whether the game stopped after first place was taken, and before the last was. Those who were still playing
    /// then share the last place of the outcome.
    pub is_cut_off: bool,
    /// Turns completed.
    pub turns: u32,
    /// Actions played, rolls and forced ones included.
    pub actions: u32,
    /// The counts of the events that have a column.
    pub(crate) counts: [u32; Event::MAX_COLUMNS],
    /// For each seat, where the player who ended in it began.
    pub(crate) began_in: [u8; MAX_SEATS],
    /// The seat in which a bot that forfeited began, and why it did.
    pub(crate) forfeit: Option<(u8, Fault)>,
}

impl Record {
    /// The record of a game before its first action.
    #[inline]
    pub fn new(index: u64, first: usize) -> Record {
        let began_in = std::array::from_fn(|seat| seat as u8);
        Record {
            index,
            first,
            outcome: None,
            is_cut_off: false,
            turns: 0,
            actions: 0,
            counts: [0; Event::MAX_COLUMNS],
            began_in,
            forfeit: None,
        }
    }

    /// How often an event that has a column happened, by its index in [`Game::EVENTS`](super::Game::EVENTS). It is 0 for any other.
    pub fn count(&self, event: usize) -> u32 {
        self.counts.get(event).copied().unwrap_or(0)
    }

    /// The seat that won, if one did.
    #[inline]
    pub fn winner(&self) -> Option<usize> {
        self.outcome?.winner()
    }

    /// The seats whose places are settled, the best first.
    pub(crate) fn finishers(&self, seats: usize) -> Vec<usize> {
        let Some(outcome) = self.outcome.filter(|outcome| outcome.winner().is_some()) else { return Vec::new() };
        let mut finishers: Vec<usize> = (0..seats).collect();
        finishers.sort_by_key(|&seat| outcome.rank(seat));
        if self.is_cut_off {
            let last = outcome.rank(finishers[seats - 1]);
            finishers.retain(|&seat| outcome.rank(seat) != last);
        }
        finishers
    }

    /// The place in the order of play, 0 for whoever moved first, of the player who ended in this one of `seats` seats.
    #[inline]
    pub(crate) fn order_of(&self, seat: usize, seats: usize) -> usize {
        let began = usize::from(self.began_in[seat]);
        if began >= self.first { began - self.first } else { began + seats - self.first }
    }

    /// The word for how the game ended, or did not.
    #[inline]
    pub(crate) fn ending(&self) -> &'static str {
        self.outcome
            .map_or(if self.forfeit.is_some() { "forfeit" } else { "unfinished" }, |outcome| outcome.ending().name())
    }
}
