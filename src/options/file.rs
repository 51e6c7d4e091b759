//! Rules files: one `key = value` a line.
//!
//! These are TOML, but are read line by line, so that a word without its quotes is understood too.

use super::{FORBID, Settings};
use crate::text::{Source, SourceError, fold, quote};

impl Settings {
    /// Sets what a rules file says. Its options win over its `preset`, wherever that stands.
    pub(crate) fn read_file(&mut self, source: &Source) -> Result<(), SourceError> {
        let mut entries: Vec<(usize, String, &str)> = Vec::new();
        for (line, text) in source.lines().filter(|(_, text)| fold(text) != "[rules]") {
            let malformed = || source.error(line, format!("expected `key = value`, found {}", quote(text)));
            let (name, value) = text.split_once('=').ok_or_else(malformed)?;
            let name = unquote(name);
            let value = unquote(value);
            let words: &[&str] = if self.can_set(name) { &[name, value] } else { &[name] };
            let error = |cause: String| source.error_at_word(line..=line, words, cause);
            self.clone().set(name, value).map_err(|cause| error(cause.to_string()))?;
            let name = fold(name).replace('_', "-");
            match entries.iter().find(|(_, earlier, _)| *earlier == name && self.amendment(&name) != Some(FORBID)) {
                None => entries.push((line, name, value)),
                Some((_, _, earlier)) if fold(earlier) == fold(value) => {}
                Some((first, ..)) => {
                    return Err(error(format!("`{name}` has another value on line {first}")));
                }
            }
        }
        entries.sort_by_key(|(_, name, _)| name != "preset");
        entries.iter().try_for_each(|(line, name, value)| self.set(name, value).map_err(|e| source.error(*line, e)))
    }

    /// The rules file that gives these settings.
    pub(crate) fn file(&self) -> String {
        let line = |pair: &String| match pair.split_once('=') {
            Some((name, value)) if value.parse::<u8>().is_ok() => format!("{name} = {value}\n"),
            Some((name, value)) => format!("{name} = \"{value}\"\n"),
            None => String::new(),
        };
        self.pairs().iter().map(line).collect()
    }

    /// Whether a name is an option's, an amendment's or `preset`. If so, a setting that fails has the wrong value.
    pub(crate) fn can_set(&self, name: &str) -> bool {
        fold(name) == "preset" || self.schema().find(name).is_ok() || self.amendment(name).is_some()
    }
}

fn unquote(text: &str) -> &str {
    let text = text.trim();
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    quotes.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text)
}
