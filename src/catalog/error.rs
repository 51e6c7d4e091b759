//! Why the catalogue cannot do as it is asked.

use crate::agent::AgentError;
use crate::game::NotationError;
use crate::options::OptionError;
use crate::sim::SimError;
use crate::solve::SolveError;
use crate::text::unknown;

/// Something that a game may have, which an [`Entry`](super::Entry) registers by the method of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capability {
    /// Positions and actions as text.
    Notation,
    /// A second engine, which reads like the rulebook.
    Reference,
    /// Keys for its states.
    Keys,
    /// Observations and actions as numbers.
    Encoding,
}

impl std::fmt::Display for Capability {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Capability::Notation => "a notation (`Entry::notation`)",
            Capability::Reference => "a reference engine (`Entry::reference`)",
            Capability::Keys => "keys for its states (`Entry::keys`)",
            Capability::Encoding => "an encoding (`Entry::encoding`)",
        })
    }
}

/// Why the catalogue cannot do as it is asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum CatalogError {
    /// No game has this name, but the valid ones exist.
    #[error("{}", unknown("game", name, valid))]
    UnknownGame { name: String, valid: Vec<&'static str> },
    /// The game was registered without a capability that is needed.
    #[error("this needs {capability}, which {game} does not have")]
    Missing { game: &'static str, capability: Capability },
    /// What was asked does not fit the game, for this reason.
    #[error("{0}")]
    Unfit(String),
    /// An action is refused for this reason, by this clause.
    #[error("{action} is refused: {reason} (clause `{clause}`)")]
    Illegal { action: String, clause: &'static str, reason: String },
    /// The options are refused.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// A position cannot be read.
    #[error(transparent)]
    Position(#[from] NotationError),
    /// An agent cannot be had.
    #[error(transparent)]
    Agent(#[from] AgentError),
    /// Games could not be played.
    #[error(transparent)]
    Sim(#[from] SimError),
    /// The game could not be solved.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The terminal or a file failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<String> for CatalogError {
    fn from(reason: String) -> CatalogError {
        CatalogError::Unfit(reason)
    }
}
