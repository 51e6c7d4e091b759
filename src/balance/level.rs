//! A level of skill: who sits at the table, and for how many games.

use serde::{Deserialize, Serialize};

use crate::agent::{AgentError, Kind, Spec};
use crate::game::About;
use crate::text::counted;

/// The fewest and the most learners in a set. With two, neither could be left out to see what it changes.
pub(super) const MIN_LEARNERS: u64 = 3;
pub(super) const MAX_LEARNERS: u64 = 50;

/// How far apart the seeds of two sets of learners are. Those that confirm a recommendation lie between.
const SET_STRIDE: u64 = 100;
const _: () = assert!(2 * MAX_LEARNERS <= SET_STRIDE);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Level {
    /// Its name: that of its agent, or those of a mixed table joined by `+`.
    pub(crate) agent: String,
    /// The agent behind a named level.
    pub(crate) meaning: Option<String>,
    /// The games of each variant. In a study that plays until it is settled, it only sizes the lesser runs.
    pub(crate) games: u64,
    /// In such a study, the most games of one variant.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) most: u64,
    /// If not 0, the agent stands for so many independent learners, who play each other.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) learners: u64,
    /// The agents of a mixed table, which are repeated to fill it and change seats from game to game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) mixed: Vec<String>,
}

pub(super) fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The agents that a level names.
pub(super) fn read_table(text: &str, about: &About, bots: &[String]) -> Result<Vec<Spec>, AgentError> {
    let read = |text| Spec::read_among(text, &about.levels, bots);
    // A model's file may have a `+` in its name.
    let whole = |error| read(text).ok().filter(|spec| spec.model.file.is_some()).map(|spec| vec![spec]).ok_or(error);
    text.split('+').map(read).collect::<Result<_, _>>().or_else(whole)
}

/// Whether an agent looks ahead, which makes its games dear.
pub(super) fn searches(spec: &Spec) -> bool {
    matches!(
        spec.kind,
        Kind::Search(_) | Kind::Mcts(_) | Kind::Spoiler(_) | Kind::Learned(1..) | Kind::Master | Kind::Bot
    )
}

pub(super) fn is_learned(agent: &str) -> bool {
    Spec::read(agent, None).is_ok_and(|spec| spec.is_learned())
}

impl Level {
    /// Its agent, or those of its mixed table.
    pub(crate) fn table(&self) -> Vec<&str> {
        if self.is_mixed() { self.mixed.iter().map(String::as_str).collect() } else { vec![&self.agent] }
    }

    pub(crate) fn is_mixed(&self) -> bool {
        !self.mixed.is_empty()
    }

    /// Whether anyone at its table plays by a model.
    pub(crate) fn is_learned(&self) -> bool {
        self.table().into_iter().any(is_learned)
    }

    /// Its table, or each of the learners that it stands for. `fresh` ones have no part in any other run.
    pub(super) fn players(&self, fresh: bool) -> Vec<String> {
        let Some(spec) = Spec::read(&self.agent, None).ok().filter(|_| self.learners > 0) else {
            return self.table().into_iter().map(str::to_owned).collect();
        };
        let set = spec.model.seed.unwrap_or(1).wrapping_sub(1).wrapping_mul(SET_STRIDE);
        let before = set.wrapping_add(if fresh { SET_STRIDE / 2 } else { 0 });
        (1..=self.learners)
            .map(|learner| format!("{}:seed={}", spec.without("seed"), before.wrapping_add(learner)))
            .collect()
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let learners = if self.learners > 0 { format!(" among {} learners", self.learners) } else { String::new() };
        let games = match self.most {
            0 => counted(self.games, "game"),
            most => format!("up to {}", counted(most, "game")),
        };
        write!(f, "{} ({games}{learners})", self.agent)
    }
}
