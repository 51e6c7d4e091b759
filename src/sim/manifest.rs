//! The small file beside a run's CSV that says how to play its games again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::bot_commands::BotCommands;
use super::checkpoint::first_difference;
use super::run_spec::{Recipes, RunSpec};
use super::seating::{Rotation, Seating};
use super::shard::Shard;
use super::stamp::Stamp;
use crate::text::{Source, SourceError};

/// Everything that decides a run's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    #[serde(flatten)]
    pub(crate) stamp: Stamp,
    pub(crate) game: String,
    /// The options that differ from their defaults.
    pub(crate) rules: Map<String, Value>,
    pub(crate) agents: Vec<String>,
    #[serde(default, skip_serializing_if = "Recipes::is_empty", rename = "models")]
    pub(crate) recipes: Recipes,
    /// The agents that were outside programs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) bots: Vec<String>,
    #[serde(default, skip_serializing_if = "BotCommands::is_empty")]
    pub(crate) bot_commands: BotCommands,
    pub(crate) seed: u64,
    /// The games of the whole run, of which a shard has a part.
    pub(crate) games: u64,
    pub(crate) max_turns: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
}

impl Manifest {
    pub(crate) fn new(stamp: Stamp, game: &str, rules: Map<String, Value>, run: RunSpec, games: u64) -> Manifest {
        let RunSpec { agents, recipes, bots, seed, max_turns, .. } = run;
        let (game, bot_commands) = (game.to_owned(), BotCommands::default());
        Manifest { stamp, game, rules, agents, recipes, bots, bot_commands, seed, games, max_turns, shard: None }
    }

    /// What plays the run's games again.
    pub(crate) fn run(&self) -> RunSpec {
        let run = RunSpec::new(self.agents.clone(), self.seed, self.max_turns);
        RunSpec {
            rotation: Rotation::of_version(self.stamp.version(Seating::PART)),
            recipes: self.recipes.clone(),
            bots: self.bots.clone(),
            ..run
        }
    }

    /// Where the manifest of a CSV is.
    pub(crate) fn beside(csv: &Path) -> PathBuf {
        csv.with_added_extension("manifest.json")
    }

    pub(crate) fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n"
    }

    pub(crate) fn read(source: &Source) -> Result<Manifest, SourceError> {
        let manifest: Manifest = Stamp::open(source, "a manifest")?;
        if manifest.agents.is_empty() { Err(source.error(None, "names no agent")) } else { Ok(manifest) }
    }

    /// The first thing in which another run differs from this one, whichever shards they are.
    pub(crate) fn difference(&self, other: &Manifest) -> Option<String> {
        let settings = |run: &Manifest| {
            vec![
                format!("game {}", run.game),
                format!("rules {}", Value::from(run.rules.clone())),
                format!("agents {}", run.agents.join(",")),
                format!("the models {}", serde_json::json!(run.recipes)),
                format!("seed {}", run.seed),
                format!("{} games", run.games),
                format!("a limit of {} turns", run.max_turns),
            ]
        };
        let difference = first_difference(settings(self), settings(other));
        difference.or(self.stamp.difference(&other.stamp)).or(self.bot_commands.difference(&other.bot_commands))
    }
}
