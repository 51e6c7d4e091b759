//! Options in words.

use super::restriction::restriction_in_words;
use crate::game::About;
use crate::language::{Language, say};
use crate::options::{FORBID, POSITION, SETUP};

/// A `KEY=VALUE` in words: ours, or else the game's own description of the option.
pub(crate) fn rule_in_words(language: Language, game: &str, about: Option<&About>, rule: &str) -> String {
    let (option, value) = rule.split_once('=').unwrap_or((rule, ""));
    let id = format!("{game}-option-{option}");
    let shown = || match value.parse::<u8>() {
        Ok(number) => number.into(),
        Err(_) => language.list(value.split('+').map(|word| language.seat(word))).into(),
    };
    let own = || {
        let about = about?.schema.options().iter().find(|spec| spec.name == option)?.about;
        Some(format!("{rule}: {}", about.split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('.')))
    };
    match option {
        POSITION => say!(language, "option-position"),
        SETUP => say!(language, "option-setup"),
        FORBID => restriction_in_words(language, game, value),
        _ => language
            .find(&format!("{id}.{value}"), Vec::new())
            .or_else(|| language.find(&id, vec![("value", shown())]))
            .or_else(own)
            .unwrap_or_else(|| rule.to_owned()),
    }
}
