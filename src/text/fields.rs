//! The `name=value` fields in which positions are written.

use super::plain::{number, quote, tighten, unknown};

/// The longest position, in bytes. The longest real one is under 300.
const MAX_POSITION: usize = 4096;

/// A position's text, folded, with one space between its words and none inside them.
pub(crate) fn tidy(position: &str) -> String {
    tighten(position, &['=', ',', '/', '-', '~', '+']).replace(" *", "*")
}

/// Fields in any order, each at most once, and the words among them that are not fields.
pub(crate) struct Fields {
    named: Vec<(String, String)>,
    pub(crate) bare: Vec<String>,
}

impl Fields {
    /// Splits `text` into fields, whose names must be among `valid`.
    pub(crate) fn read(text: &str, valid: &[&str]) -> Result<Fields, String> {
        if text.len() > MAX_POSITION {
            return Err(format!("a position is at most {MAX_POSITION} bytes long"));
        }
        let mut fields = Fields { named: Vec::new(), bare: Vec::new() };
        for word in tidy(text).split_whitespace() {
            match word.split_once('=') {
                None => fields.bare.push(word.to_owned()),
                Some((name, _)) if !valid.contains(&name) => return Err(unknown("field", name, valid)),
                Some((name, _)) if fields.get(name).is_some() => return Err(format!("`{name}` is given twice")),
                Some((name, value)) => fields.named.push((name.to_owned(), value.to_owned())),
            }
        }
        Ok(fields)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.named.iter().find(|(field, _)| field == name).map(|(_, value)| value.as_str())
    }

    /// A field's value through `read`, whose error is put down to that field.
    pub(crate) fn parse<T>(
        &self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        self.get(name).map(read).transpose().map_err(|reason| format!("in `{name}`: {reason}"))
    }

    /// A field that counts up to `most`, and is 0 when left out.
    pub(crate) fn count(&self, name: &str, most: u8) -> Result<u8, String> {
        let read = |value: &str| {
            number(value).filter(|&n| n <= most).ok_or_else(|| format!("{} is not from 0 to {most}", quote(value)))
        };
        Ok(self.parse(name, read)?.unwrap_or(0))
    }

    /// Refuses any field for which `allowed` is false, as having no place `there`.
    pub(crate) fn only(&self, allowed: impl Fn(&str) -> bool, there: &str) -> Result<(), String> {
        match self.named.iter().find(|(name, _)| !allowed(name)) {
            Some((name, _)) => Err(format!("`{name}` has no place {there}")),
            None => Ok(()),
        }
    }

    /// Writes fields as the notation does.
    pub(crate) fn write(fields: &[(String, String)]) -> String {
        fields.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
    }
}
