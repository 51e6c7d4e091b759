//! A game of the catalogue: its two engines, its options and its rulebook.

use super::{Evaluate, Game, MAX_SEATS, Notation, Referee, Solvable};
use crate::cpu::Cpu;
use crate::options::{Schema, Settings};

/// What is known of a game without playing it.
#[derive(Debug)]
pub(crate) struct About {
    /// The name in commands and files.
    pub(crate) name: &'static str,
    /// The name in prose.
    pub(crate) title: &'static str,
    /// The rules page, in Markdown.
    pub(crate) rulebook: &'static str,
    pub(crate) schema: &'static Schema,
    /// The default turn limit of a simulation.
    pub(crate) max_turns: u32,
    /// The agents behind the levels `novice`, `club` and `expert`.
    pub(crate) levels: [&'static str; 3],
    /// The default estimate of how long a person takes over an action.
    pub(crate) seconds_per_action: f64,
}

impl About {
    /// Each clause's name and text, from the rulebook's table of clauses.
    pub(crate) fn clauses(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let table = self.rulebook.lines().skip_while(|line| !line.starts_with("| clause |")).skip(2);
        table.map_while(|row| row.strip_prefix("| `")?.strip_suffix(" |")?.split_once("` | "))
    }
}

/// A number for each feature of an evaluation.
pub(crate) type Features = [f32; 12];

/// The weighted sum of features, added up in an order that is the same on every processor.
#[inline(always)]
pub(crate) fn weigh(features: &Features, weights: &Features) -> f32 {
    let column =
        |n: usize| features[n] * weights[n] + features[n + 4] * weights[n + 4] + features[n + 8] * weights[n + 8];
    (column(0) + column(2)) + (column(1) + column(3))
}

/// A game with two engines. The implementing type is the fast one.
#[cfg_attr(not(feature = "unstable"), allow(dead_code, reason = "tests and tuning use the rest"))]
pub(crate) trait Title:
    Notation<State: Copy + Eq + std::fmt::Debug> + Evaluate + Solvable + Clone + Send + 'static
{
    const ABOUT: &'static About;

    type Reference: Referee<Action = Self::Action> + Send;

    /// The game under settings that have passed [`Settings::check`].
    fn with_settings(settings: &Settings) -> Self;

    /// The same game, held to one level of processor.
    fn on_cpu(self, cpu: Cpu) -> Self;

    fn weights(&self) -> Features;

    /// The same game, with other weights for its features.
    fn with_weights(self, weights: Features) -> Self;

    /// What the evaluation measures of each seat. It is their weighted sum.
    fn features(&self, state: &Self::State) -> [Features; MAX_SEATS];

    fn reference(&self) -> Self::Reference;

    fn pack(&self, position: &Position<Self>) -> Self::State;

    fn unpack(&self, state: &Self::State) -> Position<Self>;
}

/// A game's position as its reference engine holds it.
pub(crate) type Position<G> = <<G as Title>::Reference as Game>::State;
