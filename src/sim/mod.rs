//! Mass self-play.
//!
//! ```
//! use fairboard::parquet::Parquet;
//! use fairboard::sim::Simulation;
//!
//! let tally = Simulation::new(&Parquet::default()).seed(1).run(10_000)?;
//! assert!(tally.share_by_order(0).covers(0.5082));
//! # Ok::<(), fairboard::sim::SimError>(())
//! ```

mod contest;
mod lookup;
mod manifest;
mod merge;
mod rows;
mod schedule;
mod scores;
mod seating;
mod shard;
mod stamp;
mod store;
mod tally;

use std::hash::{Hash, Hasher};
use std::ops::{ControlFlow, Range};

pub(crate) use contest::Contest;
pub(crate) use manifest::Manifest;
pub(crate) use merge::merge;
pub(crate) use rows::Layout;
pub(crate) use schedule::Workers;
pub(crate) use scores::{Scores, Side};
pub(crate) use seating::Seating;
pub(crate) use shard::Shard;
pub(crate) use stamp::Stamp;
pub(crate) use store::{CHECKPOINT_EVERY, Ledger, Store, StoreError};
pub(crate) use tally::StoredTally;
pub use tally::Tally;

use crate::agent::Player;
use crate::game::{Batch, Deal, Event, Game, MAX_SEATS, Record, play_out};
use crate::random::Digest;

/// The most games in one run, and the highest turn limit.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;
pub(crate) const MAX_TURNS: u32 = 1_000_000_000;

/// Why a simulation cannot be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// A number is outside its limits.
    #[error("the number of {what} must be from 1 to {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// What was counted.
        what: &'static str,
        /// The limit.
        most: u64,
    },
    /// The worker threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}

impl SimError {
    pub(crate) fn check(what: &'static str, number: u64, most: u64) -> Result<(), SimError> {
        if (1..=most).contains(&number) { Ok(()) } else { Err(SimError::OutOfRange { what, most }) }
    }
}

/// A run of games. Each game depends only on the seed and its index, so results are the same on any number of threads.
#[derive(Debug)]
pub struct Simulation<'g, G: Game> {
    pub(crate) game: &'g G,
    players: Vec<Player<G>>,
    seating_version: u32,
    seed: u64,
    max_turns: u32,
    threads: Option<usize>,
}

impl<'g, G: Game> Simulation<'g, G> {
    /// Random players, seed 0, a limit of 10,000 turns, and every core.
    pub fn new(game: &'g G) -> Self {
        Simulation {
            game,
            players: vec![Player::random()],
            seating_version: Seating::VERSION,
            seed: 0,
            max_turns: 10_000,
            threads: None,
        }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Simulation { seed, ..self }
    }

    /// Sets the number of turns after which a game is left unfinished.
    pub fn max_turns(self, max_turns: u32) -> Self {
        Simulation { max_turns, ..self }
    }

    /// Sets the number of threads.
    pub fn threads(self, threads: usize) -> Self {
        Simulation { threads: Some(threads), ..self }
    }

    /// Sets who plays. The list is repeated to fill the table. Everyone moves round a seat after each game, and each
    /// round of the table has another order, so that every seating comes up equally.
    pub fn players(self, players: impl IntoIterator<Item = Player<G>>) -> Self {
        Simulation { players: players.into_iter().collect(), ..self }
    }

    /// Plays games `0..games`.
    ///
    /// # Errors
    /// If a number is outside its limits, such as no games, or more players than seats.
    pub fn run(&self, games: u64) -> Result<Tally, SimError> {
        self.run_with(games, |_| {})
    }

    /// Plays games `0..games`, and shows `visit` each one's record, in order.
    ///
    /// # Errors
    /// As for [`Simulation::run`].
    pub fn run_with(&self, games: u64, mut visit: impl FnMut(&Record)) -> Result<Tally, SimError> {
        self.check(games)?;
        let mut total = Tally::new(self.game.seats());
        let _ = Workers::new(self.threads)?.in_order(0..games, &|games| self.play(games), &mut |(records, tally)| {
            records.iter().for_each(&mut visit);
            total.merge(&tally);
            ControlFlow::<()>::Continue(())
        });
        Ok(total)
    }

    /// Plays one game of the run again, by the same code, and gives its record and its actions.
    ///
    /// # Errors
    /// As for [`Simulation::run`].
    pub fn replay(&self, index: u64) -> Result<(Record, Vec<G::Action>), SimError> {
        self.check(index.saturating_add(1))?;
        let mut actions = Vec::new();
        let record = if self.is_random() {
            self.game.playouts(&self.batch(index..index + 1), Some(&mut |_, action| actions.push(action)))[0]
        } else {
            self.watch(index, |_, action| actions.push(action))
        };
        Ok((record, actions))
    }

