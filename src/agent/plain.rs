//! The agents that do not think, and the slips of those that do.

use super::decision::{Agent, HAS_ACTION};
use crate::game::{Dice, Evaluate, Game, Stream};

pub(super) struct Random;

impl<G: Game> Agent<G> for Random {
    fn choose(&mut self, game: &G, state: &G::State, _seat: usize, stream: &mut Stream) -> G::Action {
        game.random_action(state, stream.draw()).expect(HAS_ACTION)
    }
}

pub(super) struct Autoplay;

impl<G: Evaluate> Agent<G> for Autoplay {
    fn choose(&mut self, game: &G, state: &G::State, _seat: usize, _stream: &mut Stream) -> G::Action {
        game.autoplay(state).expect(HAS_ACTION)
    }
}

/// The action that lets an opponent's slip go, if that is the decision at hand.
pub(super) type Lenience<G> = fn(&G, &<G as Game>::State) -> Option<<G as Game>::Action>;

/// An agent with human slips, which also spares it any thought over a forced action.
pub(super) struct Fallible<G: Game> {
    pub(super) agent: Box<dyn Agent<G>>,
    pub(super) lenience: Lenience<G>,
    pub(super) slip: f64,
    pub(super) overlook: f64,
}

impl<G: Game> Agent<G> for Fallible<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        match (self.lenience)(game, state) {
            Some(lenient) if stream.happens(self.overlook) => lenient,
            _ if game.count_actions(state) == 1 || stream.happens(self.slip) => {
                Random.choose(game, state, seat, stream)
            }
            _ => self.agent.choose(game, state, seat, stream),
        }
    }
}

/// Puts actions in random order, so that ties between them break at random.
pub(super) fn shuffle<T>(items: &mut [T], stream: &mut Stream) {
    for last in (1..items.len()).rev() {
        items.swap(last, stream.below(last + 1));
    }
}
