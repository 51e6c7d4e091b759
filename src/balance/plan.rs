//! What a study will play, as plain data that is stored with its results.

use serde::{Deserialize, Serialize};

use crate::game::{About, Event, MAX_SEATS};
use crate::options::{OptionError, Settings};
use crate::sim::{MAX_GAMES, MAX_TURNS, Recipes, SimError};
use crate::text::{counted, quote, require};

/// The most variants and levels in one study.
pub(super) const MAX_VARIANTS: usize = 500;
const MAX_LEVELS: usize = 12;

/// The fewest and the most learners in a set. With two, neither could be left out to see what it changes.
const MIN_LEARNERS: u64 = 3;
pub(super) const MAX_LEARNERS: u64 = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) title: String,
    /// The game's name in the catalogue, if it is there.
    pub(crate) game: Option<String>,
    pub(crate) variants: Vec<Variant>,
    /// From the weakest.
    pub(crate) levels: Vec<Level>,
    /// The level at which a recommendation is confirmed.
    pub(crate) confirmation: Level,
    pub(crate) seed: u64,
    /// How far a share may be from even and still be fair, as a fraction.
    pub(crate) margin: f64,
    pub(crate) max_turns: u32,
    /// The longest mean length, in turns, that may be recommended.
    pub(crate) max_length: Option<f64>,
    pub(crate) seconds_per_action: f64,
    /// The names of the game's events, and of the columns of the first few.
    pub(crate) events: Vec<String>,
    pub(crate) columns: Vec<String>,
    /// The options of a grid, each with its values.
    pub(crate) axes: Vec<(String, Vec<String>)>,
    /// The variants left out, each with the reason.
    pub(crate) skipped: Vec<(String, String)>,
    /// The command that makes the study again.
    pub(crate) command: Option<String>,
    /// Whether the game is in the catalogue without a notation, so that its games cannot be shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unwritten: bool,
    /// Whether the study is too small to train judges, so that levels without a model have no measures of the lead.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unjudged: bool,
    /// Whether a best reply to the strongest level is learned and played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) best_reply: bool,
    #[serde(default, skip_serializing_if = "Recipes::is_empty", rename = "models")]
    pub(crate) recipes: Recipes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variant {
    pub(crate) name: String,
    /// The options that differ from their defaults, each as `KEY=VALUE`.
    pub(crate) rules: Vec<String>,
    pub(crate) seats: Vec<String>,
    /// The variant that this one is compared with. Those that share a baseline compete for one recommendation.
    pub(crate) baseline: usize,
    /// Its value on each axis of a grid.
    pub(crate) cell: Vec<String>,
    /// The learned agent that tells who leads, at levels that have no model of their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) judge: Option<String>,
    /// How many first turns are tried, at the strongest level.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) first_turns: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Level {
    pub(crate) agent: String,
    /// The agent behind a named level.
    pub(crate) meaning: Option<String>,
    pub(crate) games: u64,
    /// If not 0, the agent stands for so many independent learners, who play each other.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) learners: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Variant {
    pub(super) fn new(name: &str, seats: Vec<String>) -> Variant {
        Variant {
            name: name.to_owned(),
            rules: Vec::new(),
            seats,
            baseline: 0,
            cell: Vec::new(),
            judge: None,
            first_turns: 0,
        }
    }

    pub(crate) fn settings(&self, about: &About) -> Result<Settings, OptionError> {
        let mut settings = Settings::new(about.schema);
        self.rules.iter().try_for_each(|setting| settings.assign(setting))?;
        settings.check().map(|()| settings)
    }
}

impl Plan {
    /// Its name among the versions of a stored file.
    pub(crate) const PART: &str = "study";

    /// A plan for a game that has these events, with nothing to play yet.
    pub(super) fn empty(title: &str, events: &[Event]) -> Plan {
        Plan {
            title: title.to_owned(),
            game: None,
            variants: Vec::new(),
            levels: Vec::new(),
            confirmation: Level { agent: String::new(), meaning: None, games: 0, learners: 0 },
            seed: 0,
            margin: 0.02,
            max_turns: 10_000,
            max_length: None,
            seconds_per_action: 5.0,
            events: events.iter().map(|event| event.name().to_owned()).collect(),
            columns: Event::columns(events).map(str::to_owned).collect(),
            axes: Vec::new(),
            skipped: Vec::new(),
            command: None,
            unwritten: false,
            unjudged: false,
            best_reply: false,
            recipes: Recipes::new(),
        }
    }

