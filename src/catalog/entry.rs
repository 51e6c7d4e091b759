//! Registering a game with what it has.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use super::bots::Program;
use super::checks::ChecksOf;
use super::opened::{Amendable, Capabilities, Encoding, Writing};
use super::openings::first_turns;
use super::solving::exact_chances;
use super::training_data;
use super::umpire::Umpire;
use crate::game::scene::{Renderer, Scenic};
use crate::game::{
    Amended, Configurable, Encoded, Evaluate, Inputs, Keyed, Notation, OwnEvaluation, Refereed, SingleEngine,
};
use crate::verify::logs::Rulebook;

/// A game and its capabilities, for a [`Catalog`](super::Catalog). Each method registers one, in any order.
pub struct Entry<G: Configurable> {
    plain: Capabilities<G>,
    /// The same for the game from a position or under restrictions.
    amended: Capabilities<Amended<G>>,
    /// It takes a notation to read amendments.
    amend: Option<Erase<G>>,
}

/// Erases an amended game's type.
type Erase<G> = fn(Capabilities<Amended<G>>) -> Amendable;

impl<G: Configurable> Entry<G> {
    /// The game alone, which gets `rules`, `simulate`, `match`, `tournament` and `balance`, with the agents `random`
    /// and `mcts`.
    pub fn new() -> Self {
        Entry { plain: Capabilities::new(G::ABOUT), amended: Capabilities::new(G::ABOUT), amend: None }
    }

    /// Gives `moves`, `perft`, `analyse`, `check`, `replay`, `play`, `engine`, `conform`, `vectors`, `--log`,
    /// `--bot`, `--position` and `--forbid`. The game's one engine is the authority on its rules.
    pub fn notation(self) -> Self
    where
        G: Notation<State: Copy + Eq + Hash + Debug>,
    {
        if self.plain.has_reference { self } else { self.checked_by::<SingleEngine<G>>() }
    }

    /// Gives all that [`Entry::notation`] does with the reference engine as the authority, and `lockstep`.
    pub fn reference(mut self) -> Self
    where
        G: Refereed,
    {
        self.plain.has_reference = true;
        self.amended.has_reference = true;
        self.checked_by::<G>()
    }

    fn checked_by<R: Refereed<State = G::State, Action = G::Action>>(mut self) -> Self
    where
        G: Notation<State: Copy + Eq>,
    {
        self.plain.check_by::<R>();
        self.amended.check_by::<Amended<R>>();
        self.amend = Some(|amended| Amendable {
            listed: Arc::new(amended),
            check: Amended::<G>::check,
            check_effect: Amended::<G>::check_effect,
        });
        self
    }

    /// Gives `play` a coloured board and its own words, and replay pages a drawn one.
    pub fn scenes(mut self) -> Self
    where
        G: Scenic,
    {
        self.plain.renderer = Some(Renderer::drawn());
        self.amended.renderer = Some(Renderer::drawn());
        self
    }

    /// Gives the agents `greedy`, `search`, `spoiler` and `autoplay`.
    pub fn evaluation(mut self) -> Self
    where
        G: Evaluate,
    {
        self.plain.roster = self.plain.roster.with_evaluation(OwnEvaluation);
        self.amended.roster = self.amended.roster.with_evaluation(OwnEvaluation);
        self
    }

    /// Gives `solve`, and the agent `perfect`.
    pub fn keys(self) -> Self
    where
        G: Keyed + Notation,
    {
        Entry { plain: self.plain.with_keys(), amended: self.amended.with_keys(), ..self }
    }

    /// Gives `train`, the agents `learned` and `master`, and studies that read leads and comebacks from a model.
    pub fn inputs(mut self) -> Self
    where
        G: Inputs,
    {
        self.plain.roster = self.plain.roster.with_inputs(G::ABOUT, G::settings);
        self.amended.roster = self.amended.roster.with_inputs(G::ABOUT, |game| game.settings.clone());
        self
    }

    /// Gives `simulate --data`, [`AnyState`](super::AnyState) and [`Environments`](super::Environments).
    pub fn encoding(mut self) -> Self
    where
        G: Encoded + Notation<State: Copy + Eq>,
    {
        self.plain.encoding = Some(Encoding { encoder: |opened| opened, scribe: training_data::scribe });
        self.amended.encoding = Some(Encoding { encoder: |opened| opened, scribe: training_data::scribe });
        self
    }

    /// Has `check` read the logs of servers.
    pub fn logs(mut self) -> Self
    where
        G: Refereed + Evaluate,
    {
        self.plain.logs = Some(Rulebook::of::<G>());
        self
    }

    pub(super) fn finish(self) -> Capabilities<G> {
        Capabilities { amended: self.amend.map(|amend| amend(self.amended)), ..self.plain }
    }
}

impl<G: Configurable> Default for Entry<G> {
    fn default() -> Self {
        Entry::new()
    }
}

impl<G: Configurable + Notation> Capabilities<G> {
    fn check_by<R: Refereed<State = G::State, Action = G::Action>>(&mut self)
    where
        G::State: Copy + Eq,
    {
        let checks = Box::new(ChecksOf::<R>(PhantomData));
        self.writing = Some(Writing {
            notated: |opened| opened,
            first_turns,
            spell: G::write_action,
            seat_bot: Program::player,
            checks,
            umpire: Umpire::by::<R>(),
        });
        self.renderer.get_or_insert_with(Renderer::plain);
    }

    fn with_keys(self) -> Self
    where
        G: Keyed,
    {
        let roster = self.roster.with_keys();
        Capabilities { roster, solvable: Some(|opened| opened), exact: Some(exact_chances), ..self }
    }
}
