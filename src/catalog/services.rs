//! What a game under one choice of options can do, with its type erased.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::any_state::AnyState;
use super::bots::Program;
use super::environments::Stepping;
use super::error::CatalogError;
use crate::agent::{AgentError, TrainingWatch};
use crate::game::{Record, Spaces};
use crate::learn::{Model, Recipe};
use crate::play::{Console, Exit};
use crate::report::solution::Analysis;
use crate::report::viewer::PageText;
use crate::sim::{Batches, Playable, Recipes, RunSpec, Tally};
use crate::solve::Progress;
use crate::verify::logs::Format;
use crate::verify::scenario::{Fault, Scenario};

/// A game of the catalogue, and the services that its capabilities give it.
pub(super) trait Services: Playable + Send {
    fn notated(&self) -> Option<&dyn Notated>;

    /// Makes a bot one of the agents, if the game has a notation.
    fn seat_bot(&mut self, bot: &Arc<Program>);

    fn encoder(&self) -> Option<&dyn Encoder>;

    fn learner(&self) -> &dyn Learner;

    fn solvable(&self) -> Option<&dyn Solvable>;
}

/// A game that has a notation.
pub(crate) trait Notated: Sync {
    /// Plays one game of a run again.
    fn replay(&self, run: &RunSpec, index: u64) -> Result<(Record, Box<dyn Recorded + '_>), CatalogError>;

    /// The game of a record or a scenario, as far as it gets.
    fn scripted(&self, scenario: &Scenario) -> (Box<dyn Recorded + '_>, Result<(), Fault>);

    /// The game with this index that a colour began, from its actions as words. `forfeit` is a colour and a cause.
    fn follow(
        &self,
        index: u64,
        first: &str,
        actions: &str,
        forfeit: Option<(&str, &str)>,
    ) -> Result<(Record, Box<dyn Recorded + '_>), CatalogError>;

    /// A run whose chunks come with each of these written of their games.
    fn transcribed(&self, run: &RunSpec, transcripts: &[Transcript]) -> Result<Box<dyn Batches + '_>, CatalogError>;

    fn analyse(&self, request: &AnalyseRequest<'_>) -> Result<Chances, CatalogError>;

    /// Has people and agents play a game.
    fn play(&self, request: PlayRequest<'_>, console: &mut dyn Console) -> Result<Exit, CatalogError>;
}

/// What can be written of every action of a game.
#[derive(Clone, Copy)]
pub(crate) enum Transcript {
    Log(Format),
    /// The records of a file of training data.
    Decisions,
}

/// A game whose observations and actions are numbers.
pub(crate) trait Encoder {
    fn spaces(&self) -> Spaces;

    /// A position, or else the setup with this seat to begin.
    fn state(&self, position: Option<&str>, first: usize) -> Result<AnyState, CatalogError>;

    fn environments(&self, count: usize, opponents: &[&str], max_turns: u32)
    -> Result<Box<dyn Stepping>, CatalogError>;
}

/// One game that has been played.
pub(crate) trait Recorded {
    /// How many actions it has.
    fn length(&self) -> u64;

    /// Has the reference engine referee it, and come to this record.
    fn validate(&self, record: &Record) -> Result<(), String>;

    /// A line for each turn, and with `boards` a board too.
    fn listing(&self, boards: bool) -> String;

    /// `index` is its place in its run, if it has one.
    fn json(&self, index: Option<u64>) -> Value;

    /// The text of a record file.
    fn script(&self, title: &str) -> String;

    /// `recipes` are those of its run's models, of which the judge's may be one.
    fn page(&self, page_text: &PageText, recipes: &Recipes) -> Result<String, AgentError>;
}

/// Where a game at the table begins.
pub(crate) enum Start<'a> {
    /// At the setup, after the draw for first player.
    Draw,
    /// At the setup, with this colour to begin.
    First(&'a str),
    Position(&'a str),
    /// Where this record ends.
    Record(&'a Scenario),
}

pub(crate) struct PlayRequest<'a> {
    pub(crate) start: Start<'a>,
    /// The agent in each seat, or `None` for a person.
    pub(crate) seats: Vec<Option<&'a str>>,
    pub(crate) seed: u64,
    pub(crate) clock: Option<Duration>,
    /// The file in which to keep the game.
    pub(crate) record: Option<PathBuf>,
    pub(crate) coloured: bool,
    /// Is told of each agent before it is made, to train its model in sight of the players.
    pub(crate) prepare: &'a dyn Fn(&str) -> Result<(), AgentError>,
}

/// A game that has keys.
pub(crate) trait Solvable {
    fn solve(&self, request: &SolveRequest<'_>) -> Result<Analysis, CatalogError>;
}

pub(crate) struct SolveRequest<'a> {
    pub(crate) position: Option<&'a str>,
    pub(crate) memory: Option<u64>,
    pub(crate) threads: Option<usize>,
    /// The agents to audit, each in so many games from this seed.
    pub(crate) audit: &'a [String],
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) solving: &'a (dyn Fn(Progress) + Sync),
    /// Is told of an agent, and how many of its games have been played.
    pub(crate) auditing: &'a dyn Fn(&str, u64),
}

pub(crate) struct AnalyseRequest<'a> {
    pub(crate) position: Option<&'a str>,
    pub(crate) agent: &'a str,
    /// For an agent that has no figures of its own: the games to play after each action, from this seed.
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) threads: Option<usize>,
    /// Is told how many more of them have been played, and how many there are in all.
    pub(crate) played: &'a (dyn Fn(u64, u64) + Sync),
}

/// A player's chance of winning after each action of a position.
pub(crate) struct Chances {
    pub(crate) seat: String,
    /// Whether some action gives that player another colour.
    pub(crate) may_swap: bool,
    /// The best place that is still open, from 1. It is what the chances are of.
    pub(crate) place: u8,
    pub(crate) agent: String,
    /// The games behind each chance, if it comes from playing.
    pub(crate) playouts: Option<u64>,
    /// The best first.
    pub(crate) actions: Vec<(String, f64)>,
}

/// A game's models. Without inputs it has none, and says so.
pub(crate) trait Learner {
    /// A recipe's model, which is trained on the threads of the current rayon pool if it has not been.
    fn model(&self, recipe: &Recipe, watch: TrainingWatch<'_>) -> Result<Arc<Model>, AgentError>;

    /// Plays a model, as the first of the players, at a table of a rival.
    fn trial(&self, model: Arc<Model>, rival: &str, games: u64, threads: Option<usize>) -> Result<Tally, CatalogError>;
}
