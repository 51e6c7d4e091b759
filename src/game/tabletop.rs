//! What people need to play a game by hand: its rule sheet, and how each action is made on the drawn board.

use super::Game;
use super::scene::Point;
use super::sheet::Sheet;
use crate::language::Language;

/// A game that can be taught by a sheet, and played by pointing at its stage. Like a scene, it decides nothing.
pub trait Tabletop: Game {
    /// The rules under its options. A setup, a start and restrictions are added to it.
    fn sheet(&self, language: Language) -> Sheet;

    /// What players who start from a state must be told, besides its picture and whose turn it is, in sentences.
    fn remarks(&self, _state: &Self::State, _language: Language) -> Vec<String> {
        Vec::new()
    }

    /// Everywhere that can be pointed at.
    fn spots(&self, language: Language) -> Vec<Spot>;

    /// The ways to make a legal action, each as some carries in turn. One that moves nothing, such as a pass, has none.
    fn gestures(&self, state: &Self::State, action: Self::Action) -> Vec<Vec<Carry>>;

    /// The action that someone who makes these carries, from and to, has in mind, for the referee to refuse.
    fn attempt(&self, state: &Self::State, carries: &[(Point, Point)]) -> Option<Self::Action>;
}

/// A place on the stage, which is known by its centre.
pub struct Spot {
    /// Its centre.
    pub at: Point,
    /// What its button says.
    pub name: String,
    /// Its corners.
    pub outline: Vec<Point>,
}

/// Taking something from one spot to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carry {
    /// The centre of the spot where it is picked up.
    pub from: Point,
    /// That of the one where it is put down.
    pub to: Point,
    /// Whose piece it is, or `None` for a part of the board.
    pub owner: Option<usize>,
}

/// [`Tabletop`] as plain functions, for code that takes any game.
pub(crate) struct TabletopParts<G: Game> {
    pub(crate) sheet: fn(&G, Language) -> Sheet,
    pub(crate) remarks: fn(&G, &G::State, Language) -> Vec<String>,
    pub(crate) spots: fn(&G, Language) -> Vec<Spot>,
    pub(crate) gestures: Gestures<G>,
    pub(crate) attempt: Attempt<G>,
}

type Gestures<G> = fn(&G, &<G as Game>::State, <G as Game>::Action) -> Vec<Vec<Carry>>;
type Attempt<G> = fn(&G, &<G as Game>::State, &[(Point, Point)]) -> Option<<G as Game>::Action>;

impl<G: Tabletop> TabletopParts<G> {
    pub(crate) fn new() -> Self {
        TabletopParts {
            sheet: G::sheet,
            remarks: G::remarks,
            spots: G::spots,
            gestures: G::gestures,
            attempt: G::attempt,
        }
    }
}
