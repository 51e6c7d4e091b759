//! The list of games.

use std::any::Any;
use std::sync::Arc;

use super::any_game::{AnyGame, Listed};
use super::checks::Checks;
use super::entry::Entry;
use super::error::{Capability, CatalogError};
use super::opened::{Capabilities, Opened};
use crate::agent::{AgentError, Player};
use crate::balance::Outline;
use crate::game::{About, Configurable, Evaluate, Event, Game, Next, OwnEvaluation, seat_names};
use crate::options::{FORBID, OptionError, POSITION, Settings};
use crate::parques::Parques;
use crate::parquet::Parquet;
use crate::sim::Manifest;
use crate::text::fold;
use crate::verify::logs::Rulebook;

/// One game of a catalogue.
pub(crate) type Listing = Arc<dyn Listed>;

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
    /// If there is no such game, or it refuses the options.
    pub fn game(&self, name: &str, options: &[(&str, &str)]) -> Result<AnyGame, CatalogError> {
        let game = self.find(name)?;
        let settings = Settings::from_pairs(game.about().schema, options)?;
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

    /// The same, as the reader of study files asks.
    pub(crate) fn find_with_about(&self, name: &str) -> Result<(Listing, &'static About), String> {
        let game = self.find(name).map_err(|error| error.to_string())?;
        let about = game.about();
        Ok((game, about))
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

impl<G: Configurable> Capabilities<G> {
    /// The amended game, if these settings call for it.
    fn amended_by(&self, settings: &Settings) -> Option<&Listing> {
        self.amended.as_ref().filter(|_| settings.amendments.wrap_the_game()).map(|amended| &amended.listed)
    }
}

impl<G: Configurable> Outline for Capabilities<G> {
    fn about(&self) -> &'static About {
        G::ABOUT
    }

    fn check(&self, settings: &Settings) -> Result<(), OptionError> {
        settings.check()?;
        match &self.amended {
            _ if !settings.amendments.wrap_the_game() => Ok(()),
            Some(amended) => (amended.check)(settings),
            // Only the amended game itself has a notation and no amended form.
            None if self.has_notation() => Ok(()),
            None => {
                let name = if settings.amendments.position.is_some() { POSITION } else { FORBID };
                let missing = CatalogError::Missing { game: G::ABOUT.title, capability: Capability::Notation };
                Err(OptionError::Amendment { name, reason: missing.to_string() })
            }
        }
    }

    fn events(&self, settings: &Settings) -> &'static [Event] {
        let restricted = self.amended_by(settings).filter(|_| !settings.amendments.forbid.is_empty());
        restricted.map_or(G::EVENTS, |amended| amended.events(settings))
    }

    fn teams(&self, settings: &Settings) -> Vec<usize> {
        let game = G::with_settings(settings);
        (0..game.seats()).map(|seat| game.team(seat)).collect()
    }

    fn seats(&self, settings: &Settings) -> Vec<String> {
        seat_names(&G::with_settings(settings))
    }

    fn is_symmetric(&self, settings: &Settings) -> bool {
        let own = || G::with_settings(settings).is_symmetric();
        self.amended_by(settings).map_or_else(own, |amended| amended.is_symmetric(settings))
    }

    fn has_luck(&self, settings: &Settings) -> bool {
        let game = G::with_settings(settings);
        let start = game.start(0);
        let roll = game.random_action(&start, 0).filter(|_| game.next(&start) == Next::Chance);
        roll.is_some_and(|roll| (self.roster.luck)(&game, &start, roll).is_some())
    }

    fn has_notation(&self) -> bool {
        self.writing.is_some()
    }

    fn games_for_a_judge(&self, settings: &Settings) -> Option<u64> {
        self.roster.games_for_a_judge(&G::with_settings(settings))
    }

    fn first_turns(&self, settings: &Settings) -> usize {
        if let Some(amended) = self.amended_by(settings) {
            return amended.first_turns(settings);
        }
        self.writing.as_ref().map_or(0, |writing| (writing.first_turns)(&G::with_settings(settings)).len())
    }
}

impl<G: Configurable> Listed for Capabilities<G> {
    fn open(self: Arc<Self>, settings: Settings) -> Result<AnyGame, OptionError> {
        self.check(&settings)?;
        let events = self.events(&settings);
        if let Some(amended) = self.amended_by(&settings) {
            return Ok(AnyGame { events, ..Arc::clone(amended).open(settings)? });
        }
        let services = Box::new(Opened::new(G::with_settings(&settings), Arc::clone(&self)));
        Ok(AnyGame { listed: self, settings, events, services, bots: Vec::new() })
    }

    fn find_checks(&self) -> Option<&dyn Checks> {
        self.writing.as_ref().map(|writing| &*writing.checks)
    }

    fn has_reference(&self) -> bool {
        self.has_reference
    }

    fn logs(&self) -> Option<Rulebook> {
        self.logs
    }
}
