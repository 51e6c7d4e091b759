//! Judging a game that is not over, for agents that look ahead.

use super::{Game, MAX_SEATS};

/// One way of judging a game. An agent is given one, so a game may have any number.
///
/// A function or closure of a game and a state is an evaluation.
pub trait Evaluation<G: Game>: Send + Sync + 'static {
    /// Each seat's standing, as [`Evaluate::evaluate`] defines it.
    fn standings(&self, game: &G, state: &G::State) -> [f32; MAX_SEATS];
}

impl<G: Game, F: Fn(&G, &G::State) -> [f32; MAX_SEATS] + Send + Sync + 'static> Evaluation<G> for F {
    #[inline]
    fn standings(&self, game: &G, state: &G::State) -> [f32; MAX_SEATS] {
        self(game, state)
    }
}

/// The evaluation that a game brings with it.
#[derive(Clone, Copy, Debug)]
pub struct OwnEvaluation;

impl<G: Evaluate> Evaluation<G> for OwnEvaluation {
    #[inline]
    fn standings(&self, game: &G, state: &G::State) -> [f32; MAX_SEATS] {
        game.evaluate(state)
    }
}

/// A game that can be searched: its own evaluation, and advice that holds whichever [`Evaluation`] is used.
pub trait Evaluate: Game<State: std::hash::Hash> {
    /// Each seat's standing in a game that is not over, as a log-odds: a seat's chance of winning is taken to be
    /// proportional to `e` to that power. Entries past the last seat are ignored.
    fn evaluate(&self, state: &Self::State) -> [f32; MAX_SEATS];

    /// Whether chance ever acts after the draw for first player.
    fn has_chance(&self) -> bool;

    /// Visits the legal actions that a search must try: at least one, and by default all.
    ///
    /// Where a seat acts twice running, and two actions come to the same in either order, one order is enough.
    /// `previous` is the first of the two, if the search has just taken it from this list.
    fn candidates(&self, state: &Self::State, _previous: Option<Self::Action>, visit: impl FnMut(Self::Action)) {
        self.actions(state, visit);
    }

    /// A guess at how good a legal action is, so that a search can try the best first.
    fn priority(&self, _state: &Self::State, _action: Self::Action) -> i32 {
        0
    }

    /// What a result of chance adds to each seat's chance of winning, if the game can guess that quickly. A study
    /// subtracts it, and so needs fewer games. It may be rough, but must average exactly zero over what chance can do.
    fn luck(&self, _state: &Self::State, _result: Self::Action) -> Option<[f32; MAX_SEATS]> {
        None
    }

    /// The action that lets an opponent's slip go unpunished, if that is the decision at hand.
    fn overlook(&self, _state: &Self::State) -> Option<Self::Action> {
        None
    }

    /// What the rules play for an absent player, if they say.
    fn autoplay(&self, _state: &Self::State) -> Option<Self::Action> {
        None
    }
}