    /// Says why the plan cannot be carried out, if it cannot.
    pub(crate) fn check(&self) -> Result<(), String> {
        let in_range =
            |what, number: u64, most: u64| SimError::check(what, number, most).map_err(|error| error.to_string());
        in_range("variants", self.variants.len() as u64, MAX_VARIANTS as u64)?;
        in_range("levels", self.levels.len() as u64, MAX_LEVELS as u64)?;
        in_range("turns allowed", self.max_turns.into(), MAX_TURNS.into())?;
        for level in self.levels.iter().chain([&self.confirmation]) {
            in_range("games", level.games, MAX_GAMES)?;
            let is_set = (MIN_LEARNERS..=MAX_LEARNERS).contains(&level.learners);
            require!(
                is_set || level.learners == 0,
                "the number of learners must be from {MIN_LEARNERS} to {MAX_LEARNERS}"
            );
        }
        for (index, level) in self.levels.iter().enumerate() {
            require!(
                self.levels[..index].iter().all(|other| other.agent != level.agent),
                "the level {} is given twice",
                quote(&level.agent)
            );
        }
        for (index, variant) in self.variants.iter().enumerate() {
            in_range("seats", variant.seats.len() as u64, MAX_SEATS as u64)?;
            require!(
                self.variants[..index].iter().all(|other| other.name != variant.name),
                "two variants are called {}",
                quote(&variant.name)
            );
            let compared = variant.baseline <= index && self.variants[variant.baseline].baseline == variant.baseline;
            require!(compared, "{} has no baseline", quote(&variant.name));
        }
        let positive = |number: f64| number.is_finite() && number > 0.0;
        require!(positive(self.margin) && self.margin <= 0.5, "the margin must be above 0 and at most 50 points");
        require!(
            positive(self.seconds_per_action) && self.seconds_per_action <= 86_400.0,
            "an action must take over 0 seconds and at most a day"
        );
        require!(self.max_length.is_none_or(positive), "the limit on length must be above 0");
        Ok(())
    }

    /// The first thing in which another plan differs, however the commands that made them were spelled.
    pub(super) fn difference(&self, other: &Plan) -> Option<String> {
        let differs = self.facts().into_iter().zip(other.facts()).find(|(own, other)| own != other);
        let same = *self == Plan { command: self.command.clone(), ..other.clone() };
        differs.map(|(own, other)| format!("{other}, not {own}")).or((!same).then(|| "another grid".to_owned()))
    }

    /// The settings, in words. Two plans' lists keep in step up to their first difference.
    fn facts(&self) -> Vec<String> {
        let level = Level::to_string;
        let variant = |variant: &Variant| {
            let rules = if variant.rules.is_empty() { "default rules".to_owned() } else { variant.rules.join(" ") };
            let baseline = quote(&self.variants[variant.baseline].name);
            [format!("the variant {}", quote(&variant.name)), rules, format!("the baseline {baseline}")]
        };
        let settings = [
            format!("game {}", self.game.as_deref().unwrap_or_default()),
            format!("seed {}", self.seed),
            format!("the levels {}", self.levels.iter().map(level).collect::<Vec<_>>().join(", ")),
            format!("a confirmation at {}", level(&self.confirmation)),
            format!("a margin of {:.2} points", 100.0 * self.margin),
            format!("a limit of {} turns", self.max_turns),
            self.max_length
                .map_or("no limit on length".to_owned(), |turns| format!("a longest mean length of {turns}")),
            format!("{} seconds an action", self.seconds_per_action),
            if self.best_reply { "a best reply" } else { "no best reply" }.to_owned(),
            format!("the models {}", serde_json::json!(self.recipes)),
            format!("the title {}", quote(&self.title)),
            counted(self.variants.len() as u64, "variant"),
        ];
        settings.into_iter().chain(self.variants.iter().flat_map(variant)).collect()
    }

    pub(crate) fn strongest(&self) -> &Level {
        &self.levels[self.levels.len() - 1]
    }

    /// Its version among those of a stored file. A plan of version 1 has no learned judges and tries no openings.
    pub(crate) fn version(&self) -> u32 {
        1 + u32::from(
            self.unjudged || self.variants.iter().any(|variant| variant.judge.is_some() || variant.first_turns > 0),
        )
    }

    /// The plan that version 1 made of the same request.
    pub(crate) fn into_version_one(mut self) -> Plan {
        for variant in &mut self.variants {
            variant.judge = None;
            variant.first_turns = 0;
        }
        Plan { unjudged: false, ..self }
    }

    /// An agent of each kind that may play or judge.
    pub(crate) fn agents(&self) -> Vec<String> {
        let judges = self.variants.iter().filter_map(|variant| variant.judge.clone()).take(1);
        self.levels.iter().chain([&self.confirmation]).map(|level| level.agent.clone()).chain(judges).collect()
    }

    /// The variants that have others compared with them.
    pub(crate) fn contested_baselines(&self) -> impl Iterator<Item = usize> {
        (0..self.variants.len())
            .filter(|&first| self.variants.iter().filter(|variant| variant.baseline == first).count() > 1)
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let learners = if self.learners > 0 { format!(" among {} learners", self.learners) } else { String::new() };
        write!(f, "{} ({}{learners})", self.agent, counted(self.games, "game"))
    }
}
