//! The list of games.

use std::any::Any;
use std::sync::Arc;

use super::any_game::AnyGame;
use super::entry::Entry;
use super::error::CatalogError;
use super::listing::Listing;
use super::opened::Capabilities;
use crate::agent::{AgentError, Player};
use crate::game::{About, Configurable, Evaluate, Game, OwnEvaluation};
use crate::options::Settings;
use crate::parques::Parques;
use crate::parquet::Parquet;
use crate::sim::Manifest;
use crate::text::fold;
use crate::verify::logs::Rulebook;

/// Games by name. The default has none.
#[derive(Clone, Default)]
pub struct Catalog {
    games: Vec<Listing>,
}

impl Catalog {
    /// Parquet and Parqués.
    pub fn built_in() -> Catalog {
        Catalog::default()
            .with(Entry::<Parquet>::new().reference().scenes().evaluation().keys().inputs().encoding().logs())
            .with(Entry::<Parques>::new().reference().scenes().evaluation().keys().inputs().encoding().logs())
    }

    /// Adds a game, in place of any that has its name.
    pub fn with<G: Configurable>(mut self, entry: Entry<G>) -> Catalog {
        self.games.retain(|game| game.about().name != G::ABOUT.name);
        self.games.push(Arc::new(entry.finish()));
        self
    }

    /// The games' names.
    pub fn names(&self) -> Vec<&'static str> {
        self.games.iter().map(|game| game.about().name).collect()
    }

    /// A game by its name, in any letter case, with these options. Among them may be a `setup`, a `position` and
    /// any number of `forbid`.
    ///
    /// # Errors
    /// If there is no such game, or it refuses the options, or one of them would have no effect.
    pub fn game(&self, name: &str, options: &[(&str, &str)]) -> Result<AnyGame, CatalogError> {
        let game = self.find(name)?;
        let settings = Settings::from_pairs(game.about().schema, options)?;
        game.check(&settings)?;
        game.check_effect(&settings)?;
        Ok(game.open(settings)?)
    }

    /// The agent that `--agents` means by this name, or `None` if the game is not in the catalogue.
    pub fn player<G: Game + 'static>(&self, game: &G, name: &str) -> Option<Result<Player<G>, AgentError>> {
        let typed = |listing: &Listing| (Arc::clone(listing) as Arc<dyn Any + Send + Sync>).downcast().ok();
        let has: Arc<Capabilities<G>> = self.games.iter().find_map(typed)?;
        let name = name.to_owned();
        Some(Player::fitted(game, move |game| has.roster.player(game, &name)))
    }

    pub(crate) fn find(&self, name: &str) -> Result<Listing, CatalogError> {
        let found = self.games.iter().find(|game| game.about().name == fold(name));
        found.cloned().ok_or_else(|| CatalogError::UnknownGame { name: name.to_owned(), valid: self.names() })
    }

    pub(crate) fn about(&self, name: &str) -> Result<&'static About, String> {
        self.find(name).map(|game| game.about()).map_err(|error| error.to_string())
    }

    /// The game of a stored run.
    pub(crate) fn game_of(&self, manifest: &Manifest) -> Result<AnyGame, CatalogError> {
        let game = self.find(&manifest.game)?;
        let settings = Settings::from_json(game.about().schema, &manifest.rules)?;
        Ok(game.open(settings)?)
    }

    /// The games whose logs can be checked.
    pub(crate) fn rulebooks(&self) -> Vec<Rulebook> {
        self.games.iter().filter_map(|game| game.logs()).collect()
    }
}

impl<G: Game> Player<G> {
    /// A built-in agent, such as `greedy`, `search:1000` or `mcts:500:slip=0.05`. For Parquet and Parqués it takes
    /// every name that `--agents` does, and [`Catalog::player`] does the same for a game of your own.
    ///
    /// # Errors
    /// If there is no such agent for this game.
    pub fn built_in(game: &G, spec: &str) -> Result<Self, AgentError>
    where
        G: Evaluate + 'static,
    {
        Catalog::built_in().player(game, spec).unwrap_or_else(|| Player::judging_by(game, spec, OwnEvaluation))
    }
}
