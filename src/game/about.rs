//! A game as the catalogue knows it: by name, and under any choice of its options.

use super::Game;
use crate::options::{Schema, Settings};

/// A game that can be made from its options, which is all that the catalogue asks.
pub trait Configurable: Game + Clone + Send + 'static {
    /// Its name, options and defaults.
    const ABOUT: &'static About;

    /// The game under settings of its own schema, which have passed that schema's check.
    fn with_settings(settings: &Settings) -> Self;

    /// The settings that the game was made from.
    fn settings(&self) -> Settings;

    /// Refuses an option of `settings`, which the game was made from, if its setup takes that option's place.
    ///
    /// # Errors
    /// The reason that the option has no effect.
    fn check_setup(&self, _settings: &Settings) -> Result<(), String> {
        Ok(())
    }

    /// Refuses an option that acts only before `start`, where a user wants every game to begin.
    ///
    /// # Errors
    /// The reason that the option has no effect.
    fn check_start(&self, _start: &Self::State) -> Result<(), String> {
        Ok(())
    }

    /// Small changes to the layout that `repair` may try, each a short name and a setup. The game has none of its own.
    fn layouts(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// When an event can happen under these options, by its index in [`Game::EVENTS`].
    fn occasion_of_event(&self, _event: usize) -> Occasion {
        Occasion::AnyTime
    }

    /// When an action can be played under these options.
    fn occasion_of_action(&self, _action: Self::Action) -> Occasion {
        Occasion::AnyTime
    }
}

/// When something can happen, from the narrowest answer to the widest. A restriction that can never apply is refused
/// by it, so the wider answer is the safe one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    /// The options rule it out.
    Never,
    /// Only chance does it.
    Chance,
    /// A player does it in a turn of their own, and the players take turns in a fixed rotation.
    OwnTurn,
    /// Nothing is promised.
    AnyTime,
}

/// What is known of a game without playing it.
#[derive(Clone, Copy, Debug)]
pub struct About {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) schema: &'static Schema,
    pub(crate) version: u32,
    pub(crate) rulebook: &'static str,
    pub(crate) max_turns: u32,
    pub(crate) levels: [&'static str; 3],
    pub(crate) seconds_per_action: f64,
    pub(crate) small_variant: Option<&'static str>,
}

/// The rules page of a game that has none. Whatever no other clause explains is put down to `turn`.
const UNWRITTEN: &str = "| clause | rule |\n|---|---|\n| `turn` | Play goes as the game's own engine has it. |\n";

impl About {
    /// A game with its name in commands and files (lower case, one word), its name in prose, and its options.
    pub const fn new(name: &'static str, title: &'static str, schema: &'static Schema) -> About {
        About {
            name,
            title,
            schema,
            version: 1,
            rulebook: UNWRITTEN,
            max_turns: 10_000,
            levels: ["mcts:10", "mcts:100", "mcts:1000"],
            seconds_per_action: 5.0,
            small_variant: None,
        }
    }

    /// Sets the version, from 1. Raise it whenever a seed would give other games, so that a stored run is refused
    /// rather than misread.
    pub const fn version(self, version: u32) -> About {
        About { version, ..self }
    }

    /// Sets the rules page, in Markdown. Refusals cite the rows of its table `| clause | rule |`.
    pub const fn rulebook(self, rulebook: &'static str) -> About {
        About { rulebook, ..self }
    }

    /// Sets the default turn limit, in place of 10,000.
    pub const fn max_turns(self, max_turns: u32) -> About {
        About { max_turns, ..self }
    }

    /// Sets the agents behind `novice`, `club` and `expert`, in place of `mcts` with 10, 100 and 1,000 simulations.
    pub const fn levels(self, levels: [&'static str; 3]) -> About {
        About { levels, ..self }
    }

    /// Sets how long a person takes over an action, in place of 5 seconds.
    pub const fn seconds_per_action(self, seconds_per_action: f64) -> About {
        About { seconds_per_action, ..self }
    }

    /// Sets the flags of a variant to suggest when another is too large to solve.
    pub const fn small_variant(self, flags: &'static str) -> About {
        About { small_variant: Some(flags), ..self }
    }

    /// The flags of the small variant, unless these settings have all that it sets.
    pub(crate) fn smaller_variant(&self, settings: &Settings) -> Option<&'static str> {
        let flags = self.small_variant?;
        let rules: Vec<&str> = flags.split_whitespace().filter(|word| word.contains('=')).collect();
        let mut small = settings.clone();
        let is_the_same = !rules.is_empty() && small.assign_all(&rules).is_ok() && small == *settings;
        if is_the_same { None } else { Some(flags) }
    }

    /// Each clause's name and text, from the rulebook's table of clauses.
    pub(crate) fn clauses(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let table = self.rulebook.lines().skip_while(|line| !line.starts_with("| clause |")).skip(2);
        table.map_while(|row| row.strip_prefix("| `")?.strip_suffix(" |")?.split_once("` | "))
    }
}
