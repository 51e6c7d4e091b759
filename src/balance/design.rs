//! A study of a catalogued game as a user asks for it, by flags or in a file, and the plan that follows.

use super::error::StudyError;
use super::plan::{Level, MAX_VARIANTS, Plan, Variant};
use crate::agent::{LEVELS, Spec};
use crate::game::{About, Event};
use crate::options::{OptionError, Settings};
use crate::text::{fold, quote, require};

/// The default levels. A game that can be learned has `master` as well.
pub(crate) const DEFAULT_LEVELS: [&str; 3] = ["random", "novice", "club"];

/// The default games for a level, by its name.
const DEFAULT_GAMES: [(&str, u64); 2] = [("random", 200_000), ("novice", 30_000)];
const OTHER_GAMES: u64 = 10_000;

const DEFAULT_LEARNERS: u64 = 6;

/// The fewest games at some level for which a judge is worth training. A smaller study leaves out what needs one.
const GAMES_TO_JUDGE: u64 = 500;

/// What planning needs to know of a game.
pub(crate) trait Outline {
    fn about(&self) -> &'static About;

    /// Says why these settings cannot be played, if they cannot. The other methods need settings that can.
    fn check(&self, settings: &Settings) -> Result<(), OptionError>;

    /// The game's events. Under restrictions there is one more at the end, `yield`.
    fn events(&self, settings: &Settings) -> &'static [Event];

    /// For each seat, the lowest seat of its team.
    fn teams(&self, settings: &Settings) -> Vec<usize>;

    /// The names of the seats under these settings.
    fn seats(&self, settings: &Settings) -> Vec<String>;

    fn has_notation(&self) -> bool;

    /// About how many games make a model that can tell who leads, if the game can be learned.
    fn games_for_a_judge(&self, settings: &Settings) -> Option<u64>;

    /// How many different first turns there are to try.
    fn first_turns(&self, settings: &Settings) -> usize;
}

/// What is left unset takes its default.
#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub(crate) title: Option<String>,
    pub(crate) base: Settings,
    /// Named variants, each with the options that it sets on top of the base.
    pub(super) named: Vec<(String, Vec<(String, String)>)>,
    /// Each option of the grid, with its values.
    pub(super) grid: Vec<(String, Vec<String>)>,
    pub(crate) each_option: bool,
    /// Variants are compared only with those that share their value of this option.
    pub(super) group: Option<usize>,
    pub(crate) agents: Vec<String>,
    /// One number for all the levels, or one for each.
    pub(crate) games: Vec<u64>,
    pub(crate) learners: Option<u64>,
    pub(crate) best_reply: bool,
    pub(crate) confirm: Option<String>,
    pub(crate) confirm_games: Option<u64>,
    pub(crate) seed: Option<u64>,
    /// In points.
    pub(crate) margin: Option<f64>,
    pub(crate) max_turns: Option<u32>,
    pub(crate) max_length: Option<f64>,
    pub(crate) seconds_per_action: Option<f64>,
}

/// A variant before it is checked.
#[derive(Clone)]
struct Draft {
    /// The words of its name.
    words: Vec<String>,
    settings: Settings,
    /// Its value on each axis of the grid.
    cell: Vec<String>,
}

impl Draft {
    /// Sets an option. A preset goes beneath the options that have been named, so that it undoes none of them.
    fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        if name == "preset" { self.settings.underlay_preset(value) } else { self.settings.set(name, value) }
    }
}

impl Design {
    pub(crate) fn new(base: Settings) -> Design {
        Design {
            title: None,
            base,
            named: Vec::new(),
            grid: Vec::new(),
            each_option: false,
            group: None,
            agents: Vec::new(),
            games: Vec::new(),
            learners: None,
            best_reply: false,
            confirm: None,
            confirm_games: None,
            seed: None,
            margin: None,
            max_turns: None,
            max_length: None,
            seconds_per_action: None,
        }
    }

