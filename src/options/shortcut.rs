//! How a shortcut through the rules, such as the vector lanes, keeps away from options that it was not written for.

use super::{Settings, Values};

impl Settings {
    /// Whether every option is at its default, or at a value that is `known`.
    ///
    /// Each text lists options apart by spaces: a number or a set by its name, and any other as `name=value,value`. So a new
    /// option is unknown until it is listed, and so is a new value of an old one.
    pub(crate) fn changes_only(&self, known: &[&str]) -> bool {
        let mut unexplained = self.pairs();
        for entry in known.iter().flat_map(|text| text.split_whitespace()) {
            if let Some((name, values)) = entry.split_once('=') {
                for value in values.split(',') {
                    debug_assert!(self.clone().set(name, value).is_ok(), "there is no {name}={value}");
                    unexplained.retain(|pair| pair.split_once('=') != Some((name, value)));
                }
            } else {
                let mut wide = self.options().iter().filter(|option| !matches!(option.values, Values::Words(_)));
                debug_assert!(wide.any(|option| option.name == entry), "`{entry}` is not a number or a set");
                unexplained.retain(|pair| pair.split('=').next() != Some(entry));
            }
        }
        unexplained.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use crate::options::{OptionSpec, Schema, Settings, Values};

    static SCHEMA: Schema = Schema::new(&[
        OptionSpec { name: "size", about: "", values: Values::Numbers { least: 1, most: 9, default: |_| 3 } },
        OptionSpec { name: "leaps", about: "", values: Values::Words(&["any", "forward", "none", "new"]) },
        OptionSpec { name: "swap", about: "", values: Values::Words(&["off", "on"]) },
    ]);

    #[test]
    fn a_shortcut_applies_only_under_the_values_that_it_names() {
        let applies =
            |pairs| Settings::from_pairs(&SCHEMA, pairs).unwrap().changes_only(&["size", "leaps=forward,none"]);
        assert!(applies(&[]));
        assert!(applies(&[("size", "9"), ("leaps", "none"), ("swap", "off")]));
        assert!(!applies(&[("size", "9"), ("swap", "on")]));
        assert!(!applies(&[("leaps", "new")]));
    }
}
