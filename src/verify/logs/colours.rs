//! The colours of the players, in English and in Spanish.

use crate::text::fold;

/// The English for a folded word, if it is a colour in either language.
pub(super) fn english(word: &str) -> Option<&'static str> {
    Some(match word {
        "red" | "rojo" | "roja" => "red",
        "green" | "verde" => "green",
        "yellow" | "amarillo" | "amarilla" => "yellow",
        "blue" | "azul" => "blue",
        "purple" | "morado" | "morada" | "purpura" | "violeta" => "purple",
        "orange" | "naranja" | "anaranjado" | "anaranjada" => "orange",
        "cyan" | "cian" | "celeste" => "cyan",
        "pink" | "rosado" | "rosada" | "rosa" => "pink",
        _ => return None,
    })
}

/// Whether a folded word for a colour is a common first name too.
pub(super) fn is_first_name(word: &str) -> bool {
    matches!(word, "rosa" | "celeste" | "violeta")
}

/// Folded text with each colour in English.
pub(super) fn translate(text: &str) -> String {
    let is_gap = |c: char| !c.is_alphabetic();
    let mut translated = String::new();
    for piece in fold(text).split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        translated.extend([english(word).unwrap_or(word), &piece[word.len()..]]);
    }
    translated
}
