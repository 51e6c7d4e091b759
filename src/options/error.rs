//! Why settings are refused.

use crate::text::{quote, unknown};

/// An unknown option or value, or options that contradict each other.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum OptionError {
    /// The game has no option of this name, but has the valid ones.
    #[error("{}", unknown("option", name, valid))]
    UnknownOption { name: String, valid: Vec<&'static str> },
    /// The option does not take this word, but takes the valid ones.
    #[error("{}", unknown(&format!("`{option}` value"), value, valid))]
    UnknownValue { option: &'static str, value: String, valid: Vec<&'static str> },
    /// The option takes a number within these limits, and this is not one.
    #[error("`{option}` is a number from {least} to {most}, not {}", quote(value))]
    OutOfRange { option: &'static str, value: String, least: u8, most: u8 },
    /// The game has no preset of this name, but has the valid ones.
    #[error("{}", unknown("preset", name, valid))]
    UnknownPreset { name: String, valid: Vec<&'static str> },
    /// This text is not a setting.
    #[error("{} is not of the form KEY=VALUE", quote(.0))]
    Malformed(String),
    /// The setup, the position or a restriction is refused for this reason.
    #[error("in `{name}`: {reason}")]
    Amendment { name: &'static str, reason: String },
    /// The values are valid one by one, but not together, for this reason.
    #[error("{0}")]
    Contradiction(String),
    /// The settings could be played, but one of them would change nothing, for this reason.
    #[error("{0}")]
    Idle(String),
}
