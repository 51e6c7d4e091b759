//! A game's options: declared once, and parsed, listed, swept and documented from that declaration.

mod declare;
mod error;
mod file;
mod settings;
mod shortcut;

pub use error::OptionError;
pub use settings::Settings;

use crate::text::{fold, number};

/// All of a game's options and presets.
#[derive(Debug)]
pub struct Schema {
    pub(crate) options: &'static [OptionSpec],
    /// Each preset's name and settings.
    pub(crate) presets: &'static [(&'static str, &'static [(&'static str, &'static str)])],
    /// Says why settings contradict each other, if they do.
    check: fn(&Settings) -> Result<(), String>,
}

impl Schema {
    /// The `OPTIONS` that [`options!`](crate::options!) declares, with no presets, and free to be combined.
    pub const fn new(options: &'static [OptionSpec]) -> Schema {
        Schema { options, presets: &[], check: |_| Ok(()) }
    }

    /// Sets the presets, each a name and its settings.
    pub const fn presets(self, presets: &'static [(&'static str, &'static [(&'static str, &'static str)])]) -> Schema {
        Schema { presets, ..self }
    }

    /// Sets the function that says why some settings contradict each other.
    pub const fn check(self, check: fn(&Settings) -> Result<(), String>) -> Schema {
        Schema { check, ..self }
    }

    /// The index of the option that a user means by `name`.
    pub(crate) fn find(&self, name: &str) -> Result<usize, OptionError> {
        let key = fold(name).replace('_', "-");
        let names = || self.options.iter().map(|option| option.name);
        names()
            .position(|name| name == key)
            .ok_or_else(|| OptionError::UnknownOption { name: name.trim().to_owned(), valid: names().collect() })
    }

    /// The table of options on the rules page.
    pub(crate) fn markdown_table(&'static self) -> String {
        let row = |option: &OptionSpec| {
            let values = match option.values {
                Values::Words(words) => words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", "),
                Values::Numbers { least, most, default } => {
                    format!("{}; {least} to {most}", default(&Settings::new(self)))
                }
            };
            format!("| `{}` | {values} | {} |\n", option.name, option.about.trim())
        };
        format!("| option | values | meaning |\n|---|---|---|\n{}", self.options.iter().map(row).collect::<String>())
    }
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
    Numbers { least: u8, most: u8, default: fn(&Settings) -> u8 },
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
