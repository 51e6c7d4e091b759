//! Learning a game from its rules alone, by self-play. `docs/learning.md` gives the method.
//!
//! A [`Trainer`] makes a [`Model`] of any game that lists its [`Inputs`](crate::game::Inputs), and a [`Cache`] keeps
//! models so that each is trained once. The same [`Recipe`] gives the same model, to the byte, on any machine.
//!
//! A model is a value network. In training, actors play episodes by it, and the optimiser fits it to their TD(λ)
//! targets. In play, an evaluator values each way to finish the turn, and a search may look further.

mod actor;
mod cache;
mod calibration;
mod episode;
mod evaluator;
mod file;
mod logits;
mod math;
mod model;
mod network;
mod optimiser;
mod parallel;
mod policy;
mod progress;
mod quantised;
mod recipe;
mod running_mean;
mod search;
mod trainer;
mod weights;

pub use actor::{Decider, Opponent};
pub use cache::{Cache, Stopped};
pub use file::ModelError;
pub use model::Model;
pub(crate) use policy::CompoundAction;
pub use progress::{Point, Progress};
pub use recipe::{Aim, Recipe, Reply, VERSION};
pub(crate) use search::{Effort, Search};
pub use trainer::Trainer;
