//! Everything that decides a model's weights.

use serde::{Deserialize, Serialize};

/// The version of the trainer. It rises whenever a recipe would give other weights. Models of any version play.
pub const VERSION: u32 = 3;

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
    /// The model of nearly the same rules that self-play goes on from, if any. [`Trainer::fine_tuning`] sets it.
    ///
    /// [`Trainer::fine_tuning`]: super::Trainer::fine_tuning
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<Box<Recipe>>,
    /// The [`VERSION`] of the trainer.
    pub version: u32,
}

impl Recipe {
    /// The recipe for self-play until it levels off.
    pub fn new(game: &str, rules: &str, seed: u64) -> Recipe {
        let (game, rules) = (game.to_owned(), rules.to_owned());
        Recipe { game, rules, seed, games: None, reply: None, parent: None, version: VERSION }
    }

    /// The same with exactly so many games and no parent, if a number is given.
    #[must_use]
    pub fn games(self, games: impl Into<Option<u64>>) -> Recipe {
        match games.into() {
            None => Recipe { games: None, ..self },
            games => Recipe { games, parent: None, ..self },
        }
    }

    /// The recipe of a best reply that starts from this model. `model` is the opponent's, if it is from a file.
    pub(crate) fn replying(self, opponent: String, model: Option<Recipe>, aim: Aim) -> Recipe {
        let reply = Reply { opponent, model: model.map(Box::new), aim, start: Some(Box::new(self.clone())) };
        Recipe { reply: Some(reply), parent: None, ..self }
    }

    /// The recipe of the model that this one began as, which is itself if it learns from nothing.
    pub(crate) fn origin(&self) -> &Recipe {
        let start = self.reply.as_ref().and_then(|reply| reply.start.as_ref());
        start.or(self.parent.as_ref()).map_or(self, |start| start.origin())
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
