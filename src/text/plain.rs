//! Words and numbers, read as people write them and written so that they stay text.

use std::borrow::Cow;

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Returns the formatted reason as an error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err(format!($($reason)+).into());
        }
    };
}
pub(crate) use require;

/// A JSON value as a person would type it: a string without quotes, and `2` for the `2.0` that pandas writes.
pub(crate) fn typed(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => Cow::Borrowed(text),
        Value::Number(number) => Cow::Owned(number.to_string().trim_end_matches(".0").to_owned()),
        Value::Array(items) => Cow::Owned(format!("[{}]", items.iter().map(typed).collect::<Vec<_>>().join(","))),
        other => Cow::Owned(other.to_string()),
    }
}

/// Text in lower case, without accents or outer spaces, and with the spaces and dashes of word processors made plain.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.trim().to_ascii_lowercase();
    }
    let plain = text.nfkd().filter(|&c| !is_combining_mark(c) && !matches!(c, '\u{feff}' | '\u{200b}'));
    let plain = plain.map(|c| if matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}') { '-' } else { c });
    plain.flat_map(char::to_lowercase).collect::<String>().trim().to_owned()
}

/// Folded text without spaces on either side of the given punctuation, and with single spaces elsewhere.
pub(crate) fn tighten(text: &str, punctuation: &[char]) -> String {
    let mut tight = String::with_capacity(text.len());
    for word in fold(text).split_whitespace() {
        if !(tight.is_empty() || tight.ends_with(punctuation) || word.starts_with(punctuation)) {
            tight.push(' ');
        }
        tight.push_str(word);
    }
    tight
}

/// A user's text in backquotes, cut short and without control characters, fit for an error message.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

/// The message for a word that is not among the valid ones: it suggests the nearest and lists them all.
pub(crate) fn unknown<S: AsRef<str>>(what: &str, word: &str, valid: impl IntoIterator<Item = S>) -> String {
    let valid: Vec<String> = valid.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if valid.is_empty() {
        return format!("unknown {what} {}: there are none", quote(word));
    }
    let typed: String = fold(word).chars().take(40).collect();
    let likeness = |name: &&String| strsim::jaro_winkler(&typed, name);
    let nearest = valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest.filter(|name| likeness(name) > 0.5).map(|name| format!(" Did you mean `{name}`?"));
    format!("unknown {what} {}.{} Valid: {}", quote(word), hint.unwrap_or_default(), valid.join(", "))
}

/// A number in plain digits, if it is one and fits.
pub(crate) fn number<N: std::str::FromStr>(text: &str) -> Option<N> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// What R, pandas and spreadsheets write for a value that is missing: the list that pandas reads as such by default.
const MISSING: [&str; 18] = [
    "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND", "1.#QNAN", "<NA>", "N/A", "NA", "NULL",
    "NaN", "None", "n/a", "nan", "null",
];

/// Whether a cell is blank, or has one of the words that stand for a blank.
pub(crate) fn is_missing(cell: &str) -> bool {
    cell.is_empty() || MISSING.contains(&cell)
}

/// Text that a spreadsheet will show rather than evaluate, and that R and pandas will not take for a blank.
pub(crate) fn inert_cell(text: &str) -> String {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    format!("{}{text}", if formula || MISSING.contains(&text) { "'" } else { "" })
}

/// Text with U+FFFD for each character that XML or HTML forbids: noncharacters, and controls but tabs and line ends.
pub(crate) fn fit_for_markup(text: &str) -> String {
    let is_control = |c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r');
    let is_noncharacter = |c: char| matches!(c, '\u{fdd0}'..='\u{fdef}') || u32::from(c) & 0xfffe == 0xfffe;
    text.replace(|c| is_control(c) || is_noncharacter(c), "\u{fffd}")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Text as one word of a POSIX shell command.
pub(crate) fn shell_word(text: &str) -> String {
    shell_escape::unix::escape(text.into()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_drops_case_accents_and_typography() {
        for text in [" PARQUÉS ", "Parque\u{301}s", "\u{feff}parques\u{a0}"] {
            assert_eq!(fold(text), "parques");
        }
        assert_eq!(fold("5–2"), "5-2");
    }

    #[test]
    fn tightening_keeps_the_spaces_between_fields() {
        assert_eq!(tighten(" Red = 1 , 2   turn =red", &['=', ',']), "red=1,2 turn=red");
    }

    #[test]
    fn an_unknown_word_gets_the_nearest_and_the_list() {
        assert_eq!(
            unknown("option", "leap", ["size", "leaps"]),
            "unknown option `leap`. Did you mean `leaps`? Valid: size, leaps"
        );
    }

    #[test]
    fn users_text_stays_text() {
        assert_eq!(inert_cell("=1+1"), "'=1+1");
        assert_eq!(inert_cell("size=4"), "size=4");
        assert_eq!(shell_word("it's $HOME"), r"'it'\''s $HOME'");
        assert_eq!(quote("a\u{1b}[0m"), "`a\u{fffd}[0m`");
    }

    #[test]
    fn markup_gets_only_the_characters_that_xml_allows() {
        // The production `Char` of XML 1.0.
        let is_allowed = |c: char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
        let every: String = ('\0'..=char::MAX).collect();
        assert!(fit_for_markup(&every).chars().all(is_allowed));
        assert_eq!(fit_for_markup("Parqués\t🎲\n\u{1fffe}\u{fdd0}\u{85}"), "Parqués\t🎲\n\u{fffd}\u{fffd}\u{fffd}");
    }
}
