//! Learning a game from its rules alone, by self-play. `docs/learning.md` gives the method.
//!
//! A [`Trainer`] makes a [`Model`] of any game that lists its [`Inputs`](crate::game::Inputs), and a [`Cache`] keeps
//! models so that each is trained once. The same [`Recipe`] gives the same model, to the byte, on any machine.

mod cache;
mod calibration;
mod episode;
mod file;
mod judge;
mod math;
mod model;
mod network;
mod optimiser;
mod progress;
mod recipe;
mod scores;
mod search;
mod standings;
mod sums;
mod trainer;
mod weights;

pub use cache::{Cache, Stopped};
pub use episode::{Decider, Opponent};
pub use file::ModelError;
pub(crate) use judge::Way;
pub use model::Model;
pub use progress::{Point, Progress};
pub use recipe::{Aim, Recipe, Reply, VERSION};
pub(crate) use search::Search;
pub use trainer::Trainer;
