//! One option, and its values.

use super::OptionError;
use crate::text::{fold, number};

/// The options that a default may depend on.
#[doc(hidden)]
pub trait Named {
    /// An option's value.
    fn named(&self, name: &str) -> u8;
}

/// One option. A value is held as a number: itself, or a word's index.
#[derive(Debug)]
#[doc(hidden)]
pub struct OptionSpec {
    pub name: &'static str,
    pub about: &'static str,
    pub values: Values,
}

#[derive(Debug)]
#[doc(hidden)]
pub enum Values {
    /// The first is the default.
    Words(&'static [&'static str]),
    /// The default may depend on other options.
    Numbers { least: u8, most: u8, default: fn(&dyn Named) -> u8 },
}

impl OptionSpec {
    pub(crate) fn all_values(&self) -> std::ops::RangeInclusive<u8> {
        match self.values {
            Values::Words(words) => 0..=words.len() as u8 - 1,
            Values::Numbers { least, most, .. } => least..=most,
        }
    }

    pub(crate) fn write(&self, value: u8) -> String {
        match self.values {
            Values::Words(words) => words[usize::from(value)].to_owned(),
            Values::Numbers { .. } => value.to_string(),
        }
    }

    pub(crate) fn read(&self, text: &str) -> Result<u8, OptionError> {
        let word = fold(text).replace('_', "-");
        let typed = || text.trim().to_owned();
        match self.values {
            Values::Words(words) => {
                // TOML and JSON writers reach for booleans.
                let switch = match word.as_str() {
                    "true" => "on",
                    "false" => "off",
                    other => other,
                };
                let index = words.iter().position(|&valid| valid == switch);
                index.map(|index| index as u8).ok_or_else(|| OptionError::UnknownValue {
                    option: self.name,
                    value: typed(),
                    valid: words.to_vec(),
                })
            }
            Values::Numbers { least, most, .. } => number(&word)
                .filter(|value| self.all_values().contains(value))
                .ok_or_else(|| OptionError::OutOfRange { option: self.name, value: typed(), least, most }),
        }
    }
}
