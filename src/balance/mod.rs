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

mod basis;
mod budget;
mod cell;
mod choice;
mod design;
mod edition;
mod error;
mod family;
mod figure;
mod file;
mod findings;
mod job;
mod level;
mod measure;
mod openings;
mod outline;
mod plan;
mod results;
mod rounds;
mod shards;
mod staff;
mod study;
mod totals;
mod verdict;

pub(crate) use cell::Cell;
pub(crate) use choice::{Advice, Choice, Grade, Limit};
pub(crate) use design::Design;
pub use error::StudyError;
pub use figure::Figure;
pub use findings::Findings;
pub(crate) use findings::Reversal;
pub(crate) use job::{Job, Purpose};
pub(crate) use level::Level;
pub use measure::Measure;
pub(crate) use outline::Outline;
pub(crate) use plan::{Plan, Variant};
pub(crate) use results::{Counted, Results};
pub(crate) use staff::Games;
pub use study::Study;
pub use verdict::Verdict;
pub(crate) use verdict::{Doubt, Judgement};
