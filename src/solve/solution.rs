//! A solved game, and what can be asked of it.

use std::collections::HashSet;

use super::graph::Root;
use super::random;
use super::strategy::Strategy;
use super::value::Value;
use crate::game::{Keyed, Next};

/// How many actions of chance in a row are followed in search of a seat that decides.
const MAX_ROLLS: usize = 64;

/// The value of every position that can follow the setup, or the position that was solved.
pub struct Solution<'g, G: Keyed> {
    pub(super) game: &'g G,
    pub(super) strategy: Strategy<G::Key>,
    pub(super) random: random::RandomValues,
    pub(super) openings: Vec<Root>,
}

impl<G: Keyed> Solution<'_, G> {
    /// The number of positions with different keys, finished ones included. A decision that comes straight after a
    /// roll is not counted.
    pub fn positions(&self) -> u64 {
        self.strategy.index.len() as u64
    }

    /// The value of the position that was solved, or else of the whole game with its draw for first player.
    pub fn value(&self) -> Value {
        self.value_of(&self.openings)
    }

    /// The value of a position, unless it leads outside what was solved.
    pub fn value_at(&self, state: &G::State) -> Option<Value> {
        let edges = self.strategy.edges(self.game, state)?;
        Some(self.value_of(&[Root::new(self.game, state, next_to_decide(self.game, state), 1.0, edges)]))
    }

    /// The actions of perfect play, in the game's order: the quickest wins, the slowest losses, or with dice the
    /// best chances. There are none unless one of two players decides, in a position that has a value.
    pub fn best_actions(&self, state: &G::State) -> Vec<G::Action> {
        self.strategy.best_actions(self.game, state)
    }

    /// A line of perfect play as each turn's seat and actions, up to the end, a roll, or a position met before.
    pub(crate) fn best_line(&self, mut state: G::State) -> Vec<(usize, Vec<G::Action>)> {
        let mut line = Vec::<(usize, Vec<_>)>::new();
        let mut seen = HashSet::new();
        let mut fresh = true;
        while let (Next::Seat(seat), Some(&action)) = (self.game.next(&state), self.best_actions(&state).first())
            && seen.insert(self.game.key(&state))
        {
            match line.last_mut() {
                Some((_, actions)) if !fresh => actions.push(action),
                _ => line.push((seat, vec![action])),
            }
            fresh = self.game.apply(&mut state, action).ends_turn();
        }
        line
    }

    fn value_of(&self, openings: &[Root]) -> Value {
        let perfect = self.strategy.perfect.as_ref().map(|values| values.value(openings));
        Value { random: self.random.value(self.game.seats(), openings), perfect }
    }
}

impl<G: Keyed> std::fmt::Debug for Solution<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solution").field("positions", &self.positions()).field("value", &self.value()).finish()
    }
}

/// The seat that decides in a state, or once the dice have fallen. Seat 0 if no one does.
pub(super) fn next_to_decide<G: Keyed>(game: &G, state: &G::State) -> usize {
    let mut state = state.clone();
    for _ in 0..MAX_ROLLS {
        match (game.next(&state), game.random_action(&state, 0)) {
            (Next::Seat(seat), _) => return seat,
            (_, Some(roll)) => game.apply(&mut state, roll),
            (_, None) => break,
        };
    }
    0
}
