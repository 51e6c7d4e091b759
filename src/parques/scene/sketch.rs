//! The board at a terminal: the cross for four arms, and for more the same arms laid one above another.

use super::layout::{Cell, LANE, Layout};
use crate::game::scene::{Ink, Sketch};
use crate::parques::action::Place;
use crate::parques::board::{Board, HOME_ROW};
use crate::parques::picture::{LETTERS, letters};
use crate::parques::position::{Position, Turn};
use crate::text::counted;

/// The characters in a cell. The cross, 19 cells wide, then fits in 80 columns.
const WIDTH: usize = 4;
/// The row and the column, in cells, of the cross's centre.
const MIDDLE: isize = LANE as isize + 1;

/// Each arm's colour, for its tokens.
const STRONG: [Ink; 8] = [
    Ink::On(231, 160),
    Ink::On(231, 28),
    Ink::On(16, 220),
    Ink::On(231, 26),
    Ink::On(231, 91),
    Ink::On(16, 208),
    Ink::On(16, 44),
    Ink::On(16, 205),
];
/// The same colours made pale, for safe squares and home rows.
const PALE: [u8; 8] = [224, 194, 230, 153, 183, 223, 195, 225];

pub(super) fn sketch(position: &Position, board: &Board) -> Sketch {
    let mut sketch = Sketch::default();
    let layout = Layout::of(board);
    let track = (1..=board.track()).map(|square| (0, Place::Track(square)));
    let rows = (0..layout.arms).flat_map(|arm| (1..=HOME_ROW).map(move |square| (arm, Place::Row(square))));
    for (arm, place) in track.chain(rows) {
        let Some(cell) = layout.cell(arm, place) else { continue };
        let (row, column) = spot(&layout, cell);
        let pale = Ink::On(238, PALE[usize::from(layout.quarter(arm, place))]);
        let (label, ground) = match place {
            Place::Track(square) if !board.is_safe(square) => (place.to_string(), Ink::On(242, 255)),
            Place::Track(100..) => (format!("{place}]"), pale),
            Place::Track(_) => (format!("[{place}]"), pale),
            _ => (place.to_string(), pale),
        };
        let visitors = board.seats().filter(|&seat| matches!(place, Place::Track(_)) || board.arm(seat) == arm);
        let mut signs: Vec<(char, Ink)> = visitors.flat_map(|seat| signs(position, board, seat, place)).collect();
        let Some(&(_, first)) = signs.first() else {
            sketch.write(row, column, &format!("{label:^WIDTH$}"), ground);
            continue;
        };
        if signs.len() > WIDTH {
            signs.splice(WIDTH - 1.., [('+', ground)]);
        }
        sketch.write(row, column, &" ".repeat(WIDTH), first);
        for (column, (sign, ink)) in (column + (WIDTH - signs.len()) / 2..).zip(signs) {
            sketch.write(row, column, &sign.to_string(), ink);
        }
    }
    if layout.arms == 4 {
        sketch.write(MIDDLE as usize, MIDDLE as usize * WIDTH, "home", Ink::Plain);
    }
    board.seats().for_each(|seat| list_tokens(&mut sketch, position, board, seat));
    if let Some(task) = position.turn().and_then(|turn| task(&turn, board)) {
        sketch.write(sketch.height() + 1, 0, &task, Ink::Plain);
    }
    sketch
}

/// The decision at hand, if there is one.
fn task(turn: &Turn, board: &Board) -> Option<String> {
    let colour = board.colour(turn.seat);
    if let Some(asked) = turn.ask {
        return Some(format!("{} may huff a token of {colour}'s that is marked *", board.colour(asked)));
    }
    let doubles =
        if turn.doubles > 0 { format!(", after {}", counted(turn.doubles.into(), "double")) } else { String::new() };
    turn.roll.map(|roll| format!("{colour} to play {roll}{doubles}"))
}

/// The row and the column at which a cell is written.
fn spot(layout: &Layout, Cell { arm, lane, row }: Cell) -> (usize, usize) {
    let across = isize::from(lane);
    let out = isize::from(row) + 2;
    let (down, right) = match (layout.arms, arm) {
        (4, 0) => (MIDDLE + out, MIDDLE + across),
        (4, 1) => (MIDDLE - across, MIDDLE + out),
        (4, 2) => (MIDDLE - out, MIDDLE - across),
        (4, _) => (MIDDLE + across, MIDDLE - out),
        (arms, _) => (4 * isize::from(arms - 1 - arm) + 1 - across, out - 2),
    };
    (down as usize, right as usize * WIDTH)
}

/// The letters of a seat's tokens in a place, each in its colour.
fn signs(position: &Position, board: &Board, seat: usize, place: Place) -> Vec<(char, Ink)> {
    let ink = STRONG[usize::from(board.arm(seat))];
    letters(position, board, seat, place).chars().map(|sign| (sign, ink)).collect()
}

/// A seat's corner: its jail, its home, and the squares whose numbers its tokens hide.
fn list_tokens(sketch: &mut Sketch, position: &Position, board: &Board, seat: usize) {
    let arm = usize::from(board.arm(seat));
    let (row, column) = match usize::from(board.rules.arms) {
        4 => [(13, 48), (3, 48), (3, 3), (13, 3)][arm],
        arms => (4 * (arms - 1 - arm), 35),
    };
    let in_play = position.tokens(seat).iter().filter(|token| token.place.in_play());
    let squares: Vec<String> = in_play.map(ToString::to_string).collect();
    let squares = if squares.is_empty() { "-".to_owned() } else { squares.join(" ") };
    let [jailed, home] = [Place::Jail, Place::Home].map(|place| position.count(seat, place));
    sketch.write(row, column, &format!(" {} {} ", LETTERS[arm], board.colour(seat)), STRONG[arm]);
    sketch.write(row + 1, column, &format!(" jail {jailed}   home {home}"), Ink::Plain);
    sketch.write(row + 2, column, &format!(" in play {squares}"), Ink::Plain);
}
