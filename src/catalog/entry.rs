//! Registering a game with what it has.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use super::checks::ChecksOf;
use super::opened::{Capabilities, Umpire, Writing};
use super::openings::first_turns;
use super::solving::exact_chances;
use crate::agent::Roster;
use crate::game::scene::{Scenery, Scenic};
use crate::game::{Configurable, Evaluate, Inputs, Keyed, Notation, OwnEvaluation, Refereed, Solo};
use crate::verify::logs::Rulebook;

/// A game and its capabilities, for a [`Catalog`](super::Catalog). Each method registers one, in any order.
pub struct Entry<G: Configurable>(pub(super) Capabilities<G>);

impl<G: Configurable> Entry<G> {
    /// The game alone, which gets `rules`, `simulate`, `match` and `balance`, with the agents `random` and `mcts`.
    pub fn new() -> Self {
        let roster = Roster::new(Some(G::ABOUT));
        Entry(Capabilities {
            roster,
            writing: None,
            has_reference: false,
            scenery: None,
            solvable: None,
            learner: |opened| opened,
            exact: None,
            logs: None,
        })
    }

    /// Gives `moves`, `perft`, `analyse`, `check`, `replay`, `play`, `engine`, `conform`, `vectors` and `--log`. The game's one
    /// engine is the authority on its rules.
    pub fn notation(self) -> Self
    where
        G: Notation<State: Copy + Eq + Hash + Debug>,
    {
        if self.0.has_reference { self } else { self.checked_by::<Solo<G>>() }
    }

    /// Gives all that [`Entry::notation`] does with the reference engine as the authority, and `lockstep`.
    pub fn reference(mut self) -> Self
    where
        G: Refereed,
    {
        self.0.has_reference = true;
        self.checked_by::<G>()
    }

    fn checked_by<R: Refereed<State = G::State, Action = G::Action>>(mut self) -> Self
    where
        G: Notation<State: Copy + Eq>,
    {
        let checks = Box::new(ChecksOf::<R>(PhantomData));
        self.0.writing = Some(Writing { notated: |opened| opened, first_turns, checks, umpire: Umpire::by::<R>() });
        self.0.scenery.get_or_insert_with(Scenery::plain);
        self
    }

    /// Gives `play` a coloured board and its own words, and replay pages a drawn one.
    pub fn scenes(mut self) -> Self
    where
        G: Scenic,
    {
        self.0.scenery = Some(Scenery::drawn());
        self
    }

    /// Gives the agents `greedy`, `search`, `spoiler` and `autoplay`.
    pub fn evaluation(mut self) -> Self
    where
        G: Evaluate,
    {
        self.0.roster = self.0.roster.with_evaluation(OwnEvaluation);
        self
    }

    /// Gives `solve`, and the agent `perfect`.
    pub fn keys(mut self) -> Self
    where
        G: Keyed + Notation,
    {
        self.0.roster = self.0.roster.with_keys();
        self.0.solvable = Some(|opened| opened);
        self.0.exact = Some(exact_chances);
        self
    }

    /// Gives `train`, the agents `learned` and `master`, and studies that read leads and comebacks from a model.
    pub fn inputs(mut self) -> Self
    where
        G: Inputs,
    {
        self.0.roster = self.0.roster.with_inputs();
        self
    }

    /// Has `check` read the logs of servers.
    pub fn logs(mut self) -> Self
    where
        G: Refereed + Evaluate,
    {
        self.0.logs = Some(Rulebook::of::<G>());
        self
    }
}

impl<G: Configurable> Default for Entry<G> {
    fn default() -> Self {
        Entry::new()
    }
}
