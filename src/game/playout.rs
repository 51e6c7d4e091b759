//! Playing one game from its seed to its record.

use std::ops::Range;

use super::{Effects, Event, Game, MAX_SEATS, Next, Outcome, Stream};
use crate::random::derive_seed;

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

    #[inline]
    pub(crate) fn deal<G: Game + ?Sized>(&self, game: &G, index: u64) -> Deal {
        let mut dice = self.dice(index);
        Deal { index, first: game.draw_first(&mut dice), dice, choices: self.choices(index), max_turns: self.max_turns }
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

/// What is kept of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game's place in its run, from 0.
    pub index: u64,
    /// The seat that moved first.
    pub first: usize,
    /// `None` if the turn limit left the game unfinished.
    pub outcome: Option<Outcome>,
    /// Turns completed.
    pub turns: u32,
    /// Actions played, rolls and forced ones included.
    pub actions: u32,
    /// The counts of the game's first few events: those that have a column.
    pub(crate) counts: [u32; Event::MAX_COLUMNS],
    /// For each seat, where the player who ended in it began.
    pub(crate) began_in: [u8; MAX_SEATS],
}

impl Record {
    /// The record of a game before its first action.
    #[inline]
    pub fn new(index: u64, first: usize) -> Record {
        let began_in = std::array::from_fn(|seat| seat as u8);
        Record { index, first, outcome: None, turns: 0, actions: 0, counts: [0; Event::MAX_COLUMNS], began_in }
    }

    /// Counts one action of a game of `G`.
    #[inline(always)]
    pub fn note<G: Game + ?Sized>(&mut self, effects: Effects) {
        self.actions = self.actions.saturating_add(1);
        self.turns += u32::from(effects.ends_turn());
        for (event, (count, kind)) in self.counts.iter_mut().zip(G::EVENTS).enumerate() {
            if kind.column.is_some() {
                *count += u32::from(effects.count(event));
            }
        }
    }

    /// The record of a game that has stopped in this state, over or not.
    #[inline(always)]
    pub fn closed<G: Game + ?Sized>(mut self, game: &G, state: &G::State) -> Record {
        if let Next::Over(outcome) = game.next(state) {
            self.outcome = Some(outcome);
        }
        (0..game.seats()).zip(&mut self.began_in).for_each(|(seat, began)| *began = game.began_in(state, seat) as u8);
        self
    }

    /// How often an event that has a column happened, by its index in [`Game::EVENTS`]. It is 0 for any other.
    pub fn count(&self, event: usize) -> u32 {
        self.counts.get(event).copied().unwrap_or(0)
    }

    /// The seat that won, if one did.
    #[inline]
    pub fn winner(&self) -> Option<usize> {
        self.outcome?.winner()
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
        self.outcome.map_or("unfinished", |outcome| outcome.ending().name())
    }
}

/// Plays one game. `decide` acts for every seat; `watch` sees each action with the state before it.
#[inline(always)]
pub(crate) fn play_out<G: Game + ?Sized>(
    game: &G,
    mut deal: Deal,
    mut decide: impl FnMut(&G::State, usize, &mut Stream) -> Option<G::Action>,
    mut watch: impl FnMut(&G::State, G::Action),
) -> Record {
    let mut state = game.start(deal.first);
    let mut record = Record::new(deal.index, deal.first);
    loop {
        let action = match game.next(&state) {
            Next::Over(_) => None,
            _ if record.turns >= deal.max_turns => None,
            Next::Chance => game.random_action(&state, deal.dice.draw()),
            Next::Seat(seat) => decide(&state, seat, &mut deal.choices),
        };
        let Some(action) = action else { return record.closed(game, &state) };
        watch(&state, action);
        record.note::<G>(game.apply(&mut state, action));
    }
}

/// The plain version of [`Game::playouts`], which defines the games that a tuned one must play.
pub(crate) fn random_playouts<G: Game + ?Sized>(
    game: &G,
    batch: &Batch,
    mut watcher: Watcher<'_, G::Action>,
) -> Vec<Record> {
    let play = |index| {
        let watch = |_: &G::State, action| watcher.iter_mut().for_each(|watcher| watcher(index, action));
        play_out(game, batch.deal(game, index), |state, _, choices| game.random_action(state, choices.draw()), watch)
    };
    batch.games.clone().map(play).collect()
}

/// The plain version of [`Game::rollout`].
#[inline(always)]
pub(crate) fn random_rollout<G: Game + ?Sized>(
    game: &G,
    state: &G::State,
    stream: &mut Stream,
    max_turns: u32,
) -> Option<Outcome> {
    let state = &mut state.clone();
    let mut turns = 0;
    loop {
        if let Next::Over(outcome) = game.next(state) {
            return Some(outcome);
        }
        if turns >= max_turns {
            return None;
        }
        let action = game.random_action(state, stream.draw())?;
        turns += u32::from(game.apply(state, action).ends_turn());
    }
}
