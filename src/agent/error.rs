//! Why an agent cannot be had.

use crate::text::unknown;

/// An agent that is unknown, malformed, or not to be had for this game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum AgentError {
    /// No agent has this name, but the valid ones exist.
    #[error("{}", unknown("agent", name, valid))]
    Unknown { name: String, valid: Vec<String> },
    /// A budget or a parameter is wrong, as this says.
    #[error("{0}")]
    Malformed(String),
    /// The agent needs something that the game, under these options, does not have.
    #[error("`{agent}` needs {needs}")]
    Unsuited { agent: &'static str, needs: String },
    /// A model's file cannot be used, for this reason.
    #[error("{}: {reason}", file.display())]
    Model { file: std::path::PathBuf, reason: String },
    /// The training of a model was broken off.
    #[error("training was stopped")]
    Stopped,
}
