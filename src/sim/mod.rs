//! Mass self-play.
//!
//! ```
//! use fairboard::parquet::Parquet;
//! use fairboard::sim::Simulation;
//!
//! let tally = Simulation::new(&Parquet::default()).seed(1).run(10_000)?;
//! assert!(tally.share_by_order(0).covers(0.5082));
//! # Ok::<(), fairboard::sim::SimError>(())
//! ```

mod batches;
mod bot_commands;
mod contest;
mod detail;
mod driver;
mod error;
mod forfeits;
mod lookup;
mod manifest;
mod merge;
mod places;
mod rows;
mod schedule;
mod scores;
mod seating;
mod shard;
mod simulation;
mod soundness;
mod stamp;
mod store;
mod tally;
mod tournament;

pub(crate) use batches::{Batches, Playable, Recipes, RunSpec};
pub(crate) use bot_commands::BotCommands;
pub(crate) use detail::{Detail, SAMPLE};
pub use error::SimError;
pub(crate) use error::{MAX_GAMES, MAX_TURNS};
pub(crate) use forfeits::Forfeits;
pub(crate) use lookup::StoredRow;
pub(crate) use manifest::Manifest;
pub(crate) use merge::merge;
pub(crate) use rows::Layout;
pub(crate) use schedule::Workers;
pub(crate) use scores::{Scores, Side};
pub(crate) use seating::Seating;
pub(crate) use shard::Shard;
pub(crate) use simulation::{Chunk, Scribe};
pub use simulation::{Progress, Simulation};
pub(crate) use stamp::{Stamp, Versions};
pub(crate) use store::{CHECKPOINT_EVERY, Checkpoint, Store};
pub(crate) use tally::StoredTally;
pub use tally::Tally;
pub(crate) use tournament::Tournament;
