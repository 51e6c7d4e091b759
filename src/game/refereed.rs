//! A game with two engines.

use std::fmt::Debug;

use super::{Configurable, Game, Notation, Probe};

/// A game that has a reference engine. The implementing type is the fast one, which is held to it.
pub trait Refereed: Configurable + Notation<State: Copy + Eq + Debug> {
    /// The engine that reads like the rulebook.
    type Reference: Probe<Action = Self::Action> + Send + 'static;

    /// That engine, under this one's options.
    fn reference(&self) -> Self::Reference;

    /// A position as this engine holds it.
    fn pack(&self, position: &Position<Self>) -> Self::State;

    /// A state as the reference engine holds it.
    fn unpack(&self, state: &Self::State) -> Position<Self>;

    /// What the clause `clock` plays when the deciding player's time runs out, if the rules have one.
    fn timeout(&self, _state: &Self::State) -> Option<Self::Action> {
        None
    }
}

/// A game's position as its reference engine holds it.
pub(crate) type Position<G> = <<G as Refereed>::Reference as Game>::State;
