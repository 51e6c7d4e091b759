//! Where a game's type is erased: above here, games are asked for by the batch and come back as totals.

use std::collections::BTreeMap;
use std::ops::Range;

use super::contest::play_block;
use super::error::SimError;
use super::rows::Layout;
use super::scores::Block;
use super::seating::Seating;
use super::simulation::{Chunk, Simulation};
use crate::agent::{AgentError, Judge, Player};
use crate::game::Game;
use crate::learn::Recipe;

/// The recipe of each agent that plays by a model from a file, which is all that it takes to make that model again.
pub(crate) type Recipes = BTreeMap<String, Recipe>;

/// What decides the games of a run, besides its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RunSpec {
    pub(crate) agents: Vec<String>,
    pub(crate) seed: u64,
    pub(crate) max_turns: u32,
    pub(crate) seating_version: u32,
    pub(crate) recipes: Recipes,
    /// Those of the agents that are outside programs.
    pub(crate) bots: Vec<String>,
    /// The learned agent whose model tells who leads. Without one, the game's own evaluation does.
    pub(crate) judge: Option<String>,
    /// Whether each game comes with the luck that its players had of the dice.
    pub(crate) weighs_luck: bool,
    /// First turns for seat 0, each its actions between spaces, which are forced in `games_each` games running.
    pub(crate) openings: Vec<String>,
    pub(crate) games_each: u64,
}

/// Any game under one choice of its options, with its agents known by name.
pub(crate) trait Playable: Sync {
    fn batches(&self, run: &RunSpec) -> Result<Box<dyn Batches + '_>, AgentError>;

    /// Every different first turn of seat 0, if the game has a notation and no dice.
    fn first_turns(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A run of any game.
pub(crate) trait Batches: Sync {
    /// Refuses a run of so many games if any of its numbers is outside its limits.
    fn check(&self, games: u64) -> Result<(), SimError>;

    fn layout(&self) -> Layout;

    /// Plays some consecutive games on this thread. Those whose index is below `sample` are looked at closely.
    fn play(&self, games: Range<u64>, sample: u64) -> Result<Chunk, SimError>;

    /// Plays one block of a match.
    fn play_block(&self, block: u64) -> Result<Block, SimError>;
}

impl RunSpec {
    pub(crate) fn new(agents: Vec<String>, seed: u64, max_turns: u32) -> RunSpec {
        RunSpec {
            agents,
            seed,
            max_turns,
            seating_version: Seating::VERSION,
            recipes: Recipes::new(),
            bots: Vec::new(),
            judge: None,
            weighs_luck: false,
            openings: Vec::new(),
            games_each: 1,
        }
    }

    /// The agents that have a part in one game.
    pub(crate) fn agents_in(&self, index: u64, seats: usize) -> Vec<String> {
        let pair = Seating::new(seats, &self.agents).at_version(self.seating_version).pair(index);
        pair.map_or_else(|| self.agents.clone(), |pair| pair.map(|player| self.agents[player].clone()).into())
    }

    /// This run of a game whose agents `player` makes, with its judge and its openings in the game's own types.
    pub(crate) fn of<'g, G: Game>(
        &self,
        game: &'g G,
        player: impl Fn(&str) -> Result<Player<G>, AgentError>,
        judge: Option<Judge<G>>,
        openings: Vec<Vec<G::Action>>,
    ) -> Result<Simulation<'g, G>, AgentError> {
        let players = self.agents.iter().map(|name| player(name)).collect::<Result<Vec<_>, _>>()?;
        let mut simulation = Simulation::new(game).players(players).seed(self.seed).max_turns(self.max_turns);
        simulation.seating_version = self.seating_version;
        simulation.judge = judge;
        simulation.openings = openings;
        simulation.games_each = self.games_each;
        Ok(simulation)
    }
}

impl<G: Game> Batches for Simulation<'_, G> {
    fn check(&self, games: u64) -> Result<(), SimError> {
        self.check(games)
    }

    fn layout(&self) -> Layout {
        self.layout()
    }

    fn play(&self, games: Range<u64>, sample: u64) -> Result<Chunk, SimError> {
        self.play(games, sample)
    }

    fn play_block(&self, block: u64) -> Result<Block, SimError> {
        play_block(self, block)
    }
}
