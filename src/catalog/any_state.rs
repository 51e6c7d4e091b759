//! A state whose game's type is erased.

use std::sync::Arc;

use super::error::CatalogError;
use crate::game::Next;

/// A state of any game that has an encoding. It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct AnyState(pub(super) Arc<dyn Situation>);

/// A legal decision, or a result of chance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LegalAction {
    /// As the notation writes it.
    pub word: String,
    /// A decision's index in the space of actions.
    pub index: Option<usize>,
    /// How likely a result of chance is.
    pub probability: Option<f64>,
}

pub(super) trait Situation: Send + Sync {
    fn next(&self) -> Next;
    fn began_in(&self, seat: usize) -> Option<usize>;
    fn legal(&self) -> Vec<LegalAction>;
    fn play(&self, action: &str) -> Result<(AnyState, bool), CatalogError>;
    fn position(&self) -> String;
    fn picture(&self) -> String;
    fn svg(&self) -> String;
    fn observation(&self, seat: usize) -> Option<Vec<u8>>;
    fn rewards(&self) -> Vec<f32>;
}

impl AnyState {
    /// Who acts now.
    pub fn next(&self) -> Next {
        self.0.next()
    }

    /// The seat in which the player who now holds `seat` began, if there is such a seat.
    pub fn began_in(&self, seat: usize) -> Option<usize> {
        self.0.began_in(seat)
    }

    /// What can happen next.
    pub fn legal(&self) -> Vec<LegalAction> {
        self.0.legal()
    }

    /// The state after an action, and whether that ended a turn.
    ///
    /// # Errors
    /// If the text spells no action, or the action is [illegal](CatalogError::Illegal).
    pub fn play(&self, action: &str) -> Result<(AnyState, bool), CatalogError> {
        self.0.play(action)
    }

    /// The position in the game's notation.
    pub fn position(&self) -> String {
        self.0.position()
    }

    /// The board in lines of plain text.
    pub fn picture(&self) -> String {
        self.0.picture()
    }

    /// The board as an SVG document.
    pub fn svg(&self) -> String {
        self.0.svg()
    }

    /// What a seat sees, if there is such a seat.
    pub fn observation(&self, seat: usize) -> Option<Vec<u8>> {
        self.0.observation(seat)
    }

    /// What the game is worth to each player, by the seat in which they began, from −1 to 1. It is 0 until the end.
    pub fn rewards(&self) -> Vec<f32> {
        self.0.rewards()
    }
}
