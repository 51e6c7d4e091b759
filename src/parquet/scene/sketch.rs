//! The diamond at a terminal.

use crate::game::scene::{Ink, Sketch};
use crate::parquet::action::Square;
use crate::parquet::position::{Cell, Colour, Half, Phase, Position};
use crate::parquet::rules::Rules;

const WOOD: [Ink; 2] = [Ink::On(52, 223), Ink::On(52, 180)];
const VOID: Ink = Ink::On(244, 234);
const PIECES: [Ink; 2] = [Ink::On(231, 26), Ink::On(16, 220)];

/// Every square has its name on it, since a diamond's files and ranks are hard to follow from the edge.
pub(super) fn sketch(position: &Position, rules: &Rules) -> Sketch {
    let mut sketch = Sketch::default();
    let last = usize::from(rules.size) - 1;
    let spot = |square: Square| {
        let file = square.file() as usize;
        let rank = square.rank() as usize;
        (2 * last - file - rank, 1 + 4 * (last + file - rank))
    };
    let initial = |colour: Colour| colour.name()[..1].to_uppercase();
    for square in Square::all(rules.size) {
        let (text, ink) = match position.at(square) {
            Cell::Tile => (format!("  {square}  "), WOOD[square.rank() as usize % 2]),
            Cell::Void => (format!("::{square}::"), VOID),
            Cell::Piece(colour) => (format!("[{} {square}]", initial(colour)), PIECES[colour as usize]),
        };
        let (row, column) = spot(square);
        sketch.write(row, column, &text, ink);
    }
    for colour in Colour::BOTH {
        let goal = colour.goal(rules);
        let stack = position.stack(colour);
        let (row, column) = spot(goal);
        let mut note = format!("{}'s goal: {stack} of {}", colour.name(), position.target(colour, rules));
        if stack > 0 {
            sketch.write(row, column, &format!("[{} x{stack}]", initial(colour)), PIECES[colour as usize]);
            if let Cell::Piece(beneath) = position.at(goal) {
                note += &format!(", on a {} piece", beneath.name());
            }
        }
        sketch.write(row, column + 12, &note, Ink::Plain);
    }
    if let Phase::Playing(turn) = position.phase {
        let task = match turn.done {
            Some(Half::Piece) => "slide a tile",
            Some(Half::Tile) => "move a piece",
            None => "play",
        };
        sketch.write(sketch.height() + 1, 0, &format!("{} to {task}", turn.colour.name()), Ink::Plain);
    }
    sketch
}
