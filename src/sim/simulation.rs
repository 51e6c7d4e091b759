//! A run of games of one type.

use std::ops::{ControlFlow, Range};

use super::detail::{Detail, Tracker};
use super::driver::{Fingerprint, play_seated};
use super::error::{MAX_GAMES, MAX_TURNS, SimError};
use super::rows::Layout;
use super::schedule::Workers;
use super::seating::Seating;
use super::tally::Tally;
use crate::agent::{Judge, Player, Scales};
use crate::game::{Batch, Deal, Event, Game, MAX_SEATS, Next, Record, seat_names};
use crate::stats::Luck;

/// How far a run or a study has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games played.
    pub played: u64,
    /// The games in all, as far as is known yet.
    pub total: u64,
}

/// Some consecutive games, played.
pub(crate) struct Chunk {
    pub(crate) records: Vec<Record>,
    pub(crate) tally: Tally,
    pub(crate) detail: Detail,
    /// If the dice are weighed, the luck in each game of the player who began in each seat.
    pub(crate) luck: Vec<[i32; MAX_SEATS]>,
    /// In a run with bots, the actions of each game as words.
    pub(crate) action_lists: Vec<String>,
    /// What each scribe has written.
    pub(crate) written: Vec<Vec<u8>>,
}

/// Appends what it has to say of a game, given its record and its actions.
pub(crate) type Scribe<'g, G> = Box<dyn Fn(&Record, &[<G as Game>::Action], &mut Vec<u8>) + Send + Sync + 'g>;

/// Writes an action as a word.
type Spelling<G> = fn(&G, <G as Game>::Action) -> String;

