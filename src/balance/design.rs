//! A study of a catalogued game as a user asks for it, by flags or in a file, and the plan that follows.

use super::arena::Tables;
use super::plan::{Level, MAX_VARIANTS, Plan, Variant};
use crate::agent::{LEVELS, Player, Spec, chances};
use crate::game::Title;
use crate::options::{OptionError, Settings};
use crate::text::{fold, quote, require};

/// The default levels, and the default games for a level by its name.
const DEFAULT_LEVELS: [&str; 3] = ["random", "novice", "club"];
const DEFAULT_GAMES: [(&str, u64); 2] = [("random", 200_000), ("novice", 30_000)];
const OTHER_GAMES: u64 = 10_000;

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
    pub(crate) confirm: Option<String>,
    pub(crate) confirm_games: Option<u64>,
    pub(crate) seed: Option<u64>,
    /// In points.
    pub(crate) margin: Option<f64>,
    pub(crate) max_turns: Option<u32>,
    pub(crate) max_length: Option<f64>,
    pub(crate) seconds_per_action: Option<f64>,
}

/// A variant before it is checked: the words of its name, its settings, and its place in the grid.
type Draft = (Vec<String>, Settings, Vec<String>);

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
        let index =
            (fold(option) != "preset").then(|| self.base.schema().find(option)).transpose().map_err(|error| error.0)?;
        let name = index.map_or("preset", |index| self.base.options()[index].name);
        require!(self.grid.iter().all(|(other, _)| other != name), "`{name}` is varied twice");
        let mut canonical = Vec::new();
        for value in values {
            let mut trial = self.base.clone();
            trial.set(name, value).map_err(|error| error.0)?;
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

    /// The named variants, times the grid, each followed by its single changes if those are asked for.
    fn drafts(&self) -> Result<Vec<Draft>, String> {
        let with = |settings: &Settings, changes: &[(String, String)]| {
            let mut changed = settings.clone();
            changes
                .iter()
                .try_for_each(|(name, value)| changed.set(name, value))
                .map(|()| changed)
                .map_err(|error| error.0)
        };
        let named =
            self.named.iter().map(|(name, changes)| Ok((vec![name.clone()], with(&self.base, changes)?, Vec::new())));
        let mut drafts: Vec<Draft> = named.collect::<Result<_, String>>()?;
        if drafts.is_empty() {
            drafts.push((Vec::new(), self.base.clone(), Vec::new()));
        }
        for (option, values) in &self.grid {
            if let Some((name, _)) = self.named.iter().find(|(_, changes)| changes.iter().any(|(set, _)| set == option))
            {
                return Err(format!("the variant {} sets `{option}`, which the grid varies", quote(name)));
            }
            require!(
                drafts.len() * values.len() <= MAX_VARIANTS,
                "the grid has more than the limit of {MAX_VARIANTS} variants"
            );
            let cells = drafts.iter().flat_map(|draft| values.iter().map(move |value| (draft.clone(), value)));
            let extend = |((mut words, settings, mut cell), value): (Draft, &String)| {
                words.push(format!("{option}={value}"));
                cell.push(value.clone());
                Ok((words, with(&settings, &[(option.clone(), value.clone())])?, cell))
            };
            drafts = cells.map(extend).collect::<Result<_, String>>()?;
        }
        let with_changes = |draft: Draft| {
            let free = |(option, _): &(usize, Settings)| {
                self.each_option && self.grid.iter().all(|(name, _)| name != self.base.options()[*option].name)
            };
            let change = |(option, settings): (usize, Settings)| {
                ([draft.0.clone(), vec![settings.setting(option)]].concat(), settings, Vec::new())
            };
            let changes: Vec<Draft> = draft.1.neighbours().filter(free).map(change).collect();
            [draft].into_iter().chain(changes)
        };
        Ok(drafts.into_iter().flat_map(with_changes).collect())
    }

    /// The plan for a seed. Variants whose options contradict each other are listed in it as skipped.
    pub(crate) fn plan<G: Title>(&self, seed: u64) -> Result<Plan, String> {
        let mut plan =
            Plan::empty::<G>(&self.title.clone().unwrap_or_else(|| format!("The balance of {}", G::ABOUT.title)));
        let mut groups = Vec::new();
        for (words, settings, cell) in self.drafts()? {
            let name = if words.is_empty() { "base".to_owned() } else { words.join(" ") };
            if let Err(reason) = settings.check() {
                plan.skipped.push((name, reason.0));
                continue;
            }
            groups.push(self.group.map(|option| settings.value(option)));
            let baseline = groups.iter().position(|group| Some(group) == groups.last()).unwrap_or(0);
            plan.variants.push(Variant {
                rules: settings.pairs(),
                baseline,
                cell,
                ..Variant::new(&name, &G::with_settings(&settings))
            });
        }
        if let Some((_, reason)) = plan.skipped.first().filter(|_| plan.variants.is_empty()) {
            return Err(format!("no variant can be played: {reason}"));
        }

        let agents: Vec<String> =
            if self.agents.is_empty() { DEFAULT_LEVELS.map(str::to_owned).into() } else { self.agents.clone() };
        require!(
            self.games.len() <= 1 || self.games.len() == agents.len(),
            "`games` has {} numbers and `agents` has {}: give one number, or one for each level",
            self.games.len(),
            agents.len()
        );
        let level = |agent: &str, games: Option<u64>| {
            let agent: String = fold(agent).split_whitespace().collect();
            let usual = DEFAULT_GAMES.iter().find(|(name, _)| *name == agent).map_or(OTHER_GAMES, |&(_, games)| games);
            let meaning =
                LEVELS.iter().zip(G::ABOUT.levels).find(|(name, _)| **name == agent).map(|(_, spec)| spec.to_owned());
            Level { agent, meaning, games: games.unwrap_or(usual) }
        };
        plan.levels = agents
            .iter()
            .enumerate()
            .map(|(index, agent)| level(agent, self.games.get(index).or(self.games.first()).copied()))
            .collect();
        let strongest = &plan.levels[plan.levels.len() - 1];
        plan.confirmation =
            level(self.confirm.as_ref().unwrap_or(&strongest.agent), self.confirm_games.or(Some(strongest.games)));
        plan.game = Some(G::ABOUT.name.to_owned());
        plan.axes = self.grid.clone();
        (plan.seed, plan.max_length) = (seed, self.max_length);
        plan.margin = self.margin.map_or(plan.margin, |points| points / 100.0);
        plan.max_turns = self.max_turns.unwrap_or(G::ABOUT.max_turns);
        plan.seconds_per_action = self.seconds_per_action.unwrap_or(G::ABOUT.seconds_per_action);
        for level in plan.levels.iter().chain([&plan.confirmation]) {
            Spec::read(&level.agent, Some(&G::ABOUT.levels)).map_err(|error| error.to_string())?;
        }
        plan.check().map(|()| plan)
    }
}

impl Variant {
    pub(crate) fn settings<G: Title>(&self) -> Result<Settings, OptionError> {
        let mut settings = Settings::new(G::ABOUT.schema);
        self.rules.iter().try_for_each(|setting| settings.assign(setting))?;
        settings.check().map(|()| settings)
    }
}

impl<G: Title> Tables<G> {
    /// The games and players of a plan for a catalogued game.
    pub(crate) fn set(plan: &Plan) -> Result<Tables<G>, String> {
        let table = |variant: &Variant| {
            let game = G::with_settings(&variant.settings::<G>().map_err(|error| error.0)?);
            require!(
                Variant::new("", &game).seats == variant.seats,
                "the seats of {} do not fit its rules",
                quote(&variant.name)
            );
            let further =
                Some(&plan.confirmation).filter(|last| plan.levels.iter().all(|level| level.agent != last.agent));
            let players = plan.levels.iter().chain(further).map(|level| Player::named(&game, &level.agent));
            let players = players.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
            Ok((game, players))
        };
        Ok(Tables { variants: plan.variants.iter().map(table).collect::<Result<_, String>>()?, judge: Some(chances) })
    }
}
