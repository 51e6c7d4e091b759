//! Games by name, each with the capabilities that it registered.
//!
//! A command works for a game that has what it needs, and otherwise says what is missing. `examples/pig.rs` registers
//! a game of its own, and hands its catalogue to the command line.
//!
//! ```
//! use fairboard::catalog::Catalog;
//!
//! let game = Catalog::built_in().game("Parqués", &[("players", "2"), ("tokens", "1")])?;
//! assert_eq!(game.seats(), ["red", "yellow"]);
//! let actions = game.actions(Some("red=12 yellow=19 turn=red roll=5-2"))?;
//! assert_eq!(actions, [("12+7".to_owned(), "red=19 yellow=jail turn=yellow".to_owned())]);
//! assert_eq!(game.simulate(&["club", "random"], 1, 100)?.games(), 100);
//! # Ok::<(), fairboard::catalog::CatalogError>(())
//! ```

mod analysis;
mod any_game;
mod any_state;
mod bots;
mod checks;
mod encoded;
mod entry;
mod environments;
mod error;
mod learner;
mod listing;
mod notated;
mod opened;
mod openings;
mod registry;
mod requests;
mod scenarios;
mod services;
mod solving;
mod text_engine;
mod training_data;
mod umpire;

pub use any_game::AnyGame;
pub use any_state::{AnyState, LegalAction};
pub(crate) use bots::Program;
pub use entry::Entry;
pub use environments::{Environments, Steps};
pub use error::{Capability, CatalogError};
pub(crate) use listing::Listing;
pub use registry::Catalog;
pub(crate) use services::{AnalyseRequest, PlayRequest, Recorded, SolveRequest, Start, Transcript};
pub(crate) use text_engine::EngineKind;
