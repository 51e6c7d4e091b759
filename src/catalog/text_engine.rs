//! A game's engines as they answer questions put in its notation.

use crate::game::{Notation, NotationError};
use crate::verify::perft::perft;
use crate::verify::protocol::Answer;

/// One of a game's two engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum EngineKind {
    /// Follows the rulebook clause by clause
    Reference,
    /// The engine that simulations use
    Fast,
}

/// One engine under one choice of options, which deals in text. No position stands for the setup.
pub(crate) trait TextEngine {
    fn answer(&self, position: Option<&str>) -> Result<Answer, NotationError>;

    /// The board, and then the position in its canonical form.
    fn picture(&self, position: Option<&str>) -> Result<String, NotationError>;

    /// Tells `counted` of each legal action, with the number of sequences of `depth` more actions that can follow it.
    fn divide(
        &self,
        position: Option<&str>,
        depth: u32,
        counted: &mut dyn FnMut(String, u64),
    ) -> Result<(), NotationError>;
}

/// A position that a user gave, or else the setup with seat 0 to act.
pub(super) fn state_of<G: Notation>(game: &G, position: Option<&str>) -> Result<G::State, NotationError> {
    position.map_or_else(|| Ok(game.start(0)), |text| game.read_position(text))
}

impl<G: Notation> TextEngine for G {
    fn answer(&self, position: Option<&str>) -> Result<Answer, NotationError> {
        Ok(Answer::of(self, &state_of(self, position)?))
    }

    fn picture(&self, position: Option<&str>) -> Result<String, NotationError> {
        let state = state_of(self, position)?;
        Ok(format!("{}\n{}\n", Notation::picture(self, &state), self.write_position(&state)))
    }

    fn divide(
        &self,
        position: Option<&str>,
        depth: u32,
        counted: &mut dyn FnMut(String, u64),
    ) -> Result<(), NotationError> {
        let state = state_of(self, position)?;
        for action in self.legal(&state) {
            let mut after = state.clone();
            self.apply(&mut after, action);
            counted(self.write_action(action), perft(self, &after, depth));
        }
        Ok(())
    }
}