    pub(crate) fn check(&self, games: u64) -> Result<(), SimError> {
        SimError::check("seats", self.game.seats() as u64, MAX_SEATS as u64)?;
        SimError::check("agents", self.players.len() as u64, self.game.seats() as u64)?;
        SimError::check("games", games, MAX_GAMES)?;
        SimError::check("turns allowed", self.max_turns.into(), MAX_TURNS.into())
    }

    /// Seats the players as a stored run of this version did.
    pub(crate) fn seating_version(self, seating_version: u32) -> Self {
        Simulation { seating_version, ..self }
    }

    pub(crate) fn seating(&self) -> Seating {
        let names: Vec<&str> = self.players.iter().map(Player::name).collect();
        Seating::new(self.game.seats(), &names).at_version(self.seating_version)
    }

    pub(crate) fn layout(&self) -> Layout {
        Layout {
            seats: (0..self.game.seats()).map(|seat| self.game.seat_name(seat).to_owned()).collect(),
            agents: self.players.iter().map(|player| player.name().to_owned()).collect(),
            seating: self.seating(),
            columns: Event::columns(G::EVENTS).collect(),
        }
    }

    pub(crate) fn is_random(&self) -> bool {
        self.players.iter().all(Player::is_random)
    }

    fn batch(&self, games: Range<u64>) -> Batch {
        Batch::new(self.seed, games, self.max_turns)
    }

    /// Plays some consecutive games on this thread.
    pub(crate) fn play(&self, games: Range<u64>) -> (Vec<Record>, Tally) {
        self.play_sampling(games, 0, &mut |play| play(&mut |_, _| {}))
    }

    /// The same, with each game whose index is below `sample` played through `observer`.
    pub(crate) fn play_sampling(
        &self,
        games: Range<u64>,
        sample: u64,
        observer: &mut Observer<'_, G>,
    ) -> (Vec<Record>, Tally) {
        let tuned_from = if self.is_random() { sample.clamp(games.start, games.end) } else { games.end };
        let (mut records, mut fingerprints) =
            (self.game.playouts(&self.batch(tuned_from..games.end), None), Vec::new());
        let play = |index| {
            let mut fingerprint = Fingerprint::default();
            let record = if index < sample {
                observer(&mut |watch| {
                    self.watch(index, |state, action| {
                        fingerprint.add(action);
                        watch(state, action);
                    })
                })
            } else {
                self.watch(index, |_, action| fingerprint.add(action))
            };
            fingerprints.extend(fingerprint.of(&record).filter(|_| !self.is_random()));
            record
        };
        records.splice(..0, (games.start..tuned_from).map(play));
        let tally = Tally::of(&records, self.game.seats(), self.seating(), fingerprints);
        (records, tally)
    }

    /// Plays one game by the plain driver, which shows `watch` each action with the state before it.
    pub(crate) fn watch(&self, index: u64, watch: impl FnMut(&G::State, G::Action)) -> Record {
        let lineup = self.seating().of_game(index);
        let seated = |seat: usize| &self.players[usize::from(lineup[seat])];
        play_seated(self.game, self.batch(index..index + 1).deal(self.game, index), seated, watch)
    }
}

/// Something that sees each action with the state before it.
type Watch<'a, G> = dyn FnMut(&<G as Game>::State, <G as Game>::Action) + 'a;

/// Something that is handed a game to play, plays it with a [`Watch`] of its own, and gives back its record.
pub(crate) type Observer<'a, G> = dyn FnMut(&mut dyn FnMut(&mut Watch<'_, G>) -> Record) -> Record + 'a;

/// A hash of a game's actions, for telling games apart.
#[derive(Default)]
struct Fingerprint(Digest);

impl Fingerprint {
    fn add(&mut self, action: impl Hash) {
        action.hash(&mut self.0);
    }

    /// The hash, if the game is among those that are compared.
    fn of(self, record: &Record) -> Option<u64> {
        (record.index < Tally::COMPARED).then(|| self.0.finish() ^ record.first as u64)
    }
}

/// Plays one game with a fresh agent in each seat.
pub(crate) fn play_seated<'p, G: Game + 'p>(
    game: &G,
    deal: Deal,
    seated: impl Fn(usize) -> &'p Player<G>,
    watch: impl FnMut(&G::State, G::Action),
) -> Record {
    let mut agents: Vec<_> = (0..game.seats()).map(|seat| seated(seat).agent()).collect();
    play_out(game, deal, |state, seat, stream| Some(agents[seat].choose(game, state, seat, stream)), watch)
}
