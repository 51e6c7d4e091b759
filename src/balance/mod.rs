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
mod design;
mod error;
mod file;
mod findings;
mod job;
mod measure;
mod openings;
mod plan;
mod results;
mod study;
mod totals;
mod verdict;

pub(crate) use design::{DEFAULT_LEVELS, Design, Outline};
pub use error::StudyError;
pub use findings::Findings;
pub(crate) use findings::{Cell, Choice, Reversal};
pub(crate) use job::{Job, Purpose};
pub use measure::{Figure, Measure};
pub(crate) use plan::{Level, Plan, Variant};
pub(crate) use results::{Counted, Results};
pub use study::Study;
pub(crate) use verdict::Judgement;
pub use verdict::Verdict;
