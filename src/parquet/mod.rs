//! Parquet: a two-player race on a floor of sliding tiles, published by Games Above Board.
//!
//! ```
//! use fairboard::game::{Game, Notation};
//! use fairboard::parquet::Parquet;
//!
//! let game = Parquet::new(&[("leaps", "forward")])?;
//! let state = game.play(&game.start(0), game.read_action("a3-b4")?)?;
//! assert!(game.write_position(&state).ends_with("turn=blue done=piece last-blue=a3-b4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod eval;
mod fast;
mod inputs;
mod key;
mod notation;
mod picture;
mod position;
mod reference;
mod rules;
mod scene;
mod shortcuts;

pub use action::{Action, Square};
pub use fast::{Parquet, State};

use crate::OptionError;
use crate::cpu::Cpu;
use crate::game::{About, Configurable, Event, Features, MAX_SEATS, Notation, NotationError, Refereed, Tuned};
use crate::options::Settings;
use position::Position;
use reference::Reference;
use rules::Rules;

const EVENTS: &[Event] = &[
    Event::new("step"),
    Event::new("leap-forward"),
    Event::new("leap-sideways"),
    Event::new("leap-backward"),
    Event::new("slide"),
    Event::new("pass"),
    Event::new("stack").notable(),
    Event::new("unstack").notable(),
    Event::new("goal-void").notable(),
];

/// Indices into [`EVENTS`].
mod event {
    pub(super) const STEP: usize = 0;
    pub(super) const LEAP_FORWARD: usize = 1;
    pub(super) const LEAP_SIDEWAYS: usize = 2;
    pub(super) const LEAP_BACKWARD: usize = 3;
    pub(super) const SLIDE: usize = 4;
    pub(super) const PASS: usize = 5;
    pub(super) const STACK: usize = 6;
    pub(super) const UNSTACK: usize = 7;
    pub(super) const GOAL_VOID: usize = 8;
}

impl Parquet {
    /// The game with these options, each a name and a value as on the rules page.
    ///
    /// # Errors
    /// If an option or a value is unknown, or the options contradict each other.
    pub fn new(options: &[(&str, &str)]) -> Result<Parquet, OptionError> {
        Settings::from_pairs(&rules::SCHEMA, options).map(|settings| Parquet::with_settings(&settings))
    }
}

impl Default for Parquet {
    fn default() -> Parquet {
        Parquet::with_settings(&Settings::new(&rules::SCHEMA))
    }
}

impl Configurable for Parquet {
    const ABOUT: &'static About = &About::new("parquet", "Parquet", &rules::SCHEMA)
        .rulebook(include_str!("../../docs/rules/parquet.md"))
        .max_turns(1000)
        .levels(["greedy:slip=0.1", "search:800", "search:10000"])
        .seconds_per_action(8.0)
        .small_variant("-r size=4 -r piece-rows=1 -r stack=2 -r no-return=off");

    fn with_settings(settings: &Settings) -> Parquet {
        Parquet::with_rules(Rules::new(settings))
    }

    fn settings(&self) -> Settings {
        self.rules.settings(&rules::SCHEMA)
    }
}

impl Tuned for Parquet {
    const WEIGHTS: Features = eval::WEIGHTS;

    fn on_cpu(mut self, cpu: Cpu) -> Parquet {
        self.cpu = cpu;
        self
    }

    fn features(&self, state: &State) -> [Features; MAX_SEATS] {
        self.measure_all(state)
    }
}

impl Refereed for Parquet {
    type Reference = Reference;

    fn reference(&self) -> Reference {
        Reference { rules: self.rules }
    }

    fn pack(&self, position: &Position) -> State {
        State::pack(position, self.rules.size)
    }

    fn unpack(&self, state: &State) -> Position {
        state.unpack()
    }
}

impl Notation for Parquet {
    fn read_position(&self, text: &str) -> Result<State, NotationError> {
        self.reference().read_position(text).map(|position| self.pack(&position))
    }

    fn write_position(&self, state: &State) -> String {
        self.reference().write_position(&state.unpack())
    }

    fn read_action(&self, text: &str) -> Result<Action, NotationError> {
        self.reference().read_action(text)
    }

    fn write_action(&self, action: Action) -> String {
        action.to_string()
    }

    fn picture(&self, state: &State) -> String {
        self.reference().picture(&state.unpack())
    }
}
