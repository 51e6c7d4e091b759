//! The agents that play by a trained model: `learned`, with or without a search, and `master`.

use std::sync::Arc;

use super::decision::Agent;
use crate::game::{Inputs, Next, Stream};
use crate::learn::{CompoundAction, Effort, Model, Search};

/// A search plays at this part of the temperature, since its own findings already make games differ.
const SEARCH_TEMPERATURE: f32 = 0.6;

/// The temperature of a turn that is played loosely. A turn that gives away 7 points is then `e` times less likely.
const LOOSE_TEMPERATURE: f32 = 0.3;

/// Once its patience is spent, an agent adds its usual temperature every so many turns, up to the loose one.
const TURNS_TO_WARM: f32 = 6.0;

/// A network is as sure of a move that marks time as of one that wins. An agent that has been sure for this part of its
/// patience doubles its search with each turn, at most so often, until it finds the win.
const PATIENCE_WHEN_SURE: u32 = 6;
const MAX_DOUBLINGS: u32 = 5;

/// An agent that plays by a [`Model`] of its game. It chooses softly among the best ends of its turn or play, so that
/// its games vary. It is cheap to make, and can take over in any state.
pub struct Learned<G: Inputs> {
    model: Arc<Model>,
    budget: u32,
    /// How many of its first turns it plays loosely, and how many it has played.
    loose_turns: u32,
    turns: u32,
    /// For how many turns running it has been sure of a win that it has not found.
    sure_turns: u32,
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
        Learned {
            model,
            budget: nodes,
            loose_turns: 0,
            turns: 0,
            sure_turns: 0,
            search: Search::default(),
            planned: None,
        }
    }

    /// The same agent, but that it plays so many of its first turns without a search, and with little care.
    pub(super) fn opening_loosely(self, turns: u32) -> Self {
        Learned { loose_turns: turns, ..self }
    }

    fn effort(&self, game: &G, state: &G::State) -> Effort {
        if self.turns < self.loose_turns {
            return Effort { budget: 0, temperature: LOOSE_TEMPERATURE };
        }
        let usual = game.temperature(state) * if self.budget == 0 { 1.0 } else { SEARCH_TEMPERATURE };
        let patience = game.tuning().patience;
        let overdue = self.turns.saturating_sub(patience) as f32;
        let extra = (usual * overdue / TURNS_TO_WARM).min(LOOSE_TEMPERATURE);
        let doublings = self.sure_turns.saturating_sub(patience / PATIENCE_WHEN_SURE).min(MAX_DOUBLINGS);
        Effort { budget: self.budget.saturating_mul(1 << doublings), temperature: usual + extra }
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
        let effort = self.effort(game, state);
        let (CompoundAction { first, second }, is_sure) =
            self.search.choose(&self.model, game, state, seat, effort, stream);
        self.turns += 1;
        self.sure_turns = if is_sure { self.sure_turns + 1 } else { 0 };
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
