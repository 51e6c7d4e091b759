//! The list of clauses that an engine is known to break.

use crate::game::About;
use crate::text::{Source, SourceError, fold, unknown};
use crate::verify::scenario::citable_clauses;

/// Reads a clause from each line. A line `format 1` may come first.
pub(crate) fn read_known(source: &Source, about: &About) -> Result<Vec<&'static str>, SourceError> {
    let clauses = citable_clauses(about);
    let mut known = Vec::new();
    for (index, (line, text)) in source.lines().enumerate() {
        let name = fold(text).split_whitespace().collect::<Vec<_>>().join("-").replace('_', "-");
        match (
            name.strip_prefix("format-").filter(|_| index == 0),
            clauses.iter().copied().find(|&clause| clause == name),
        ) {
            (Some("1"), _) => {}
            (Some(_), _) => return Err(source.error(line, "this fairboard reads format 1")),
            (None, Some(clause)) if known.contains(&clause) => {}
            (None, Some(clause)) => known.push(clause),
            (None, None) => return Err(source.error(line, unknown("clause", text, &clauses))),
        }
    }
    Ok(known)
}
