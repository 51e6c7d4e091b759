//! Expectimax search, for dice and for any number of players: each seat takes what is best for itself.

use std::sync::Arc;

use super::decision::Agent;
use super::judge::{Shares, chances};
use super::plain::shuffle;
use crate::game::{Evaluation, Game, MAX_SEATS, Next, Stake, Stream, follow};

/// The most rolls and decisions on one line, which also bounds a run of chance with no decision in it.
const MAX_PLY: u32 = 48;

pub(super) struct Expectimax<E> {
    evaluation: Arc<E>,
    budget: u32,
    nodes: u32,
    /// Whether the depth cut some line short, so that going deeper could change something.
    cut_short: bool,
    stake: Stake,
}

impl<G: Game, E: Evaluation<G>> Agent<G> for Expectimax<E> {
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        let mut ranked: Vec<(f32, G::Action)> = game.legal(state).into_iter().map(|action| (0.0, action)).collect();
        shuffle(&mut ranked, stream);
        let mut previous_cost = 1;
        let mut growth = 1;
        self.nodes = 0;
        self.stake = Stake::at(game, state);
        for depth in 0..MAX_PLY / 2 {
            // A deeper pass is of use only if it can compare two actions.
            let expected = u64::from(previous_cost) * growth * 2 / ranked.len() as u64;
            if depth > 0 && (!self.cut_short || u64::from(self.nodes) + expected > self.budget.into()) {
                break;
            }
            let before = self.nodes;
            let mut searched = 0;
            self.cut_short = false;
            for (value, action) in &mut ranked {
                let Some(shares) = self.after(game, state, *action, depth, 0) else { break };
                *value = shares[seat];
                searched += 1;
            }
            // The likeliest actions are searched first, and an unfinished pass chooses among those.
            ranked[..searched].sort_by(|one, other| other.0.total_cmp(&one.0));
            if searched < ranked.len() {
                break;
            }
            let cost = self.nodes - before;
            growth = u64::from(cost / previous_cost);
            previous_cost = cost;
        }
        ranked[0].1
    }
}

impl<E> Expectimax<E> {
    pub(super) fn new(evaluation: Arc<E>, budget: u32) -> Self {
        Expectimax { evaluation, budget, nodes: 0, cut_short: false, stake: Stake::FIRST }
    }

    /// The chances after `action` of the players in each seat before it, looking `depth` further turns or rolls ahead; `None` once the budget is
    /// spent. The first pass is always finished.
    fn after<G: Game>(&mut self, game: &G, state: &G::State, action: G::Action, depth: u32, ply: u32) -> Option<Shares>
    where
        E: Evaluation<G>,
    {
        if self.nodes >= self.budget && depth + ply > 0 {
            return None;
        }
        self.nodes += 1;
        let mut after = state.clone();
        let ends_turn = game.apply(&mut after, action).ends_turn();
        let next = self.stake.next(game, &after);
        let reseated = |mut shares: Shares| {
            let later = shares;
            (0..game.seats()).for_each(|seat| shares[seat] = later[follow(game, state, seat, &after)]);
            shares
        };
        // Every line stops just before a roll or a turn, so that like is compared with like.
        let boundary = next == Next::Chance || ends_turn || (ply == 0 && depth == 0);
        if matches!(next, Next::Over(_)) || (boundary && depth == 0) || ply == MAX_PLY {
            self.cut_short |= !matches!(next, Next::Over(_));
            return Some(reseated(chances(game, &*self.evaluation, &after, self.stake)));
        }
        let depth = depth - u32::from(boundary);
        let mut spent = false;
        let mut result = [0.0; MAX_SEATS];
        let mut total = 0.0;
        game.actions(&after, |action| {
            let Some(shares) = self.after(game, &after, action, depth, ply + 1) else { return spent = true };
            if let Next::Seat(seat) = next {
                if total == 0.0 || shares[seat] > result[seat] {
                    (result, total) = (shares, 1.0);
                }
            } else {
                let weight = game.weight(&after, action) as f32;
                result.iter_mut().zip(shares).for_each(|(sum, share)| *sum += weight * share);
                total += weight;
            }
        });
        (!spent).then(|| reseated(result.map(|sum| sum / total)))
    }
}
