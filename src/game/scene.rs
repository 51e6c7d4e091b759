//! What a game looks like: as figures on a drawn board, as coloured text, and in words.

use std::fmt::{self, Write};

use super::{Game, Next};
use crate::text::counted;

/// A game that can be shown to people. It says only what the engine's states hold, and decides nothing.
pub(crate) trait Scenic {
    /// What stays the same all through a game.
    fn stage(&self) -> Stage;

    /// A state, with signs of the action that led to it and the state before that.
    fn scene(&self, state: &Self::State, latest: Option<(&Self::State, Self::Action)>) -> Scene
    where
        Self: Game;

    /// What a legal action does, as a phrase to follow the name of who plays it: `leaps from b2 to d4`.
    fn tell(&self, state: &Self::State, action: Self::Action) -> String
    where
        Self: Game;

    /// A state as a terminal shows it.
    fn sketch(&self, state: &Self::State) -> Sketch
    where
        Self: Game;
}

/// How a game stands that has come to `state` in so many turns: `red wins after 212 turns`.
pub(crate) fn result<G: Game>(game: &G, state: &G::State, turns: u32) -> String {
    let standing = match game.next(state) {
        Next::Over(outcome) => {
            outcome.winner().map_or(outcome.ending().name().to_owned(), |seat| format!("{} wins", game.seat_name(seat)))
        }
        _ => "unfinished".to_owned(),
    };
    format!("{standing} after {}", counted(turns.into(), "turn"))
}

/// A board without its figures.
pub(crate) struct Stage {
    /// How far the drawing reaches from its centre, which is the origin.
    pub(crate) reach: Point,
    /// SVG elements: the board, and the shapes that figures name. A seat's name is the id of its playing piece.
    pub(crate) svg: String,
    /// The signs on the board, each a look and its meaning.
    pub(crate) legend: &'static [(&'static str, &'static str)],
}

/// What stands on the stage at one moment.
#[derive(Default)]
pub(crate) struct Scene {
    /// The things that move, bottom first. Every scene of a game has as many of each kind.
    pub(crate) figures: Vec<(Kind, Figure)>,
    /// The things that come and go, such as dice.
    pub(crate) props: Vec<Figure>,
    /// The ways that the latest action took.
    pub(crate) trails: Vec<Vec<Point>>,
    /// Whether the latest action is one that a reader would skip ahead to.
    pub(crate) notable: bool,
    /// How each seat stands, in a few words.
    pub(crate) standings: Vec<String>,
    /// The seat whose turn it is.
    pub(crate) turn: Option<usize>,
}

/// Figures of one kind are interchangeable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Tile,
    PieceOf(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Figure {
    /// The ids of the stage's shapes that draw it, bottom first, between spaces.
    pub(crate) look: String,
    pub(crate) at: Point,
    /// In hundredths of the shapes' own size.
    pub(crate) size: u8,
}

impl Figure {
    pub(crate) fn new(look: impl Into<String>, at: Point) -> Figure {
        Figure { look: look.into(), at, size: 100 }
    }
}

/// A point of the stage: so far right of its centre, and so far below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point(pub(crate) i32, pub(crate) i32);

impl Point {
    pub(crate) fn shifted(self, right: i32, down: i32) -> Point {
        Point(self.0 + right, self.1 + down)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// The colours of some text, as numbers of the 256-colour palette.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    /// The terminal's own.
    Plain,
    /// Letters of the first colour on a ground of the second.
    On(u8, u8),
}

/// A grid of coloured characters, which must make sense without the colours.
#[derive(Default)]
pub(crate) struct Sketch {
    rows: Vec<Vec<(char, Ink)>>,
}

impl Sketch {
    /// Writes over whatever is there. The grid grows as needed.
    pub(crate) fn write(&mut self, row: usize, column: usize, text: &str, ink: Ink) {
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        let row = &mut self.rows[row];
        row.resize(row.len().max(column + text.chars().count()), (' ', Ink::Plain));
        for (cell, letter) in row[column..].iter_mut().zip(text.chars()) {
            *cell = (letter, ink);
        }
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    /// The lines of the grid, with escape codes if `coloured`.
    pub(crate) fn text(&self, coloured: bool) -> String {
        let mut text = String::new();
        for row in &self.rows {
            let mut line = String::new();
            for run in row.chunk_by(|one, next| one.1 == next.1) {
                let letters: String = run.iter().map(|&(letter, _)| letter).collect();
                let _ = match run[0].1 {
                    Ink::On(pen, ground) if coloured => write!(line, "\x1b[38;5;{pen};48;5;{ground}m{letters}\x1b[0m"),
                    _ => write!(line, "{letters}"),
                };
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }
}
