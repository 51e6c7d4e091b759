//! From a game's evaluation to chances of winning.

use std::sync::Arc;

use crate::game::{Evaluation, Game, MAX_SEATS, Next, Outcome, Stake, count_sides};

/// A number for each seat.
pub(super) type Shares = [f32; MAX_SEATS];

/// Gives each seat's chance of winning.
pub(crate) type Judge<G> = Arc<dyn Fn(&G, &<G as Game>::State) -> Shares + Send + Sync>;

/// Gives what a result of chance adds to each seat's chance of winning.
pub(crate) type Scales<G> = fn(&G, &<G as Game>::State, <G as Game>::Action) -> Option<Shares>;

pub(crate) fn judge_by<G: Game>(evaluation: Arc<impl Evaluation<G>>) -> Judge<G> {
    Arc::new(move |game, state| chances(game, &*evaluation, state, Stake::FIRST))
}

/// Each seat's chance that its side takes the stake: certain once someone has, and by the evaluation until then.
#[inline]
pub(super) fn chances<G: Game>(game: &G, evaluation: &impl Evaluation<G>, state: &G::State, stake: Stake) -> Shares {
    let seats = game.seats();
    if let Next::Over(outcome) = stake.next(game, state) {
        return points(game, Some(outcome));
    }
    let standings = evaluation.standings(game, state).map(|standing| standing.clamp(-1e6, 1e6));
    let running = || (0..seats).filter(|&seat| stake.is_open_to(seat));
    let mut shares = [0.0; MAX_SEATS];
    let best = running().map(|seat| standings[seat]).fold(f32::MIN, f32::max);
    for seat in running() {
        shares[game.team(seat)] += exp_of_negative(best - standings[seat]);
    }
    let scale = 1.0 / shares.iter().sum::<f32>();
    std::array::from_fn(|seat| if seat < seats { shares[game.team(seat)] * scale } else { 0.0 })
}

/// A point for each seat that won. A game that no one won is shared.
#[inline]
pub(super) fn points<G: Game>(game: &G, outcome: Option<Outcome>) -> Shares {
    match outcome.filter(|outcome| outcome.winner().is_some()) {
        Some(outcome) => std::array::from_fn(|seat| f32::from(u8::from(outcome.is_won_by(seat)))),
        None => [1.0 / count_sides(game) as f32; MAX_SEATS],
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
