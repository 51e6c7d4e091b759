//! A level of skill: who sits at the table, and for how many games.

use serde::{Deserialize, Serialize};

use crate::agent::{AgentError, Kind, LEVELS, Spec};
use crate::game::About;
use crate::text::counted;

/// The fewest and the most learners in a set. With two, neither could be left out to see what it changes.
pub(super) const MIN_LEARNERS: u64 = 3;
pub(super) const MAX_LEARNERS: u64 = 50;
pub(super) const USUAL_LEARNERS: u64 = 6;

/// The games of a level from which its lesser runs are sized, however large the budget.
pub(super) const FULL_SIZE: u64 = 20_000;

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

/// A level as it is asked for: one agent in every seat, or a mixed table.
#[derive(Clone, Debug)]
pub(crate) struct LevelSpec {
    agents: Vec<String>,
    /// The agent behind a named level.
    meaning: Option<&'static str>,
    /// Whether it stands for a set of learners.
    pub(super) is_set: bool,
    cost: Cost,
}

/// What a level's games cost, by the dearest of its agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    Random,
    Greedy,
    Search,
}

impl Cost {
    fn of(agent: &Spec) -> Cost {
        match agent.kind {
            Kind::Random => Cost::Random,
            Kind::Greedy | Kind::Autoplay | Kind::Perfect => Cost::Greedy,
            Kind::Learned | Kind::Master if agent.style.search == Some(0) => Cost::Greedy,
            Kind::Search(_) | Kind::Mcts(_) | Kind::Spoiler(_) | Kind::Learned | Kind::Master | Kind::Bot => {
                Cost::Search
            }
        }
    }
}

impl LevelSpec {
    /// Reads agents that are joined by `+`.
    pub(super) fn read(text: &str, about: &About, bots: &[String]) -> Result<LevelSpec, AgentError> {
        let read = |text| Spec::read_among(text, &about.levels, bots);
        let table = match (text.split('+').map(read).collect::<Result<Vec<_>, _>>(), read(text)) {
            (Ok(table), _) => table,
            // A model's file may have a `+` in its name.
            (Err(_), Ok(agent)) if agent.model.file.is_some() => vec![agent],
            (Err(error), _) => return Err(error),
        };
        let agents: Vec<String> = table.iter().map(|agent| agent.name.clone()).collect();
        Ok(LevelSpec {
            meaning: LEVELS.iter().position(|&name| agents == [name]).map(|level| about.levels[level]),
            is_set: matches!(&table[..], [agent] if agent.is_set()),
            cost: table.iter().map(Cost::of).max().unwrap_or(Cost::Random),
            agents,
        })
    }

    /// The level of a player that a program has made.
    pub(super) fn custom(name: &str) -> LevelSpec {
        LevelSpec { agents: vec![name.to_owned()], meaning: None, is_set: false, cost: Cost::Search }
    }

    /// The level, without its games. A set has so many learners.
    pub(super) fn level(&self, learners: u64) -> Level {
        Level {
            agent: self.agents.join("+"),
            meaning: self.meaning.map(str::to_owned),
            learners: if self.is_set { learners } else { 0 },
            mixed: if self.agents.len() > 1 { self.agents.clone() } else { Vec::new() },
            ..Level::default()
        }
    }

    /// The most games of one variant where there is no budget, and the games from which the lesser runs are sized.
    ///
    /// A study with learners spends its time on training them, and its advice rests on them.
    pub(super) fn allowance(&self, among_learners: bool) -> (u64, u64) {
        match (self.cost, among_learners || self.is_set) {
            (Cost::Random, _) => (20_000_000, FULL_SIZE),
            (Cost::Greedy, false) => (5_000_000, FULL_SIZE),
            (Cost::Search, false) => (20_000, 10_000),
            (Cost::Greedy, true) => (8000, 8000),
            (Cost::Search, true) => (8000, 2000),
        }
    }
}

pub(super) fn is_learned(agent: &str) -> bool {
    Spec::read(agent, None).is_ok_and(|spec| spec.is_learned())
}

/// Sets a parameter of each of some learned agents.
pub(super) fn set_for_each(players: &mut [String], key: &str, value: u64) {
    for player in players {
        if let Ok(spec) = Spec::read(player, None) {
            *player = spec.with(key, value);
        }
    }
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

    /// Whether it plays by a model and is no set, so that it gets no verdict.
    pub(super) fn is_one_learner(&self) -> bool {
        self.learners == 0 && self.is_learned()
    }

    /// Its table, or so many of the learners that it stands for. `fresh` ones have no part in any other run.
    pub(super) fn players(&self, learners: u64, fresh: bool) -> Vec<String> {
        let spec = match Spec::read(&self.agent, None) {
            Ok(spec) if self.learners > 0 => spec,
            _ => return self.table().into_iter().map(str::to_owned).collect(),
        };
        let set = spec.model.seed.unwrap_or(1).wrapping_sub(1).wrapping_mul(SET_STRIDE);
        let before = set.wrapping_add(if fresh { SET_STRIDE / 2 } else { 0 });
        (1..=learners).map(|learner| spec.with("seed", before.wrapping_add(learner))).collect()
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
