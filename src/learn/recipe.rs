//! Everything that decides a model's weights.

use serde::{Deserialize, Serialize};

/// The version of the trainer. It rises whenever a recipe would give other weights. Models of any version play.
pub const VERSION: u32 = 2;

/// How to make a model again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recipe {
    /// The game's name.
    pub game: String,
    /// Text that tells this variant from every other of the game.
    pub rules: String,
    /// Different seeds give independent learners.
    pub seed: u64,
    /// The games to play. With `None`, training stops when it has levelled off or reached the game's own limit.
    pub games: Option<u64>,
    /// What the model is a best reply to, if it did not learn by self-play. [`Trainer::against`] sets it.
    ///
    /// [`Trainer::against`]: super::Trainer::against
    pub reply: Option<Reply>,
    /// The [`VERSION`] of the trainer.
    pub version: u32,
}

impl Recipe {
    /// The recipe for self-play until it levels off.
    pub fn new(game: &str, rules: &str, seed: u64) -> Recipe {
        Recipe { game: game.to_owned(), rules: rules.to_owned(), seed, games: None, reply: None, version: VERSION }
    }

    /// The same with exactly so many games, if a number is given.
    #[must_use]
    pub fn games(self, games: impl Into<Option<u64>>) -> Recipe {
        Recipe { games: games.into(), ..self }
    }

    /// What the model plays for, if it is a best reply.
    pub(crate) fn aim(&self) -> Option<Aim> {
        self.reply.as_ref().map(|reply| reply.aim)
    }
}

/// The part of a recipe for a best reply.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reply {
    /// The name of the agent in every other seat.
    pub opponent: String,
    /// The recipe of that agent's model, if it plays by one from a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<Box<Recipe>>,
    /// What the reply plays for.
    pub aim: Aim,
    /// The recipe of the model that it started from, if any.
    pub start: Option<Box<Recipe>>,
}

/// What a best reply plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aim {
    /// To win.
    Win,
    /// A game that no one wins, itself included. Its "chance of winning" is the chance of that.
    Stall,
}
