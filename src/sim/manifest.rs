//! The small file beside a run's CSV that says how to play its games again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Shard, Stamp};
use crate::text::{Source, SourceError};

/// Everything that decides a run's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    #[serde(flatten)]
    stamp: Stamp,
    pub(crate) game: String,
    /// The options that differ from their defaults.
    pub(crate) rules: Map<String, Value>,
    pub(crate) agents: Vec<String>,
    pub(crate) seed: u64,
    /// The games of the whole run, of which a shard has a part.
    pub(crate) games: u64,
    pub(crate) max_turns: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
}

impl Manifest {
    pub(crate) fn new(
        game: &str,
        rules: Map<String, Value>,
        agents: Vec<String>,
        seed: u64,
        games: u64,
        max_turns: u32,
    ) -> Manifest {
        Manifest { stamp: Stamp::current(), game: game.to_owned(), rules, agents, seed, games, max_turns, shard: None }
    }

    /// Where the manifest of a CSV is.
    pub(crate) fn beside(csv: &Path) -> PathBuf {
        csv.with_added_extension("manifest.json")
    }

    pub(crate) fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n"
    }

    pub(crate) fn read(source: &Source) -> Result<Manifest, SourceError> {
        Stamp::open(source, "a manifest")
    }

    /// The first thing in which another run differs from this one, whichever shards they are.
    pub(crate) fn difference(&self, other: &Manifest) -> Option<String> {
        let facts = |run: &Manifest| {
            [
                format!("game {}", run.game),
                format!("rules {}", Value::from(run.rules.clone())),
                format!("agents {}", run.agents.join(",")),
                format!("seed {}", run.seed),
                format!("{} games", run.games),
                format!("a limit of {} turns", run.max_turns),
            ]
        };
        facts(self)
            .into_iter()
            .zip(facts(other))
            .find(|(own, other)| own != other)
            .map(|(own, other)| format!("{other}, not {own}"))
    }
}
