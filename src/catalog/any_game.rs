//! A game whose type is erased.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde_json::Value;

use super::any_state::AnyState;
use super::bots::Program;
use super::checks::Checks;
use super::environments::Environments;
use super::error::{Capability, CatalogError};
use super::services::{Encoder, Learner, Notated, Services, Solvable};
use super::text_engine::{EngineKind, TextEngine};
use super::training_data;
use crate::agent::{AgentError, Spec, TrainingWatch};
use crate::game::{About, Spaces};
use crate::learn::Recipe;
use crate::options::{OptionError, Settings};
use crate::sim::{
    Batches, GameInfo, MAX_TURNS, Manifest, Playable, RunSpec, Runner, Seating, SimError, Stamp, Tally, Versions,
    versions,
};
use crate::verify::logs::Rulebook;

/// A game as it was registered, before any options are chosen.
pub(crate) trait Listed: std::any::Any + Send + Sync {
    fn about(&self) -> &'static About;

    /// Says why these settings cannot be played, if they cannot.
    fn check(&self, settings: &Settings) -> Result<(), OptionError>;

    /// The game under these settings, unless it refuses them.
    fn open(self: Arc<Self>, settings: Settings) -> Result<AnyGame, OptionError>;

    /// Refuses a playable setting that would change nothing, with [`OptionError::Idle`]. It is for what a user asks for
    /// now: what is stored, or comes in a request or a scenario, need only be playable.
    fn check_effect(&self, settings: &Settings) -> Result<(), OptionError>;

    fn find_checks(&self) -> Option<&dyn Checks>;

    fn has_reference(&self) -> bool;

    fn logs(&self) -> Option<Rulebook>;
}

impl dyn Listed {
    fn missing(&self, capability: Capability) -> CatalogError {
        CatalogError::Missing { game: self.about().title, capability }
    }

    pub(crate) fn checks(&self) -> Result<&dyn Checks, CatalogError> {
        self.find_checks().ok_or_else(|| self.missing(Capability::Notation))
    }

    /// The checks, for what makes no sense without a second engine.
    pub(crate) fn checks_by_reference(&self) -> Result<&dyn Checks, CatalogError> {
        if self.has_reference() { self.checks() } else { Err(self.missing(Capability::Reference)) }
    }
}

/// Any game of a [`Catalog`](super::Catalog), under one choice of its options. Positions, actions and agents are text.
///
/// The type is erased once for each batch of games, so they are played as fast as by a
/// [`Simulation`](crate::sim::Simulation).
pub struct AnyGame {
    pub(crate) listed: Arc<dyn Listed>,
    /// The same before any start or restriction wrapped it.
    pub(super) unamended: Arc<dyn Listed>,
    pub(crate) settings: Settings,
    pub(super) services: Box<dyn Services>,
    /// The names of the outside bots that are among its agents.
    pub(crate) bots: Vec<String>,
    pub(super) programs: Vec<Arc<Program>>,
}

impl AnyGame {
    /// The name of each seat, in playing order.
    pub fn seats(&self) -> Vec<String> {
        self.info().seats
    }

    /// Each legal action of a position, or of the setup, with the position after it.
    ///
    /// # Errors
    /// If the game has no notation, or the position cannot be read.
    pub fn actions(&self, position: Option<&str>) -> Result<Vec<(String, String)>, CatalogError> {
        let actions = self.engine(EngineKind::Fast)?.answer(position)?.actions.into_iter();
        Ok(actions.map(|(action, after): (_, Value)| (action, after.as_str().unwrap_or_default().to_owned())).collect())
    }

    /// Plays the games that `fairboard simulate` does with these agents and this seed, on every core.
    ///
    /// # Errors
    /// If an agent cannot be had, or a number is outside its limits.
    pub fn simulate(&self, agents: &[&str], seed: u64, games: u64) -> Result<Tally, CatalogError> {
        let run = RunSpec::new(agents.iter().map(|&agent| agent.to_owned()).collect(), seed, self.about().max_turns);
        let batches = self.batches(&run)?;
        batches.check(games)?;
        Ok(Runner::new(None, &mut |_| ControlFlow::Continue(()))?.tally(
            &*batches,
            self.seats().len(),
            games,
            &mut |_| {},
        )?)
    }

    /// The turns after which a game is usually left unfinished.
    pub fn max_turns(&self) -> u32 {
        self.about().max_turns
    }

    /// The sizes of its observations and of its space of actions.
    ///
    /// # Errors
    /// If the game has no encoding.
    pub fn spaces(&self) -> Result<Spaces, CatalogError> {
        Ok(self.encoder()?.spaces())
    }

    /// The setup, with this seat to begin.
    ///
    /// # Errors
    /// If the game has no encoding, or no such seat.
    pub fn start(&self, first: usize) -> Result<AnyState, CatalogError> {
        self.encoder()?.state(None, first)
    }