    /// Adds an axis to the grid: an option, or `preset`, and its values.
    pub(crate) fn vary<'v>(&mut self, option: &str, values: impl Iterator<Item = &'v str>) -> Result<(), String> {
        let index = (fold(option) != "preset")
            .then(|| self.base.schema().find(option))
            .transpose()
            .map_err(|error| error.to_string())?;
        let name = index.map_or("preset", |index| self.base.options()[index].name);
        require!(self.grid.iter().all(|(other, _)| other != name), "`{name}` is varied twice");
        let mut canonical = Vec::new();
        for value in values {
            let mut trial = self.base.clone();
            trial.set(name, value).map_err(|error| error.to_string())?;
            let value = index.map_or_else(|| fold(value), |index| trial.options()[index].write(trial.value(index)));
            require!(!canonical.contains(&value), "`{name}` has the value {} twice", quote(&value));
            canonical.push(value);
        }
        require!(!canonical.is_empty(), "`{name}` needs values to vary over");
        self.grid.push((name.to_owned(), canonical));
        Ok(())
    }

    pub(crate) fn group_by(&mut self, option: &str) -> Result<(), OptionError> {
        self.base.schema().find(option).map(|index| self.group = Some(index))
    }

    /// Refuses a setting that no variant would keep.
    fn check_settings_take_effect(&self) -> Result<(), String> {
        let varied = |option: &str| self.grid.iter().any(|(axis, _)| axis == option);
        for (name, changes) in &self.named {
            for (option, _) in changes {
                require!(!varied(option), "the variant {} sets `{option}`, which the grid varies", quote(name));
            }
        }
        for (option, value) in self.base.given() {
            require!(!varied(option), "`{option}` is both set to {value} and varied: do one or the other");
            let resets = |changes: &[(String, String)]| changes.iter().any(|(set, _)| set == option);
            let kept = self.named.is_empty() || !self.named.iter().all(|(_, changes)| resets(changes));
            require!(kept, "`{option}={value}` would have no effect, since every variant sets `{option}`");
        }
        Ok(())
    }

    /// The named variants, times the grid, each followed by its single changes if those are asked for.
    fn drafts(&self) -> Result<Vec<Draft>, StudyError> {
        self.check_settings_take_effect()?;
        let base = Draft { words: Vec::new(), settings: self.base.clone(), cell: Vec::new() };
        let named = |(name, changes): &(String, Vec<(String, String)>)| {
            let mut draft = Draft { words: vec![name.clone()], ..base.clone() };
            changes.iter().try_for_each(|(option, value)| draft.set(option, value)).map(|()| draft)
        };
        let mut drafts = self.named.iter().map(named).collect::<Result<Vec<_>, _>>()?;
        if drafts.is_empty() {
            drafts.push(base);
        }
        for (option, values) in &self.grid {
            require!(
                drafts.len() * values.len() <= MAX_VARIANTS,
                "the grid has more than the limit of {MAX_VARIANTS} variants"
            );
            let cells = drafts.iter().flat_map(|draft| values.iter().map(move |value| (draft.clone(), value)));
            let extend = |(mut draft, value): (Draft, &String)| {
                draft.words.push(format!("{option}={value}"));
                draft.cell.push(value.clone());
                draft.set(option, value).map(|()| draft)
            };
            drafts = cells.map(extend).collect::<Result<_, _>>()?;
        }
        let with_changes = |draft: Draft| {
            let free = |(option, _): &(usize, Settings)| {
                self.each_option && self.grid.iter().all(|(name, _)| name != self.base.options()[*option].name)
            };
            let change = |(option, settings): (usize, Settings)| Draft {
                words: [draft.words.clone(), vec![settings.setting(option)]].concat(),
                settings,
                cell: Vec::new(),
            };
            let changes: Vec<Draft> = draft.settings.neighbours().filter(free).map(change).collect();
            [draft].into_iter().chain(changes)
        };
        Ok(drafts.into_iter().flat_map(with_changes).collect())
    }

    fn level(&self, about: &About, agent: &str, games: Option<u64>) -> Result<Level, StudyError> {
        let spec = Spec::read(agent, Some(&about.levels))?;
        let usual = DEFAULT_GAMES.iter().find(|(name, _)| *name == spec.name).map_or(OTHER_GAMES, |&(_, games)| games);
        let meaning = LEVELS.iter().zip(about.levels).find(|(name, _)| **name == spec.name);
        require!(self.learners != Some(0), "a set of learners cannot be empty");
        let learners = if spec.is_set() { self.learners.unwrap_or(DEFAULT_LEARNERS) } else { 0 };
        Ok(Level {
            agent: spec.name,
            meaning: meaning.map(|(_, spec)| spec.to_owned()),
            games: games.unwrap_or(usual),
            learners,
        })
    }

    fn levels(&self, game: &dyn Outline) -> Result<Vec<Level>, StudyError> {
        let mut agents: Vec<&str> = self.agents.iter().map(String::as_str).collect();
        if agents.is_empty() {
            // Three numbers of games are for the three levels that need no training.
            let learns = game.games_for_a_judge(&Settings::new(game.about().schema)).is_some();
            agents.extend(DEFAULT_LEVELS);
            agents.extend((learns && self.games.len() != agents.len()).then_some("master"));
        }
        require!(
            self.games.len() <= 1 || self.games.len() == agents.len(),
            "`games` has {} numbers and `agents` has {}: give one number, or one for each level",
            self.games.len(),
            agents.len()
        );
        let games = |index: usize| self.games.get(index).or(self.games.first()).copied();
        agents.iter().enumerate().map(|(index, agent)| self.level(game.about(), agent, games(index))).collect()
    }

    /// The plan for a seed. Variants whose options contradict each other are listed in it as skipped.
    pub(crate) fn plan(&self, game: &dyn Outline, seed: u64) -> Result<Plan, StudyError> {
        let about = game.about();
        let title = self.title.clone().unwrap_or_else(|| format!("The balance of {}", about.title));
        let mut plan = Plan::empty(&title, game.events(&self.base));
        plan.unwritten = !game.has_notation();
        plan.levels = self.levels(game)?;
        let strongest = plan.strongest().clone();
        let confirmer = self.confirm.as_ref().unwrap_or(&strongest.agent);
        plan.confirmation = self.level(about, confirmer, self.confirm_games.or(Some(strongest.games)))?;
        let has_set = plan.levels.iter().chain([&plan.confirmation]).any(|level| level.learners > 0);
        require!(has_set || self.learners.is_none(), "the number of learners is for a study with `master`");
        require!(strongest.learners > 0 || !self.best_reply, "a best reply needs `master` as the last level");
        plan.best_reply = self.best_reply;
        let is_large = plan.levels.iter().any(|level| !level.is_learned() && level.games >= GAMES_TO_JUDGE);

        let mut groups = Vec::new();
        for Draft { words, settings, cell } in self.drafts()? {
            let name = if words.is_empty() { "base".to_owned() } else { words.join(" ") };
            if let Err(reason) = game.check(&settings) {
                plan.skipped.push((name, reason.to_string()));
                continue;
            }
            groups.push(self.group.map(|option| settings.value(option)));
            let baseline = groups.iter().position(|group| Some(group) == groups.last()).unwrap_or(0);
            let judge_games = game.games_for_a_judge(&settings);
            plan.unjudged = judge_games.is_some() && !is_large;
            // With fewer games than first turns, a search would cost more than the study.
            let first_turns = Some(game.first_turns(&settings) as u64).filter(|&turns| turns <= strongest.games);
            plan.variants.push(Variant {
                judge: judge_games.filter(|_| is_large).map(|games| format!("learned:games={games}")),
                first_turns: first_turns.unwrap_or(0),
                rules: settings.pairs(),
                baseline,
                cell,
                ..Variant::new(&name, game.seats(&settings))
            });
        }
        if let Some((_, reason)) = plan.skipped.first().filter(|_| plan.variants.is_empty()) {
            return Err(format!("no variant can be played: {reason}").into());
        }

        plan.game = Some(about.name.to_owned());
        plan.axes = self.grid.clone();
        plan.seed = seed;
        plan.max_length = self.max_length;
        plan.margin = self.margin.map_or(plan.margin, |points| points / 100.0);
        plan.max_turns = self.max_turns.unwrap_or(about.max_turns);
        plan.seconds_per_action = self.seconds_per_action.unwrap_or(about.seconds_per_action);
        plan.check()?;
        Ok(plan)
    }
}
