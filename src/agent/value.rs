//! From a game's evaluation to values: each seat's chance of winning.

use std::sync::Arc;

use crate::game::{Evaluation, Game, MAX_SEATS, Next, Outcome, Stake, count_sides};

/// Each seat's chance of winning.
pub(super) type Values = [f32; MAX_SEATS];

/// A value function.
pub(crate) type ValueFn<G> = Arc<dyn Fn(&G, &<G as Game>::State) -> Values + Send + Sync>;

/// Gives what an outcome of chance adds to each seat's value.
pub(crate) type LuckFn<G> = fn(&G, &<G as Game>::State, <G as Game>::Action) -> Option<Values>;

pub(crate) fn value_fn<G: Game>(evaluation: Arc<impl Evaluation<G>>) -> ValueFn<G> {
    Arc::new(move |game, state| values(game, &*evaluation, state, Stake::FIRST))
}

/// Each seat's chance that its side takes the stake: certain once someone has, and until then the softmax of the
/// evaluation.
#[inline]
pub(super) fn values<G: Game>(game: &G, evaluation: &impl Evaluation<G>, state: &G::State, stake: Stake) -> Values {
    let seats = game.seats();
    if let Next::Over(outcome) = stake.next(game, state) {
        return returns(game, Some(outcome));
    }
    let logits = evaluation.standings(game, state).map(|logit| logit.clamp(-1e6, 1e6));
    let running = || (0..seats).filter(|&seat| stake.is_open_to(seat));
    let best = running().map(|seat| logits[seat]).fold(f32::MIN, f32::max);
    let mut by_team = [0.0; MAX_SEATS];
    for seat in running() {
        by_team[game.team(seat)] += exp_of_negative(best - logits[seat]);
    }
    let scale = 1.0 / by_team.iter().sum::<f32>();
    std::array::from_fn(|seat| if seat < seats { by_team[game.team(seat)] * scale } else { 0.0 })
}

/// A point for each seat that won. A game that no one won is shared.
#[inline]
pub(super) fn returns<G: Game>(game: &G, outcome: Option<Outcome>) -> Values {
    match outcome {
        Some(outcome) if outcome.winner().is_some() => {
            std::array::from_fn(|seat| if outcome.is_won_by(seat) { 1.0 } else { 0.0 })
        }
        _ => [1.0 / count_sides(game) as f32; MAX_SEATS],
    }
}

/// Close to `e` to the power `-x`, for `x` of 0 or more. The standard library's result may differ between
/// platforms, and a seed must give the same games on all of them.
#[inline]
fn exp_of_negative(x: f32) -> f32 {
    let part = x / 16.0;
    let root = 1.0 / (1.0 + part + 0.5 * part * part);
    (0..4).fold(root, |power, _| power * power)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_exponential_is_within_a_thousandth() {
        for tenths in 0..300 {
            let x = tenths as f32 / 10.0;
            assert!((super::exp_of_negative(x) - (-x).exp()).abs() < 1e-3, "{x}");
        }
    }
}