    /// A position in the game's notation.
    ///
    /// # Errors
    /// If the game has no encoding, or the position cannot be read.
    pub fn state(&self, position: &str) -> Result<AnyState, CatalogError> {
        self.encoder()?.state(Some(position), 0)
    }

    /// So many games to be stepped together. With `opponents`, which are repeated to fill the table, the caller is only
    /// player 0. A game is cut off at `max_turns`, or else at the game's usual limit.
    ///
    /// # Errors
    /// If the game has no encoding, an agent cannot be had, or a number is outside its limits.
    pub fn environments(
        &self,
        count: usize,
        opponents: &[&str],
        max_turns: Option<u32>,
    ) -> Result<Environments, CatalogError> {
        let max_turns = max_turns.unwrap_or(self.about().max_turns);
        SimError::check("environments", count as u64, Environments::MAX as u64)?;
        SimError::check("turns allowed", max_turns.into(), MAX_TURNS.into())?;
        self.encoder()?.environments(count, opponents, max_turns).map(Environments)
    }

    fn encoder(&self) -> Result<&dyn Encoder, CatalogError> {
        self.services.encoder().ok_or_else(|| self.listed.missing(Capability::Encoding))
    }

    /// The same game with these among its agents.
    pub(crate) fn with_bots(mut self, bots: &[Arc<Program>]) -> Result<AnyGame, CatalogError> {
        for bot in bots {
            self.notated()?;
            self.services.seat_bot(bot);
            self.bots.push(bot.name.clone());
            self.programs.push(Arc::clone(bot));
        }
        Ok(self)
    }

    /// Refuses the games so far if one of its bots has forfeited and has never made a move.
    pub(crate) fn check_bots(&self) -> Result<(), SimError> {
        self.programs.iter().try_for_each(|bot| bot.check())
    }

    pub(crate) fn read_agent(&self, name: &str) -> Result<Spec, AgentError> {
        Spec::read_among(name, &self.about().levels, &self.bots)
    }

    /// What a file of training data starts with, given the bytes of its records.
    pub(crate) fn data_header(&self, run: &RunSpec, bytes: u64) -> Result<Vec<u8>, CatalogError> {
        Ok(training_data::header(&self.spaces()?, &run.agents, bytes))
    }

    pub(crate) fn about(&self) -> &'static About {
        self.listed.about()
    }

    pub(crate) fn engine(&self, kind: EngineKind) -> Result<Box<dyn TextEngine>, CatalogError> {
        let checks = if kind == EngineKind::Fast { self.listed.checks() } else { self.listed.checks_by_reference() };
        Ok(checks?.engine(&self.settings, kind))
    }

    pub(crate) fn notated(&self) -> Result<&dyn Notated, CatalogError> {
        self.services.notated().ok_or_else(|| self.listed.missing(Capability::Notation))
    }

    pub(crate) fn solvable(&self) -> Result<&dyn Solvable, CatalogError> {
        self.services.solvable().ok_or_else(|| self.listed.missing(Capability::Keys))
    }

    pub(crate) fn learner(&self) -> &dyn Learner {
        self.services.learner()
    }

    /// The version of everything that decides the games of a run.
    pub(crate) fn versions(&self, run: &RunSpec) -> Result<Versions, AgentError> {
        let mut versions = versions(self.about(), &run.agents, &run.bots)?;
        versions.insert(Seating::PART.to_owned(), run.seating(&self.info().teams).version());
        Ok(versions)
    }

    /// The manifest of a run that is played now.
    pub(crate) fn manifest(&self, run: RunSpec, games: u64) -> Result<Manifest, AgentError> {
        let stamp = Stamp::new(&self.versions(&run)?);
        let manifest = Manifest::new(stamp, self.about().name, self.settings.to_json(), run, games);
        Ok(Manifest { bot_commands: Program::commands(&self.programs), ..manifest })
    }
}

impl Playable for AnyGame {
    fn info(&self) -> GameInfo {
        self.services.info()
    }

    fn batches(&self, run: &RunSpec) -> Result<Box<dyn Batches + '_>, AgentError> {
        self.services.batches(run)
    }

    fn check_effect(&self) -> Result<(), OptionError> {
        self.unamended.check_effect(&self.settings)
    }

    fn has_notation(&self) -> bool {
        self.services.notated().is_some()
    }

    fn first_turns(&self) -> Vec<String> {
        self.services.first_turns()
    }

    fn has_luck(&self) -> bool {
        self.services.has_luck()
    }

    fn judge(&self) -> Option<String> {
        self.services.judge()
    }

    fn recipe(&self, agent: &str) -> Result<Option<Recipe>, AgentError> {
        self.services.recipe(agent)
    }

    fn train(&self, recipe: &Recipe, watch: TrainingWatch<'_>) -> Result<(), AgentError> {
        self.learner().model(recipe, watch).map(drop)
    }
}

/// The game's name and its rules, as they head a result.
impl std::fmt::Display for AnyGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, {}", self.about().title, self.settings)
    }
}
