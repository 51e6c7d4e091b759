//! Who plays in a study and for how many games, as a user asks for it, and the levels that follow.

use super::budget::FULL_SIZE;
use super::error::StudyError;
use super::level::{Level, read_table, searches};
use super::outline::Outline;
use super::plan::Plan;
use crate::agent::{Kind, LEVELS, Spec};
use crate::game::About;
use crate::options::Settings;
use crate::text::{fold, quote, require};

/// The default levels. A game that can be learned has `master` as well.
const DEFAULT_LEVELS: [&str; 3] = ["random", "novice", "club"];

const DEFAULT_LEARNERS: u64 = 6;

/// The games of a level in a study that was begun before studies played until they were settled.
const FORMER_GAMES: [(&str, u64); 2] = [("random", 200_000), ("novice", 30_000)];
const FORMER_OTHER_GAMES: u64 = 10_000;

/// A number of games as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Games {
    /// As many as settle the verdicts.
    Auto,
    Fixed(u64),
}

impl std::str::FromStr for Games {
    type Err = String;

    fn from_str(text: &str) -> Result<Games, String> {
        match fold(text).as_str() {
            "auto" => Ok(Games::Auto),
            count => count.parse().map(Games::Fixed).map_err(|_| format!("{} is not `auto` or a number", quote(text))),
        }
    }
}

impl std::fmt::Display for Games {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Games::Auto => f.write_str("auto"),
            Games::Fixed(count) => count.fmt(f),
        }
    }
}

/// What is left unset takes its default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff {
    pub(crate) agents: Vec<String>,
    /// The names of the outside bots that may be among them.
    pub(crate) bots: Vec<String>,
    /// `auto`, one number for all the levels, or one for each.
    pub(crate) games: Vec<Games>,
    pub(crate) budget: Option<u64>,
    pub(crate) learners: Option<u64>,
    pub(crate) confirm: Option<String>,
    pub(crate) confirm_games: Option<u64>,
    /// The version of the plan whose defaults apply, for a study that an earlier release began.
    pub(crate) defaults_of: Option<u32>,
}

/// The most games of one variant where there is no budget, and the games from which the lesser runs are sized.
///
/// Agents that search are dear. A study with learners spends its time on training them, and its advice rests on them.
fn allowance(table: &[Spec], has_learners: bool) -> (u64, u64) {
    match (table.iter().any(searches), has_learners) {
        _ if table.iter().all(|spec| spec.kind == Kind::Random) => (20_000_000, FULL_SIZE),
        (false, false) => (5_000_000, FULL_SIZE),
        (true, false) => (20_000, 10_000),
        (false, true) => (8000, 8000),
        (true, true) => (8000, 2000),
    }
}

impl Staff {
    /// The numbers of games, or none if the study plays until it is settled.
    fn counts(&self) -> Result<Vec<u64>, String> {
        let fixed = |games: &Games| if let Games::Fixed(count) = games { Some(*count) } else { None };
        let counts: Vec<u64> = self.games.iter().filter_map(fixed).collect();
        require!(
            counts.is_empty() || counts.len() == self.games.len(),
            "`games` is either `auto` or numbers, not both"
        );
        require!(counts.is_empty() || self.budget.is_none(), "a budget is for a study whose `games` are `auto`");
        Ok(counts)
    }

    /// A level without its games.
    fn level(&self, about: &About, table: &[Spec]) -> Level {
        let names: Vec<String> = table.iter().map(|spec| spec.name.clone()).collect();
        let agent = names.join("+");
        let meaning = LEVELS.iter().zip(about.levels).find(|(name, _)| **name == agent);
        let is_set = matches!(table, [spec] if spec.is_set());
        Level {
            meaning: meaning.map(|(_, spec)| spec.to_owned()),
            learners: if is_set { self.learners.unwrap_or(DEFAULT_LEARNERS) } else { 0 },
            mixed: if names.len() > 1 { names } else { Vec::new() },
            agent,
            ..Level::default()
        }
    }

    /// Gives a plan its levels, its confirmation and its beginner.
    pub(super) fn seat(&self, game: &dyn Outline, plan: &mut Plan) -> Result<(), StudyError> {
        let about = game.about();
        let counts = self.counts()?;
        let mut agents: Vec<&str> = self.agents.iter().map(String::as_str).collect();
        if agents.is_empty() {
            let learns = game.games_for_a_judge(&Settings::new(about.schema)).is_some() && self.defaults_of != Some(1);
            agents.extend(DEFAULT_LEVELS);
            // Three numbers of games are for the three levels that need no training.
            agents.extend((learns && counts.len() != agents.len()).then_some("master"));
        }
        require!(
            counts.len() <= 1 || counts.len() == agents.len(),
            "`games` has {} numbers and `agents` has {}: give one number, or one for each level",
            counts.len(),
            agents.len()
        );
        require!(self.learners != Some(0), "a set of learners cannot be empty");
        plan.auto =
            counts.is_empty() && (self.defaults_of.is_none() || !self.games.is_empty() || self.budget.is_some());

        let tables = agents.iter().map(|agent| read_table(agent, about, &self.bots)).collect::<Result<Vec<_>, _>>()?;
        let has_learners = tables.iter().any(|table| matches!(&table[..], [spec] if spec.is_set()));
        let sized = |table: &[Spec], count: Option<u64>| {
            let level = self.level(about, table);
            let former = FORMER_GAMES.iter().find(|(name, _)| *name == level.agent).map(|&(_, games)| games);
            let (most, games) = allowance(table, has_learners || level.learners > 0);
            match plan.auto {
                true => Level { most: count.or(self.budget).unwrap_or(most), games, ..level },
                false => Level { games: count.or(former).unwrap_or(FORMER_OTHER_GAMES), ..level },
            }
        };
        let count = |index: usize| counts.get(index).or(counts.first()).copied();
        let levels: Vec<Level> = tables.iter().enumerate().map(|(index, table)| sized(table, count(index))).collect();
        let confirmer = read_table(self.confirm.as_deref().unwrap_or(agents[agents.len() - 1]), about, &self.bots)?;
        let as_the_last = levels.last().filter(|_| !plan.auto).map(|level| level.games);
        plan.confirmation = sized(&confirmer, self.confirm_games.or(as_the_last));
        plan.levels = levels;
        plan.bots = self.bots.iter().filter(|bot| plan.agents().contains(bot)).cloned().collect();
        require!(
            has_learners || plan.confirmation.learners > 0 || self.learners.is_none(),
            "the number of learners is for a study with `master`"
        );
        plan.beginner = match plan.gauge().map(|level| level.agent.as_str()) {
            None | Some("random") => None,
            Some("novice") => Some("random".to_owned()),
            Some(_) => Some("novice".to_owned()),
        };
        Ok(())
    }
}
