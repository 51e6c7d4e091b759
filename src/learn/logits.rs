//! A logit for each side, and the chances of winning that are their softmax.
//!
//! The learner numbers [sides](side_of), not seats. A number that is no side's, or whose side has a place, has the
//! logit of a loss.

use super::math::{exp, ln};
use crate::game::{Game, MAX_SEATS, Stake, side_of};

/// Each side's expected share of a game's one point.
pub(super) type Values = [f32; MAX_SEATS];

/// The logit of a side that has won, far above any that a network gives.
pub(super) const WIN: f32 = 10_000.0;

/// A number for each side, whose chance of winning is proportional to `e` to that power.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Logits(pub(super) [f32; MAX_SEATS]);

impl Logits {
    pub(super) const ZERO: Logits = Logits([0.0; MAX_SEATS]);

    /// Even chances among the sides that are in the running.
    #[inline(always)]
    pub(super) fn uniform<G: Game>(game: &G, state: &G::State, stake: Stake) -> Logits {
        let mut logits = Logits([-WIN; MAX_SEATS]);
        for seat in 0..game.seats() {
            if stake.is_open_to(seat) {
                logits.0[side_of(game, state, seat)] = 0.0;
            }
        }
        logits
    }

    /// One side ahead of the others by so much.
    #[inline(always)]
    pub(super) fn lead(side: usize, lead: f32) -> Logits {
        Logits(std::array::from_fn(|other| if other == side { lead } else { 0.0 }))
    }

    pub(super) fn from_values(values: Values) -> Logits {
        Logits(values.map(|value| ln(value.max(1e-20))))
    }

    #[inline(always)]
    pub(super) fn softmax(&self, seats: usize) -> Values {
        let best = self.0[..seats].iter().copied().fold(f32::MIN, f32::max);
        let mut values = [0.0; MAX_SEATS];
        let mut total = 0.0;
        for (value, logit) in values.iter_mut().zip(&self.0[..seats]) {
            *value = exp(logit - best);
            total += *value;
        }
        values.map(|value| value / total)
    }

    /// The log-odds that a side wins.
    #[inline(always)]
    pub(super) fn log_odds(&self, side: usize, seats: usize) -> f32 {
        if seats == 2 {
            return self.0[side] - self.0[side ^ 1];
        }
        if seats < 2 {
            return self.0[side];
        }
        let others = || (0..seats).filter(|&other| other != side).map(|other| self.0[other]);
        let best = others().fold(f32::MIN, f32::max);
        self.0[side] - best - ln(others().map(|logit| exp(logit - best)).sum())
    }

    /// The same from one decision earlier, so that a quick win counts for more than a slow one.
    #[inline(always)]
    pub(super) fn discounted(self) -> Logits {
        Logits(self.0.map(|logit| if logit.abs() > WIN / 2.0 { logit - logit.signum() } else { logit }))
    }
}