/// A run of games. Each game depends only on the seed and its index, so results are the same on any number of threads.
pub struct Simulation<'g, G: Game> {
    pub(crate) game: &'g G,
    pub(super) players: Vec<Player<G>>,
    pub(super) seating_version: u32,
    /// Tells who leads, in the games that are looked at closely.
    pub(super) judge: Option<Judge<G>>,
    /// Weighs the luck of every roll, if that is wanted.
    scales: Option<Scales<G>>,
    /// First turns for seat 0, each of which is forced in `games_each` games running.
    pub(super) openings: Vec<Vec<G::Action>>,
    pub(super) games_each: u64,
    /// It is set in a run with bots, whose games are kept by their actions.
    pub(crate) spelling: Option<Spelling<G>>,
    pub(crate) scribes: Vec<Scribe<'g, G>>,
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
            judge: None,
            scales: None,
            openings: Vec::new(),
            games_each: 1,
            spelling: None,
            scribes: Vec::new(),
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
    /// round of the table has another order, so that every seating comes up equally. Where there are teams, and no more
    /// players than teams, each takes whole teams.
    pub fn players(self, players: impl IntoIterator<Item = Player<G>>) -> Self {
        Simulation { players: players.into_iter().collect(), ..self }
    }

    pub(crate) fn weighing(self, scales: Option<Scales<G>>) -> Self {
        Simulation { scales, ..self }
    }

    /// Plays games `0..games`.
    ///
    /// # Errors
    /// If a number is outside its limits, such as no games, or more players than seats, or if an outside agent
    /// fails.
    pub fn run(&self, games: u64) -> Result<Tally, SimError> {
        self.run_with(games, |_| {})
    }

    /// Plays games `0..games`, and shows `visit` each one's record, in order.
    ///
    /// # Errors
    /// As for [`Simulation::run`].
    pub fn run_with(&self, games: u64, mut visit: impl FnMut(&Record)) -> Result<Tally, SimError> {
        self.run_until(games, &mut |records, _| {
            records.iter().for_each(&mut visit);
            ControlFlow::Continue(())
        })
    }

    /// Plays games `0..games`, and tells `watch` how far it has got, many times a second. It may break the run off.
    ///
    /// # Errors
    /// As for [`Simulation::run`], and [`SimError::Cancelled`] if `watch` breaks.
    pub fn run_watched(
        &self,
        games: u64,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Tally, SimError> {
        self.run_until(games, &mut |_, played| watch(Progress { played, total: games }))
    }

    fn run_until(
        &self,
        games: u64,
        watch: &mut dyn FnMut(&[Record], u64) -> ControlFlow<()>,
    ) -> Result<Tally, SimError> {
        self.check(games)?;
        let mut total = Tally::new(self.game.seats());
        Workers::new(self.threads)?.try_in_order(0..games, &|games| self.play(games, 0), &mut |chunk| {
            total.merge(&chunk.tally);
            watch(&chunk.records, total.games).continue_value().ok_or(SimError::Cancelled)
        })?;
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
            self.watch(index, |_, action| actions.push(action))?
        };
        Ok((record, actions))
    }

    pub(super) fn check(&self, games: u64) -> Result<(), SimError> {
        SimError::check("seats", self.game.seats() as u64, MAX_SEATS as u64)?;
        let most = if self.seating_version == Seating::IN_PAIRS { u8::MAX.into() } else { self.game.seats() as u64 };
        SimError::check("agents", self.players.len() as u64, most)?;
        SimError::check("games", games, MAX_GAMES)?;
        SimError::check("turns allowed", self.max_turns.into(), MAX_TURNS.into())
    }

    pub(super) fn seating(&self) -> Seating {
        let names: Vec<&str> = self.players.iter().map(Player::name).collect();
        let teams: Vec<usize> = (0..self.game.seats()).map(|seat| self.game.team(seat)).collect();
        Seating::of_teams(&teams, &names).at_version(self.seating_version)
    }

    pub(crate) fn layout(&self) -> Layout {
        let agents = self.players.iter().map(|player| player.name().to_owned()).collect();
        let (seats, columns) = (seat_names(self.game), Event::columns(G::EVENTS).collect());
        let (places, has_bots) = (self.game.has_places(), self.spelling.is_some());
        Layout { seats, agents, seating: self.seating(), first: self.game.fixed_first(), columns, places, has_bots }
    }

    fn is_random(&self) -> bool {
        self.openings.is_empty() && self.scales.is_none() && self.players.iter().all(Player::is_random)
    }

    pub(super) fn batch(&self, games: Range<u64>) -> Batch {
        Batch::new(self.seed, games, self.max_turns)
    }

    /// Plays some consecutive games on this thread. Those whose index is below `sample` are looked at closely.
    pub(super) fn play(&self, games: Range<u64>, sample: u64) -> Result<Chunk, SimError> {
        let keeps_actions = self.spelling.is_some() || !self.scribes.is_empty();
        let tuned_from =
            if self.is_random() && !keeps_actions { sample.clamp(games.start, games.end) } else { games.end };
        let mut detail = Detail::default();
        let mut fingerprints = Vec::new();
        let mut luck = Vec::new();
        let (mut actions, mut action_lists, mut written) =
            (Vec::new(), Vec::new(), vec![Vec::new(); self.scribes.len()]);
        let play = |index| {
            let mut own_luck = [0.0; MAX_SEATS];
            let mut fingerprint = Fingerprint::default();
            let mut tracker = (index < sample).then(|| Tracker::new(self.game, self.judge.as_ref()));
            let record = self.watch(index, |state, action| {
                fingerprint.add(action);
                tracker.iter_mut().for_each(|tracker| tracker.see(state, action));
                self.weigh(state, action, &mut own_luck);
                actions.extend(keeps_actions.then_some(action));
            })?;
            self.scribes.iter().zip(&mut written).for_each(|(scribe, text)| scribe(&record, &actions, text));
            action_lists.extend(
                self.spelling.map(|spell| Vec::from_iter(actions.iter().map(|&it| spell(self.game, it))).join(" ")),
            );
            actions.clear();
            luck.extend(self.scales.map(|_| own_luck.map(|luck| (luck * Luck::WIN).round() as i32)));
            tracker.into_iter().for_each(|tracker| tracker.add_to(&mut detail, &record));
            fingerprints.extend(fingerprint.of(&record).filter(|_| !self.is_random()));
            Ok(record)
        };
        let watched = (games.start..tuned_from).map(play).collect::<Result<Vec<_>, _>>()?;
        let mut records = self.game.playouts(&self.batch(tuned_from..games.end), None);
        records.splice(..0, watched);
        let tally = Tally::of(&records, self.game.seats(), self.seating(), fingerprints);
        Ok(Chunk { records, tally, detail, luck, action_lists, written })
    }

    /// Adds the luck of a roll to that of each player, by the seat in which they began.
    fn weigh(&self, state: &G::State, action: G::Action, luck: &mut [f32; MAX_SEATS]) {
        let scales = self.scales.filter(|_| self.game.next(state) == Next::Chance);
        if let Some(more) = scales.and_then(|scales| scales(self.game, state, action)) {
            (0..self.game.seats()).for_each(|seat| luck[self.game.began_in(state, seat)] += more[seat]);
        }
    }

    /// Plays one game by the plain driver, which shows `watch` each action with the state before it.
    pub(crate) fn watch(&self, index: u64, watch: impl FnMut(&G::State, G::Action)) -> Result<Record, SimError> {
        let deal = self.batch(index..index + 1).deal(self.game, index);
        let opening = self.openings.get((index / self.games_each) as usize);
        let deal = if opening.is_some() { Deal { first: self.game.fixed_first().unwrap_or(0), ..deal } } else { deal };
        play_seated(
            self.game,
            deal,
            opening.map_or(&[], Vec::as_slice),
            &self.players,
            self.seating().of_game(index),
            watch,
        )
    }
}

impl<G: Game> std::fmt::Debug for Simulation<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Simulation").field("players", &self.players).field("seed", &self.seed).finish_non_exhaustive()
    }
}
