//! Many games that are stepped together, a decision at a time, for reinforcement learning.

use super::error::CatalogError;
use crate::agent::{AnyAgent, Decision, Player};
use crate::game::{Batch, Deal, Encoded, Game, MAX_SEATS, Next, rewards};
use crate::text::require;

/// How many games running may end before the caller has had a decision.
const MAX_IDLE_GAMES: usize = 1000;

/// Games that each wait for a decision. The dice and any opponents play by themselves, and a game that ends is
/// replaced by a new one in the same step. The same seed and actions give the same games.
pub struct Environments(Box<dyn ErasedEnv>);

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

    pub(super) fn new<G: Encoded + Send + 'static>(
        game: G,
        count: usize,
        opponents: Vec<Player<G>>,
        max_turns: u32,
    ) -> Self {
        Environments(Box::new(VectorEnv {
            config: Config { game, opponents, count, max_turns, seed: 0 },
            episodes: Vec::new(),
        }))
    }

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

trait ErasedEnv: Send + Sync {
    fn reset(&mut self, seed: u64) -> Result<Steps, CatalogError>;
    fn step(&mut self, actions: &[i64]) -> Result<Steps, CatalogError>;
}

/// What all the games share.
struct Config<G: Game> {
    game: G,
    /// Players 1 and up. With none, the caller plays them all.
    opponents: Vec<Player<G>>,
    count: usize,
    max_turns: u32,
    seed: u64,
}

struct VectorEnv<G: Game> {
    config: Config<G>,
    episodes: Vec<Episode<G>>,
}

/// One game under way.
struct Episode<G: Game> {
    deal: Deal,
    state: G::State,
    turns: u32,
    /// The legal actions, each after its index.
    legal: Vec<(usize, G::Action)>,
}

impl<G: Encoded> Config<G> {
    fn episode(&self, index: u64) -> Episode<G> {
        let deal = Batch::new(self.seed, 0..0, self.max_turns).deal(&self.game, index);
        Episode { state: self.game.start(deal.first), deal, turns: 0, legal: Vec::new() }
    }

    /// The player who began in a seat. Among opponents, the caller moves round a seat with each new episode.
    fn player(&self, episode: &Episode<G>, seat: usize) -> usize {
        let (index, count) = (episode.deal.index, self.count as u64);
        if self.opponents.is_empty() {
            seat
        } else {
            (seat + (index / count + index % count) as usize) % self.game.seats()
        }
    }

    /// Plays on to the caller's next decision, and gives its seat. `None` if the game ends or is cut off first.
    fn advance(&self, episode: &mut Episode<G>) -> Option<usize> {
        let game = &self.game;
        let mut agents: [Option<AnyAgent<G>>; MAX_SEATS] = Default::default();
        loop {
            let action = match game.next(&episode.state) {
                Next::Over(_) => return None,
                _ if episode.turns >= self.max_turns => return None,
                Next::Chance => game.random_action(&episode.state, episode.deal.dice.draw())?,
                Next::Seat(seat) => {
                    let player = self.player(episode, game.began_in(&episode.state, seat));
                    let Some(opponent) = player.checked_sub(1).and_then(|at| self.opponents.get(at)) else {
                        return Some(seat);
                    };
                    let (state, stream) = (&episode.state, &mut episode.deal.choices);
                    let decision = Decision { game, start: state, history: &[], state, seat, stream };
                    agents[player].get_or_insert_with(|| opponent.any_agent()).decide(decision).ok()?
                }
            };
            episode.turns += u32::from(game.apply(&mut episode.state, action).ends_turn());
        }
    }

    /// Brings every game to a decision, and says where they stand.
    fn observe(&self, episodes: &mut [Episode<G>]) -> Result<Steps, CatalogError> {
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
        for (at, episode) in episodes.iter_mut().enumerate() {
            let mut decider = self.advance(episode);
            // A game in which the caller has had no decision is none of theirs.
            if decider.is_none() && !episode.legal.is_empty() {
                if let Next::Over(outcome) = game.next(&episode.state) {
                    let rewards = rewards(game, &episode.state, outcome);
                    (0..seats).for_each(|seat| steps.rewards[at * seats + self.player(episode, seat)] = rewards[seat]);
                    steps.terminated[at] = true;
                } else {
                    steps.truncated[at] = true;
                }
            }
            let mut idle_games = 0;
            while decider.is_none() && idle_games < MAX_IDLE_GAMES {
                *episode = self.episode(episode.deal.index + count as u64);
                decider = self.advance(episode);
                idle_games += 1;
            }
            let seat = decider.ok_or_else(|| "the games end before there is anything to decide".to_owned())?;
            steps.players[at] = self.player(episode, game.began_in(&episode.state, seat)) as u8;
            game.encode(&episode.state, seat, &mut steps.observations[at * size..][..size]);
            episode.legal.clear();
            game.actions(&episode.state, |action| episode.legal.push((game.index_of(&episode.state, action), action)));
            episode.legal.iter().for_each(|&(index, _)| steps.masks[at * spaces.actions + index] = 1);
        }
        Ok(steps)
    }
}

impl<G: Encoded + Send> ErasedEnv for VectorEnv<G> {
    fn reset(&mut self, seed: u64) -> Result<Steps, CatalogError> {
        self.config.seed = seed;
        self.episodes = (0..self.config.count as u64).map(|index| self.config.episode(index)).collect();
        self.config.observe(&mut self.episodes)
    }

    fn step(&mut self, actions: &[i64]) -> Result<Steps, CatalogError> {
        require!(!self.episodes.is_empty(), "the games must be reset before the first step");
        require!(
            actions.len() == self.episodes.len(),
            "there are {} actions for {} games",
            actions.len(),
            self.episodes.len()
        );
        let find = |(at, (episode, &wanted)): (usize, (&Episode<G>, &i64))| {
            let found = episode.legal.iter().find(|&&(index, _)| index as i64 == wanted);
            found
                .map(|&(_, action)| action)
                .ok_or_else(|| format!("in game {at}, the action {wanted} is not in the mask"))
        };
        let chosen = self.episodes.iter().zip(actions).enumerate().map(find).collect::<Result<Vec<_>, _>>()?;
        for (episode, action) in self.episodes.iter_mut().zip(chosen) {
            episode.turns += u32::from(self.config.game.apply(&mut episode.state, action).ends_turn());
        }
        self.config.observe(&mut self.episodes)
    }
}
