//! Balance studies: variants of a game against levels of skill, with intervals, comparisons and verdicts.
//!
//! ```
//! use fairboard::agent::Player;
//! use fairboard::balance::{Study, Verdict};
//! use fairboard::parquet::Parquet;
//!
//! let findings = Study::new("Forward leaps only")
//!     .variant("as published", Parquet::default())
//!     .variant("forward", Parquet::new(&[("leaps", "forward")])?)
//!     .level(Player::random(), 50_000)
//!     .run()?;
//! assert_eq!(findings.verdict("forward", "random"), Some(Verdict::Unfair));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod cell;
mod comparison;
mod continuation;
mod difference;
mod driver;
mod error;
mod estimator;
mod family;
mod figure;
mod findings;
mod job;
mod level;
mod measure;
mod openings;
mod plan;
mod precision;
mod recommendation;
mod repair;
mod results;
mod run;
mod schedule;
mod shards;
mod spec;
mod spec_file;
mod study;
mod sweep;
mod verdict;

pub(crate) use cell::Cell;
pub(crate) use driver::Driver;
pub use error::StudyError;
pub use figure::Figure;
pub use findings::Findings;
pub(crate) use findings::Reversal;
pub(crate) use job::{Job, LOOSE_TURNS, Purpose, STRONGER_SEARCH};
pub(crate) use level::Level;
pub use measure::Measure;
pub(crate) use plan::{Plan, Variant};
pub(crate) use recommendation::{Advice, Grade, Limit, Loss, Recommendation};
pub(crate) use repair::Screened;
pub(crate) use results::Results;
pub(crate) use spec::{StudySpec, read_games};
pub use study::Study;
pub(crate) use sweep::{Sweep, Wishes};
pub use verdict::Verdict;
pub(crate) use verdict::{Conclusion, Doubt};
