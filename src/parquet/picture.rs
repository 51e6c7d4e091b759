//! A Parquet position drawn in text, the way that the rules page draws it.

use super::notation::written_fields;
use super::position::Position;
use super::rules::Rules;
use crate::text::Fields;

pub(super) fn picture(position: &Position, rules: &Rules) -> String {
    let size = usize::from(rules.size);
    let mut text = String::new();
    for (rank, cells) in position.cells.chunks(8).take(size).enumerate().rev() {
        let squares: String = cells[..size].iter().flat_map(|cell| [' ', cell.letter()]).collect();
        text += &format!("{} {squares}\n", rank + 1);
    }
    let files: String = ('a'..='h').take(size).flat_map(|file| [' ', file]).collect();
    format!("{text}  {files}\n{}\n", Fields::write(&written_fields(position)))
}
