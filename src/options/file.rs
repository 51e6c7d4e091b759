//! Rules files: TOML, with a key for each option.
//!
//! A file that has one `key = value` a line may also leave out its quotes, and give `forbid` on several lines.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{FORBID, Settings};
use crate::text::{Source, SourceError, fold};

/// One setting, and where its name and its value stand in the file.
struct Entry {
    name: String,
    value: String,
    name_at: Range<usize>,
    value_at: Range<usize>,
}

impl Settings {
    /// Sets what a rules file says. Its options win over its `preset`, wherever that stands.
    pub(crate) fn read_file(&mut self, source: &Source) -> Result<(), SourceError> {
        // Text pasted from a page has no-break spaces, which TOML does not take for spaces.
        let text = source.text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
        let source = &Source { name: source.name.clone(), text };
        let entries = match DeTable::parse(&source.text) {
            Ok(table) => toml_entries(source, table.get_ref())?,
            Err(error) => line_entries(source).ok_or_else(|| {
                source.error_at(error.span().unwrap_or_default(), format!("is not TOML: {}", error.message()))
            })?,
        };
        let pairs: Vec<_> = entries.iter().map(|entry| (&entry.name, &entry.value)).collect();
        if let Err((index, cause)) = self.set_all(&pairs) {
            let Entry { name, name_at, value_at, .. } = &entries[index];
            let place = if self.can_set(name) { value_at } else { name_at };
            return Err(source.error_at(place.clone(), cause));
        }
        self.refuse_second_values(source, &entries)
    }

    /// TOML lets a key come again in another letter case.
    fn refuse_second_values(&self, source: &Source, entries: &[Entry]) -> Result<(), SourceError> {
        let mut firsts = std::collections::HashMap::new();
        for entry in entries.iter().filter(|entry| self.amendment(&entry.name) != Some(FORBID)) {
            let name = fold(&entry.name).replace('_', "-");
            let first = *firsts.entry(name.clone()).or_insert(entry);
            if fold(&first.value) != fold(&entry.value) {
                let line = source.text[..first.name_at.end].lines().count();
                let cause = format!("`{name}` has another value on line {line}");
                return Err(source.error_at(entry.value_at.clone(), cause));
            }
        }
        Ok(())
    }

    /// The rules file that gives these settings.
    pub(crate) fn file(&self) -> String {
        toml::to_string(&self.to_json()).expect("settings are words, numbers and lists of words")
    }

    /// Whether a name is an option's, an amendment's or `preset`. If so, a setting that fails has the wrong value.
    pub(crate) fn can_set(&self, name: &str) -> bool {
        fold(name) == "preset" || self.schema().find(name).is_ok() || self.amendment(name).is_some()
    }
}

/// The settings of a table, which may stand under the heading `[rules]`, as they do in a study.
fn toml_entries(source: &Source, table: &DeTable<'_>) -> Result<Vec<Entry>, SourceError> {
    let mut entries = Vec::new();
    for (key, value) in table {
        let name = fold(key.get_ref());
        let items = match value.get_ref() {
            DeValue::Table(rules) if name == "rules" => {
                entries.extend(toml_entries(source, rules)?);
                continue;
            }
            DeValue::Array(restrictions) if name == FORBID => &restrictions[..],
            _ => std::slice::from_ref(value),
        };
        for item in items {
            let value = text_of(source, item)?;
            let value_at = span_of(source, unquote(&source.text[item.span()]));
            entries.push(Entry { name: key.get_ref().to_string(), value, name_at: key.span(), value_at });
        }
    }
    entries.sort_by_key(|entry| entry.value_at.start);
    Ok(entries)
}

/// A value as it would follow `-r KEY=`.
fn text_of(source: &Source, value: &Spanned<DeValue<'_>>) -> Result<String, SourceError> {
    match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Array(items) => {
            let words: Vec<String> = items.iter().map(|item| text_of(source, item)).collect::<Result<_, _>>()?;
            Ok(format!("[{}]", words.join(",")))
        }
        DeValue::Table(_) => Err(source.error_at(value.span(), "a rules file has no table but `[rules]`")),
        _ => Ok(source.text[value.span()].to_owned()),
    }
}

/// The settings of a file that is not TOML, if each of its lines is one setting.
fn line_entries(source: &Source) -> Option<Vec<Entry>> {
    let mut entries = Vec::new();
    for (_, line) in source.lines().filter(|(_, line)| fold(line) != "[rules]") {
        let (name, value) = line.split_once('=')?;
        let (name, value) = (unquote(name), unquote(value));
        if fold(name) == FORBID && value.starts_with('[') {
            return None;
        }
        let (name_at, value_at) = (span_of(source, name), span_of(source, value));
        entries.push(Entry { name: name.to_owned(), value: value.to_owned(), name_at, value_at });
    }
    Some(entries)
}

fn unquote(text: &str) -> &str {
    let text = text.trim();
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    quotes.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text)
}

/// Where a slice of the file's text stands in it.
fn span_of(source: &Source, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - source.text.as_ptr().addr();
    start..start + slice.len()
}
