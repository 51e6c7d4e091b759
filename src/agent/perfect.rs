//! The agent that looks its actions up in the solution of the game.

use std::sync::Arc;

use super::decision::Agent;
use super::error::AgentError;
use super::simple::Random;
use super::spec::Kind;
use crate::game::{Dice, Keyed, Stream};
use crate::solve::{Solver, Strategy};

pub(super) struct Perfect<G: Keyed>(Arc<Strategy<G::Key>>);

impl<G: Keyed> Clone for Perfect<G> {
    fn clone(&self) -> Self {
        Perfect(Arc::clone(&self.0))
    }
}

impl<G: Keyed> Perfect<G> {
    /// `smaller` is a variant to suggest if this one will not do.
    pub(super) fn new(game: &G, smaller: Option<&str>) -> Result<Self, AgentError> {
        let advice = smaller.map(|flags| format!(". Try a variant like `{flags}`")).unwrap_or_default();
        if game.seats() != 2 {
            return Err(Kind::Perfect.needs(format!("two players, not {}{advice}", game.seats())));
        }
        let strategy = Solver::new(game).strategy();
        let strategy = strategy.map_err(|error| Kind::Perfect.needs(format!("a solved game, but {error}{advice}")))?;
        Ok(Perfect(Arc::new(strategy)))
    }
}

impl<G: Keyed> Agent<G> for Perfect<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        let mut best = self.0.best_actions(game, state);
        if best.is_empty() {
            // A position set up by hand need not be reachable from the setup, so it may need solving too.
            let Ok(strategy) = Solver::new(game).position(state.clone()).strategy() else {
                return Random.choose(game, state, seat, stream);
            };
            best = strategy.best_actions(game, state);
            self.0 = Arc::new(strategy);
        }
        // A fixed choice among equals could go round in circles for ever.
        best[stream.below(best.len())]
    }
}
