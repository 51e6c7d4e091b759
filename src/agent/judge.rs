//! From a game's evaluation to chances of winning.

use crate::game::{Evaluate, MAX_SEATS, Next, Outcome};

/// A number for each seat.
pub(super) type Shares = [f32; MAX_SEATS];

/// Each seat's chance of winning: certain once the game is over, and by the evaluation until then.
#[inline]
pub(crate) fn chances<G: Evaluate>(game: &G, state: &G::State) -> Shares {
    let seats = game.seats();
    if let Next::Over(outcome) = game.next(state) {
        return points(Some(outcome), seats);
    }
    let (standings, mut shares) = (game.evaluate(state).map(|standing| standing.clamp(-1e6, 1e6)), [0.0; MAX_SEATS]);
    let best = standings[..seats].iter().copied().fold(f32::MIN, f32::max);
    for seat in 0..seats {
        shares[seat] = exp_of_negative(best - standings[seat]);
    }
    let scale = 1.0 / shares.iter().sum::<f32>();
    shares.map(|share| share * scale)
}

/// Each seat's part of the game's one point. A game cut short is shared.
#[inline]
pub(super) fn points(outcome: Option<Outcome>, seats: usize) -> Shares {
    match outcome.and_then(Outcome::winner) {
        Some(winner) => std::array::from_fn(|seat| f32::from(u8::from(seat == winner))),
        None => [1.0 / seats as f32; MAX_SEATS],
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
