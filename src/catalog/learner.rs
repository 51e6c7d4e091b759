//! Training a game's models, and measuring them.

use std::sync::Arc;

use super::error::CatalogError;
use super::opened::Opened;
use super::services::Learner;
use crate::agent::{AgentError, TrainingWatch};
use crate::game::Configurable;
use crate::learn::{Model, Recipe};
use crate::sim::{Simulation, Tally};

impl<G: Configurable> Learner for Opened<G> {
    fn model(&self, recipe: &Recipe, watch: TrainingWatch<'_>) -> Result<Arc<Model>, AgentError> {
        self.has.roster.model(&self.game, recipe, watch)
    }

    fn trial(&self, model: Arc<Model>, rival: &str, games: u64, threads: Option<usize>) -> Result<Tally, CatalogError> {
        let rivals = vec![self.player(rival)?; self.game.seats() - 1];
        let players = [self.has.roster.player_of(&self.game, model)?].into_iter().chain(rivals);
        let simulation = Simulation::new(&self.game).players(players).max_turns(G::ABOUT.max_turns);
        Ok(threads.into_iter().fold(simulation, Simulation::threads).run(games)?)
    }
}
