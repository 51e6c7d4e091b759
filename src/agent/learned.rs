//! The agents that play by a trained model: `learned`, with or without a search, and `master`.

use std::sync::Arc;

use super::decision::Agent;
use crate::game::{Inputs, Next, Stream};
use crate::learn::{CompoundAction, Model, Search};

/// An agent that plays by a [`Model`] of its game. It chooses softly among the best ends of its turn or play, so that
/// its games vary. It is cheap to make, and can take over in any state.
pub struct Learned<G: Inputs> {
    model: Arc<Model>,
    budget: u32,
    search: Search<G::Action>,
    /// The state after the action just chosen and what to play in it, where the turn goes on.
    planned: Option<(G::State, G::Action)>,
}

impl<G: Inputs> Learned<G> {
    /// The agent that looks no further than the end of its own turn or play.
    pub fn new(model: Arc<Model>) -> Self {
        Learned::searching(model, 0)
    }

    /// The agent that looks ahead, valuing about `nodes` more positions for each turn or play.
    pub fn searching(model: Arc<Model>, nodes: u32) -> Self {
        Learned { model, budget: nodes, search: Search::default(), planned: None }
    }

    /// The agent with the search that the game's [`Tuning`](crate::game::Tuning) gives to `master`. A best reply
    /// gets none: it knows what its opponent does, and a search would assume the worst instead.
    pub fn master(model: Arc<Model>, game: &G) -> Self {
        let nodes = if model.recipe().reply.is_some() { 0 } else { game.tuning().search };
        Learned::searching(model, nodes)
    }

    /// Each legal action, in the game's order, with the deciding seat's chance of winning after it. Each gets a
    /// search of its own. There are none unless a seat decides.
    pub fn analyse(&mut self, game: &G, state: &G::State) -> Vec<(G::Action, f32)> {
        let Next::Seat(seat) = game.next(state) else { return Vec::new() };
        let with_value =
            |action| (action, self.search.action_value(&self.model, game, state, seat, action, self.budget));
        game.legal(state).into_iter().map(with_value).collect()
    }
}

impl<G: Inputs> Agent<G> for Learned<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        if let Some((expected, action)) = self.planned.take()
            && expected == *state
        {
            return action;
        }
        let CompoundAction { first, second } = self.search.choose(&self.model, game, state, seat, self.budget, stream);
        self.planned = second.map(|second| {
            let mut between = state.clone();
            game.apply(&mut between, first);
            (between, second)
        });
        first
    }
}

impl<G: Inputs> std::fmt::Debug for Learned<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Learned").field("model", &self.model).field("nodes", &self.budget).finish_non_exhaustive()
    }
}
