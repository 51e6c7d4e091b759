//! Why games cannot be played.

use crate::agent::BotError;
use crate::output::OutputError;
use crate::text::SourceError;

/// The most games in one run.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;

/// The highest turn limit.
pub(crate) const MAX_TURNS: u32 = 1_000_000_000;

/// Why a simulation cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// A number is outside its limits.
    #[error("the number of {what} must be from 1 to {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// What was counted.
        what: &'static str,
        /// The limit.
        most: u64,
    },
    /// The worker threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// A [`Bot`](crate::agent::Bot) failed or cheated. The run ends there, since leaving the game out would bias the rest.
    #[error("in game {game}, the agent `{agent}` {cause}")]
    #[non_exhaustive]
    Agent {
        /// The agent's name.
        agent: String,
        /// The game's index.
        game: u64,
        /// What it did.
        cause: BotError,
    },
    /// An outside program of this name has been asked, and has never answered with a legal action.
    #[error("the bot `{0}` never made a move, so there is no result")]
    NeverPlayed(String),
    /// A file could not be read or written, or is in the way, for this reason.
    #[error("{0}")]
    File(String),
    /// Whoever watched the run broke it off.
    #[error("the run was cancelled")]
    Cancelled,
}

impl From<OutputError> for SimError {
    fn from(error: OutputError) -> SimError {
        SimError::File(error.to_string())
    }
}

impl From<SourceError> for SimError {
    fn from(error: SourceError) -> SimError {
        SimError::File(error.to_string())
    }
}

impl SimError {
    pub(crate) fn check(what: &'static str, number: u64, most: u64) -> Result<(), SimError> {
        if (1..=most).contains(&number) { Ok(()) } else { Err(SimError::OutOfRange { what, most }) }
    }
}
