//! Why a study cannot be run.

use crate::agent::AgentError;
use crate::options::OptionError;
use crate::output::OutputError;
use crate::sim::SimError;
use crate::text::SourceError;

/// Why a study cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// Its variants, levels or limits do not make a study, for this reason.
    #[error("{0}")]
    Design(String),
    /// A variant has an option that its game does not.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// A level cannot play some variant.
    #[error(transparent)]
    Agent(#[from] AgentError),
    /// Some games could not be played, or were cancelled.
    #[error(transparent)]
    Sim(#[from] SimError),
}

impl StudyError {
    pub(crate) fn is_cancelled(&self) -> bool {
        matches!(self, StudyError::Sim(SimError::Cancelled) | StudyError::Agent(AgentError::Stopped))
    }
}

impl From<OutputError> for StudyError {
    fn from(error: OutputError) -> StudyError {
        StudyError::Sim(error.into())
    }
}

impl From<SourceError> for StudyError {
    fn from(error: SourceError) -> StudyError {
        StudyError::Sim(error.into())
    }
}

impl From<String> for StudyError {
    fn from(reason: String) -> StudyError {
        StudyError::Design(reason)
    }
}
