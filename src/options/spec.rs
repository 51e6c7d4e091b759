//! One option, and its values.

use super::OptionError;
use crate::text::{fold, number};

/// The options that a default may depend on.
#[doc(hidden)]
pub trait Named {
    /// An option's value.
    fn named(&self, name: &str) -> u8;
}

/// One option. A value is held as a number: itself, a word's index, or a bit for each word of a set.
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
    /// Any of at most eight words, joined by `+`. The default is none of them, which is written as `empty`.
    Set { empty: &'static str, words: &'static [&'static str] },
}

impl OptionSpec {
    pub(crate) fn all_values(&self) -> std::ops::RangeInclusive<u8> {
        match self.values {
            Values::Words(words) => 0..=words.len() as u8 - 1,
            Values::Numbers { least, most, .. } => least..=most,
            Values::Set { words, .. } => 0..=u8::MAX >> (8 - words.len()),
        }
    }

    /// Whether it is a set, whose values are too many to list or to try one by one.
    pub(crate) fn is_set(&self) -> bool {
        matches!(self.values, Values::Set { .. })
    }

    /// The values as a user would write them. For a set, the words that make them up.
    pub(crate) fn words(&self) -> Vec<String> {
        match self.values {
            Values::Set { empty, words } => [&[empty], words].concat().into_iter().map(str::to_owned).collect(),
            _ => self.all_values().map(|value| self.write(value)).collect(),
        }
    }

    pub(crate) fn write(&self, value: u8) -> String {
        match self.values {
            Values::Words(words) => words[usize::from(value)].to_owned(),
            Values::Numbers { .. } => value.to_string(),
            Values::Set { empty, .. } if value == 0 => empty.to_owned(),
            Values::Set { words, .. } => {
                let members = words.iter().enumerate().filter(|(bit, _)| value >> bit & 1 == 1);
                members.map(|(_, &word)| word).collect::<Vec<_>>().join("+")
            }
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
            Values::Set { empty, .. } if word == empty => Ok(0),
            Values::Set { words, .. } => self.read_set(&word, words),
        }
    }

    /// Words apart by `+`, or by commas or spaces, or as a list in TOML or JSON.
    fn read_set(&self, text: &str, words: &'static [&'static str]) -> Result<u8, OptionError> {
        let unknown =
            |word: &str| OptionError::UnknownValue { option: self.name, value: word.to_owned(), valid: words.to_vec() };
        let mut set = 0;
        for word in text.split(['+', ',', ' ', '[', ']', '"', '\'']).filter(|word| !word.is_empty()) {
            let bit = 1 << words.iter().position(|&valid| valid == word).ok_or_else(|| unknown(word))?;
            if set & bit != 0 {
                return Err(OptionError::Contradiction(format!("`{}` has {word} twice", self.name)));
            }
            set |= bit;
        }
        if set == 0 { Err(unknown(text)) } else { Ok(set) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDES: OptionSpec = OptionSpec {
        name: "sides",
        about: "",
        values: Values::Set { empty: "auto", words: &["north", "east", "south"] },
    };

    #[test]
    fn a_set_is_read_in_any_order_and_written_in_one() {
        for text in ["north+south", " South + NORTH ", "south,north", r#"["north", "south"]"#] {
            assert_eq!(SIDES.read(text), Ok(0b101), "{text}");
        }
        assert_eq!([SIDES.write(0b101), SIDES.write(0)], ["north+south", "auto"]);
        assert_eq!(SIDES.all_values(), 0..=7);
        assert!(SIDES.all_values().all(|set| SIDES.read(&SIDES.write(set)) == Ok(set)));
    }

    #[test]
    fn a_set_is_refused_with_the_word_at_fault() {
        for (text, cause) in [("north+suth", "`suth`"), ("east+east", "east twice"), ("+", "Valid: north, east, south")]
        {
            let error = SIDES.read(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
