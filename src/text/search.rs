//! Finding where words stand in a text that was folded and tightened before they were read from it.

use std::ops::Range;

use super::plain::fold;

/// The most characters that are searched.
const MAX_SEARCHED: usize = 1 << 16;

/// The place of the last of these words that is found, each being sought after the one before.
///
/// `pieces` are the parts of `text` to search. Letter case, accents and spaces make no difference.
pub(super) fn locate(text: &str, pieces: impl Iterator<Item = Range<usize>>, words: &[&str]) -> Option<Range<usize>> {
    let characters =
        pieces.flat_map(|piece| text[piece.clone()].char_indices().map(move |(at, c)| (piece.start + at, c)));
    let mut squeezed = String::new();
    // For each byte of the squeezed text, the character that it came from.
    let mut origins = Vec::new();
    for (at, c) in characters.take(MAX_SEARCHED) {
        squeezed += &fold(c.encode_utf8(&mut [0; 4]));
        origins.resize(squeezed.len(), at..at + c.len_utf8());
    }
    let in_word = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let mut from = 0;
    let find = |word: &&str| {
        let word = fold(word).replace(char::is_whitespace, "");
        let starts = squeezed[from..].char_indices().map(|(at, _)| from + at);
        let starts = starts.filter(|&start| !word.is_empty() && squeezed[start..].starts_with(&word));
        let mut places = starts.map(|start| (start, origins[start].start..origins[start + word.len() - 1].end));
        let (start, place) = places
            .find(|(_, place)| !text[..place.start].ends_with(in_word) && !text[place.end..].starts_with(in_word))?;
        from = start + word.len();
        Some(place)
    };
    words.iter().map_while(find).last()
}
