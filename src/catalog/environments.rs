//! Many games that are stepped together, a decision at a time, for reinforcement learning.

use super::error::CatalogError;
use crate::agent::{Decision, Mind, Player};
use crate::game::{Batch, Deal, Encoded, Game, MAX_SEATS, Next, rewards};
use crate::text::require;

/// How many games running may end before the caller has had a decision.
const MAX_IDLE_GAMES: usize = 1000;

/// Games that each wait for a decision. The dice and any opponents play by themselves, and a game that ends is
/// replaced by a new one in the same step. The same seed and actions give the same games.
pub struct Environments(pub(super) Box<dyn Stepping>);

/// Where all the games stand. Each list has an entry, or a row of them, for each game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steps {
    /// What the player to decide sees.
    pub observations: Vec<u8>,
    /// 1 for the index of each legal action.
    pub masks: Vec<i8>,
    /// The player to decide: without opponents, by the seat in which they began.
    pub players: Vec<u8>,
    /// What each player got from a game that has just ended.
    pub rewards: Vec<f32>,
    /// Whether a game has just ended, so that the observation is of the next.
    pub terminated: Vec<bool>,
    /// Whether one has just been cut off at the turn limit, likewise.
    pub truncated: Vec<bool>,
}

impl Environments {
    /// The most games.
    pub const MAX: usize = 1 << 20;

    /// Begins every game anew.
    ///
    /// # Errors
    /// If games keep ending before the caller has a decision.
    pub fn reset(&mut self, seed: u64) -> Result<Steps, CatalogError> {
        self.0.reset(seed)
    }

    /// Plays an action, by its index, in each game.
    ///
    /// # Errors
    /// If there is not one for each game, or any is illegal. Then none is played.
    pub fn step(&mut self, actions: &[i64]) -> Result<Steps, CatalogError> {
        self.0.step(actions)
    }
}

pub(super) trait Stepping: Send + Sync {
    fn reset(&mut self, seed: u64) -> Result<Steps, CatalogError>;
    fn step(&mut self, actions: &[i64]) -> Result<Steps, CatalogError>;
}

/// What all the games share.
struct House<G: Game> {
    game: G,
    /// Players 1 and up. With none, the caller plays them all.
    opponents: Vec<Player<G>>,
    count: usize,
    max_turns: u32,
    seed: u64,
}

pub(super) struct Tables<G: Game> {
    house: House<G>,
    tables: Vec<Table<G>>,
}

struct Table<G: Game> {
    deal: Deal,
    state: G::State,
    turns: u32,
    /// The legal actions, each after its index.
    legal: Vec<(usize, G::Action)>,
}

impl<G: Encoded> House<G> {
    fn table(&self, index: u64) -> Table<G> {
        let deal = Batch::new(self.seed, 0..0, self.max_turns).deal(&self.game, index);
        Table { state: self.game.start(deal.first), deal, turns: 0, legal: Vec::new() }
    }

    /// The player who began in a seat. Among opponents, the caller moves round a seat with each game of a table.
    fn player(&self, table: &Table<G>, seat: usize) -> usize {
        let (index, count) = (table.deal.index, self.count as u64);
        if self.opponents.is_empty() {
            seat
        } else {
            (seat + (index / count + index % count) as usize) % self.game.seats()
        }
    }

    /// Plays on to the caller's next decision, and gives its seat. `None` if the game ends or is cut off first.
    fn advance(&self, table: &mut Table<G>) -> Option<usize> {
        let game = &self.game;
        let mut minds: [Option<Mind<G>>; MAX_SEATS] = Default::default();
        loop {
            let action = match game.next(&table.state) {
                Next::Over(_) => return None,
                _ if table.turns >= self.max_turns => return None,
                Next::Chance => game.random_action(&table.state, table.deal.dice.draw())?,
                Next::Seat(seat) => {
                    let player = self.player(table, game.began_in(&table.state, seat));
                    let Some(opponent) = player.checked_sub(1).and_then(|at| self.opponents.get(at)) else {
                        return Some(seat);
                    };
                    let (state, stream) = (&table.state, &mut table.deal.choices);
                    let decision = Decision { game, start: state, history: &[], state, seat, stream };
                    minds[player].get_or_insert_with(|| opponent.mind()).decide(decision).ok()?
                }
            };
            table.turns += u32::from(game.apply(&mut table.state, action).ends_turn());
        }
    }

