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

mod arena;
mod design;
mod detail;
mod file;
mod findings;
mod measure;
mod plan;
mod results;
mod study;
mod verdict;

pub(crate) use arena::{Arena, Tables};
pub(crate) use design::Design;
pub(crate) use detail::SAMPLE;
pub use findings::Findings;
pub(crate) use findings::{Cell, Choice, Reversal};
pub(crate) use measure::{Figure, Measure};
pub(crate) use plan::{Job, Level, Plan, Purpose, Variant};
pub(crate) use results::{Progress, Results};
pub use study::{Study, StudyError};
pub(crate) use verdict::Judgement;
pub use verdict::Verdict;
