//! What a study will play, as plain data that is stored with its results.

use serde::{Deserialize, Serialize};

use crate::game::{About, Event, MAX_SEATS};
use crate::options::{OptionError, Settings};
use crate::random::named_seed;
use crate::sim::{MAX_GAMES, MAX_TURNS, RunSpec, SimError};
use crate::text::{counted, quote, require};

/// The most variants and levels in one study.
pub(super) const MAX_VARIANTS: usize = 500;
const MAX_LEVELS: usize = 12;

/// The most games that measure a level's edge over the one below.
const SKILL_SAMPLE: u64 = 4000;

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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Level {
    pub(crate) agent: String,
    /// The agent behind a named level.
    pub(crate) meaning: Option<String>,
    pub(crate) games: u64,
}

/// Why some games are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Purpose {
    /// One level in every seat.
    Balance,
    /// One seat of a level among the level below.
    Skill,
    /// A recommended variant, on fresh seeds.
    Confirmation,
}

/// One run of a study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) purpose: Purpose,
    pub(crate) variant: usize,
    /// The agent whose games these are.
    pub(crate) level: String,
    /// The agent in every other seat, for [`Purpose::Skill`].
    pub(crate) among: Option<String>,
    pub(crate) seed: u64,
    pub(crate) games: u64,
}

impl Variant {
    pub(super) fn new(name: &str, seats: Vec<String>) -> Variant {
        Variant { name: name.to_owned(), rules: Vec::new(), seats, baseline: 0, cell: Vec::new() }
    }

    pub(crate) fn settings(&self, about: &About) -> Result<Settings, OptionError> {
        let mut settings = Settings::new(about.schema);
        self.rules.iter().try_for_each(|setting| settings.assign(setting))?;
        settings.check().map(|()| settings)
    }
}

impl Plan {
    /// A plan for a game that has these events, with nothing to play yet.
    pub(super) fn empty(title: &str, events: &[Event]) -> Plan {
        Plan {
            title: title.to_owned(),
            game: None,
            variants: Vec::new(),
            levels: Vec::new(),
            confirmation: Level { agent: String::new(), meaning: None, games: 0 },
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
        let level = |level: &Level| format!("{} ({})", level.agent, counted(level.games, "game"));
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
            format!("the title {}", quote(&self.title)),
            counted(self.variants.len() as u64, "variant"),
        ];
        settings.into_iter().chain(self.variants.iter().flat_map(variant)).collect()
    }

    /// The runs that the study starts with. Confirmations follow once their results are in.
    pub(crate) fn jobs(&self) -> Vec<Job> {
        let mut jobs = Vec::new();
        for variant in 0..self.variants.len() {
            for (index, level) in self.levels.iter().enumerate() {
                jobs.push(self.job(Purpose::Balance, variant, level));
                if let Some(weaker) = index.checked_sub(1).filter(|_| self.variants[variant].seats.len() > 1) {
                    let games = level.games.div_ceil(10).min(SKILL_SAMPLE);
                    let among = Some(self.levels[weaker].agent.clone());
                    jobs.push(Job { among, games, ..self.job(Purpose::Skill, variant, level) });
                }
            }
        }
        jobs
    }

    /// A run with a seed of its own, which goes by names so that adding a variant leaves the others' games alone.
    pub(crate) fn job(&self, purpose: Purpose, variant: usize, level: &Level) -> Job {
        let names =
            [["balance", "skill", "confirmation"][purpose as usize], &self.variants[variant].name, &level.agent];
        // Short enough to be exact in any reader of JSON.
        let seed = names.into_iter().fold(self.seed, named_seed) >> 11;
        Job { purpose, variant, level: level.agent.clone(), among: None, seed, games: level.games }
    }

    /// Who plays a job's games, and from what seed.
    pub(crate) fn run(&self, job: &Job) -> RunSpec {
        let others = self.variants[job.variant].seats.len() - 1;
        let among = job.among.iter().flat_map(|weaker| std::iter::repeat_n(weaker, others));
        RunSpec::new([&job.level].into_iter().chain(among).cloned().collect(), job.seed, self.max_turns)
    }

    /// Every agent that may play.
    pub(crate) fn agents(&self) -> Vec<String> {
        self.levels.iter().chain([&self.confirmation]).map(|level| level.agent.clone()).collect()
    }

    /// The variants that have others compared with them.
    pub(crate) fn contested_baselines(&self) -> impl Iterator<Item = usize> {
        (0..self.variants.len())
            .filter(|&first| self.variants.iter().filter(|variant| variant.baseline == first).count() > 1)
    }
}
