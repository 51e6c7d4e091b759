//! Options in words.

use super::restriction::restriction_in_words;
use crate::game::About;
use crate::language::{Language, say};
use crate::options::{FORBID, POSITION, SETUP};

/// What stands before the name of one of a game's layouts, and of one of its presets.
pub(super) const LAYOUT: &str = "layout";
pub(super) const PRESET: &str = "preset";

/// A `KEY=VALUE` in words: ours, or else the game's own description of the option.
pub(crate) fn rule_in_words(language: Language, game: &str, about: Option<&About>, rule: &str) -> String {
    let (option, value) = rule.split_once('=').unwrap_or((rule, ""));
    let id = format!("{game}-option-{option}");
    let shown = || match value.parse::<u8>() {
        Ok(number) => number.into(),
        Err(_) => language.list(value.split('+').map(|word| language.seat(word))).into(),
    };
    let ours = match option {
        POSITION => Some(say!(language, "option-position")),
        SETUP => Some(say!(language, "option-setup")),
        FORBID => Some(restriction_in_words(language, game, value)),
        LAYOUT => language.find(&format!("{game}-layout.{value}"), Vec::new()),
        PRESET => language.find(&format!("preset.{value}"), Vec::new()),
        _ => {
            language.find(&format!("{id}.{value}"), Vec::new()).or_else(|| language.find(&id, vec![("value", shown())]))
        }
    };
    ours.unwrap_or_else(|| format!("{}: {value}", subject(about, option)))
}

/// What an option is about: the first sentence of its description, or its name if that speaks of its values.
fn subject(about: Option<&About>, option: &str) -> String {
    let spec = about.and_then(|about| about.schema.options().iter().find(|spec| spec.name == option));
    let text = spec.map_or(String::new(), |spec| spec.about.split_whitespace().collect::<Vec<_>>().join(" "));
    match text.split(". ").next().filter(|sentence| !sentence.is_empty() && !sentence.contains('`')) {
        Some(sentence) => sentence.trim_end_matches('.').to_owned(),
        None => option.replace('-', " "),
    }
}
