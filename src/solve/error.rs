//! Why a game cannot be solved.

use super::memory::write_size;
use crate::text::thousands;

/// Why a game cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The reachable positions do not fit within the memory limit.
    #[error("over {} positions are reachable, too many for the memory limit of {}", thousands(*.positions), write_size(*.limit))]
    #[non_exhaustive]
    TooLarge {
        /// There are more positions than this.
        positions: u64,
        /// The limit in force, in bytes.
        limit: u64,
    },
    /// A number is outside its limits.
    #[error("the number of {what} must be from 1 to {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// What was counted.
        what: &'static str,
        /// The limit.
        most: usize,
    },
    /// The worker threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}

impl SolveError {
    pub(super) fn check(what: &'static str, number: usize, most: usize) -> Result<(), SolveError> {
        if (1..=most).contains(&number) { Ok(()) } else { Err(SolveError::OutOfRange { what, most }) }
    }
}
