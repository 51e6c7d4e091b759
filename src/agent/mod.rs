//! Players: agents written once over the game traits, with budgets in nodes so that results repeat.
//!
//! An agent sees the game so far and its own random stream, never the dice to come.

mod alphabeta;
mod audit;
mod decision;
mod error;
mod expectimax;
mod greedy;
mod judge;
mod learned;
mod mcts;
mod models;
mod perfect;
mod plain;
mod player;
mod roster;
mod spec;

pub(crate) use audit::{Audit, Losses};
pub use decision::{Agent, Bot, BotError, Decision};
pub(crate) use decision::{Failure, Forfeit, Mind};
pub use error::AgentError;
pub(crate) use judge::{Judge, Scales, judge_by};
pub use learned::Learned;
pub(crate) use models::TrainingWatch;
pub use player::Player;
pub(crate) use roster::Roster;
pub(crate) use spec::{Kind, LEVELS, MAX_TRAINING, Spec};
