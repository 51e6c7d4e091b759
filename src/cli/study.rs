//! What `balance` and `repair` share: how a study is judged, and the command that its report gives for it.

use anyhow::Result;

use super::args::{AGENTS_HELP, RuleArgs, RunArgs};
use crate::balance::StudySpec;
use crate::options::{FORBID, POSITION, SETUP, Settings};
use crate::text::shell_word;

#[derive(clap::Args)]
pub(super) struct StudyArgs {
    /// The levels, from the weakest; each takes every seat, or is a mixed table like master+novice [default: random,novice,club,master; in a repair, novice,master]
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',', long_help = AGENTS_HELP)]
    agents: Vec<String>,
    /// Plays, and trains more learners, until the last level's verdicts are known to so many points either way [default: 3 at master]
    #[arg(long, value_name = "POINTS")]
    precision: Option<f64>,
    /// The most games in all. A larger one continues a finished `balance` [default: a limit for each level]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// How many independent learners `master` stands for, or with --precision starts with [default: what the precision needs]
    #[arg(long, value_name = "N")]
    learners: Option<u64>,
    /// How many points a win share may be from even and still be fair [default: 2]
    #[arg(long, value_name = "POINTS")]
    margin: Option<f64>,
    /// Recommends no variant whose mean length is over so many turns
    #[arg(long, value_name = "TURNS")]
    max_length: Option<f64>,
    /// Recommends no variant whose mean length is over so many minutes
    #[arg(long, value_name = "MINUTES")]
    max_minutes: Option<f64>,
    /// Recommends no variant in which skill plays a smaller part than this; the rest is luck
    #[arg(long, value_name = "PERCENT")]
    min_skill: Option<f64>,
    /// The time that a person takes over an action, for lengths in minutes [default: 8 in Parquet, 4 in Parqués]
    #[arg(long, value_name = "SECONDS")]
    seconds_per_action: Option<f64>,
    #[command(flatten)]
    pub(super) run: RunArgs,
}

impl StudyArgs {
    /// Lets the flags that are given override a spec.
    pub(super) fn apply(&self, spec: &mut StudySpec, command: &mut Command) -> Result<()> {
        if !self.agents.is_empty() {
            spec.levels = self.agents.iter().map(|level| spec.read_level(level)).collect::<Result<_, _>>()?;
            command.add("--agents", self.agents.join(","));
        }
        command.set("--precision", &mut spec.precision, self.precision);
        command.set("--budget", &mut spec.budget, self.budget);
        command.set("--learners", &mut spec.learners, self.learners);
        command.set("--margin", &mut spec.margin, self.margin);
        command.set("--max-length", &mut spec.max_length, self.max_length);
        command.set("--max-minutes", &mut spec.max_minutes, self.max_minutes);
        command.set("--min-skill", &mut spec.min_skill, self.min_skill);
        command.set("--seconds-per-action", &mut spec.seconds_per_action, self.seconds_per_action);
        command.set("--max-turns", &mut spec.max_turns, self.run.max_turns);
        spec.seed = self.run.seed.or(spec.seed);
        Ok(())
    }

    /// Whether a flag is given that is only for a study that plays until it is settled.
    pub(super) fn wants_auto(&self) -> bool {
        self.budget.is_some() || self.precision.is_some()
    }
}

/// The command that a report gives for making its study again. It has the flags that bear on the results.
pub(super) struct Command(pub(super) String);

impl Command {
    pub(super) fn new(name: &str, source: &str) -> Command {
        Command(format!("fairboard {name} {}", shell_word(source)))
    }

    pub(super) fn add(&mut self, flag: &str, value: impl ToString) {
        self.0 += &format!(" {flag} {}", shell_word(&value.to_string()));
    }

    /// Lets a flag that is given override a field of the spec.
    pub(super) fn set<T: ToString + Copy>(&mut self, flag: &str, field: &mut Option<T>, given: Option<T>) {
        if let Some(value) = given {
            *field = Some(value);
            self.add(flag, value);
        }
    }

    pub(super) fn switch(&mut self, flag: &str, field: &mut bool, is_given: bool) {
        if is_given {
            *field = true;
            self.0 += &format!(" {flag}");
        }
    }

    /// Lays the flags for rules over some settings.
    pub(super) fn set_rules(&mut self, settings: &mut Settings, rules: &RuleArgs) -> Result<()> {
        let before = settings.clone();
        rules.apply(settings)?;
        for (name, value) in settings.given_since(&before) {
            match name {
                SETUP | POSITION | FORBID => self.add(&format!("--{name}"), value),
                _ => self.add("-r", format!("{name}={value}")),
            }
        }
        Ok(())
    }
}