    /// Brings every table to a decision, and says where they stand.
    fn survey(&self, tables: &mut [Table<G>]) -> Result<Steps, CatalogError> {
        let (game, spaces, count) = (&self.game, self.game.spaces(), self.count);
        let (size, seats) = (spaces.observation_size(), game.seats());
        let mut steps = Steps {
            observations: vec![0; count * size],
            masks: vec![0; count * spaces.actions],
            players: vec![0; count],
            rewards: vec![0.0; count * seats],
            terminated: vec![false; count],
            truncated: vec![false; count],
        };
        for (at, table) in tables.iter_mut().enumerate() {
            let mut decider = self.advance(table);
            // A game in which the caller has had no decision is none of theirs.
            if decider.is_none() && !table.legal.is_empty() {
                if let Next::Over(outcome) = game.next(&table.state) {
                    let rewards = rewards(game, &table.state, outcome);
                    (0..seats).for_each(|seat| steps.rewards[at * seats + self.player(table, seat)] = rewards[seat]);
                    steps.terminated[at] = true;
                } else {
                    steps.truncated[at] = true;
                }
            }
            for _ in 0..if decider.is_none() { MAX_IDLE_GAMES } else { 0 } {
                *table = self.table(table.deal.index + count as u64);
                decider = self.advance(table);
                if decider.is_some() {
                    break;
                }
            }
            let seat = decider.ok_or_else(|| "the games end before there is anything to decide".to_owned())?;
            steps.players[at] = self.player(table, game.began_in(&table.state, seat)) as u8;
            game.encode(&table.state, seat, &mut steps.observations[at * size..][..size]);
            table.legal.clear();
            game.actions(&table.state, |action| table.legal.push((game.index_of(&table.state, action), action)));
            table.legal.iter().for_each(|&(index, _)| steps.masks[at * spaces.actions + index] = 1);
        }
        Ok(steps)
    }
}

impl<G: Game> Tables<G> {
    pub(super) fn new(game: G, count: usize, opponents: Vec<Player<G>>, max_turns: u32) -> Self {
        Tables { house: House { game, opponents, count, max_turns, seed: 0 }, tables: Vec::new() }
    }
}

impl<G: Encoded + Send> Stepping for Tables<G> {
    fn reset(&mut self, seed: u64) -> Result<Steps, CatalogError> {
        self.house.seed = seed;
        self.tables = (0..self.house.count as u64).map(|index| self.house.table(index)).collect();
        self.house.survey(&mut self.tables)
    }

    fn step(&mut self, actions: &[i64]) -> Result<Steps, CatalogError> {
        require!(!self.tables.is_empty(), "the games must be reset before the first step");
        require!(
            actions.len() == self.tables.len(),
            "there are {} actions for {} games",
            actions.len(),
            self.tables.len()
        );
        let find = |(at, (table, &wanted)): (usize, (&Table<G>, &i64))| {
            let found = table.legal.iter().find(|&&(index, _)| index as i64 == wanted);
            found
                .map(|&(_, action)| action)
                .ok_or_else(|| format!("in game {at}, the action {wanted} is not in the mask"))
        };
        let chosen = self.tables.iter().zip(actions).enumerate().map(find).collect::<Result<Vec<_>, _>>()?;
        for (table, action) in self.tables.iter_mut().zip(chosen) {
            table.turns += u32::from(self.house.game.apply(&mut table.state, action).ends_turn());
        }
        self.house.survey(&mut self.tables)
    }
}
