//! The policy: a softmax over the log-odds of the ways in which a side can finish its turn or play.

use super::math::{exp, uniform};
use crate::game::{Dice, Effects, Game, Stream};

/// An action, and a second if the same seat goes on within its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CompoundAction<A> {
    pub(crate) first: A,
    pub(crate) second: Option<A>,
}

impl<A: Copy> CompoundAction<A> {
    /// Plays the actions, and gives the effects of the last.
    #[inline(always)]
    pub(super) fn apply<G: Game<Action = A>>(self, game: &G, state: &mut G::State) -> Effects {
        let effects = game.apply(state, self.first);
        match self.second {
            Some(second) => game.apply(state, second),
            None => effects,
        }
    }

    /// The state that the actions lead to.
    #[inline(always)]
    pub(super) fn afterstate<G: Game<Action = A>>(self, game: &G, state: &G::State) -> G::State {
        let mut after = state.clone();
        self.apply(game, &mut after);
        after
    }
}

/// An action, and the log-odds that its side wins after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<A> {
    pub(super) action: CompoundAction<A>,
    pub(super) log_odds: f32,
}

/// How much worse than the best a candidate may be, in log-odds, and still be sampled.
#[inline(always)]
pub(super) fn sampling_margin(temperature: f32) -> f32 {
    5.0 * temperature
}

/// Samples from the softmax over the log-odds. `best` must be the highest of them.
pub(super) fn sample<A: Copy>(
    candidates: &[Candidate<A>],
    best: f32,
    temperature: f32,
    stream: &mut Stream,
) -> Candidate<A> {
    let inverse_temperature = 1.0 / temperature.max(1e-6);
    // Rejection sampling takes fewer exponentials than weighing them all.
    loop {
        let candidate = candidates[stream.below(candidates.len())];
        let gap = best - candidate.log_odds;
        if gap <= 0.0 {
            return candidate;
        }
        if gap <= sampling_margin(temperature) && uniform(stream.draw()) < exp(-gap * inverse_temperature) {
            return candidate;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_follow_the_softmax() {
        let action = CompoundAction { first: (), second: None };
        let candidates = [0.0, -0.1, -0.2, -5.0].map(|log_odds| Candidate { action, log_odds });
        let mut stream = Stream::new(1);
        let samples: Vec<f32> = (0..20_000).map(|_| sample(&candidates, 0.0, 0.1, &mut stream).log_odds).collect();
        // 1, 1/e and 1/e² as shares of their sum.
        for (candidate, share) in candidates.iter().zip([0.665, 0.245, 0.090, 0.0]) {
            let count = samples.iter().filter(|&&log_odds| log_odds == candidate.log_odds).count();
            assert!((count as f32 / 20_000.0 - share).abs() < 0.012, "{count}");
        }
    }
}
