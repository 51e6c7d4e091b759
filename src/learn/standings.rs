//! How well each side stands, and the chances that follow.
//!
//! In the learner a seat is a [side](side_of). A number that is no side's, or whose side has a place, stands lost.

use super::math::{exp, ln};
use crate::game::{Game, MAX_SEATS, Stake, side_of};

/// Each seat's part of a game's one point.
pub(super) type Shares = [f32; MAX_SEATS];

/// The standing of a seat that has won, far above any that a network gives.
pub(super) const WON: f32 = 10_000.0;

/// A number for each seat, whose chance of winning is proportional to `e` to that power.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Standings(pub(super) [f32; MAX_SEATS]);

impl Standings {
    pub(super) const LEVEL: Standings = Standings([0.0; MAX_SEATS]);

    /// Level among the sides that are in the running.
    #[inline(always)]
    pub(super) fn level<G: Game>(game: &G, state: &G::State, stake: Stake) -> Standings {
        let mut standings = Standings([-WON; MAX_SEATS]);
        for seat in (0..game.seats()).filter(|&seat| stake.is_open_to(seat)) {
            standings.0[side_of(game, state, seat)] = 0.0;
        }
        standings
    }

    /// One seat ahead of the others by so much.
    #[inline(always)]
    pub(super) fn lead(seat: usize, lead: f32) -> Standings {
        Standings(std::array::from_fn(|other| if other == seat { lead } else { 0.0 }))
    }

    pub(super) fn from_chances(chances: Shares) -> Standings {
        Standings(chances.map(|chance| ln(chance.max(1e-20))))
    }

    #[inline(always)]
    pub(super) fn chances(&self, seats: usize) -> Shares {
        let best = self.0[..seats].iter().copied().fold(f32::MIN, f32::max);
        let mut chances = [0.0; MAX_SEATS];
        let mut total = 0.0;
        for (chance, standing) in chances.iter_mut().zip(&self.0[..seats]) {
            *chance = exp(standing - best);
            total += *chance;
        }
        chances.map(|chance| chance / total)
    }

    /// The log-odds that a seat wins.
    #[inline(always)]
    pub(super) fn odds(&self, seat: usize, seats: usize) -> f32 {
        if seats == 2 {
            return self.0[seat] - self.0[seat ^ 1];
        }
        if seats < 2 {
            return self.0[seat];
        }
        let others = || (0..seats).filter(|&other| other != seat).map(|other| self.0[other]);
        let best = others().fold(f32::MIN, f32::max);
        self.0[seat] - best - ln(others().map(|standing| exp(standing - best)).sum())
    }

    /// The same from one decision earlier, so that a quick win counts for more than a slow one.
    #[inline(always)]
    pub(super) fn earlier(self) -> Standings {
        Standings(self.0.map(|standing| standing - if standing.abs() > WON / 2.0 { standing.signum() } else { 0.0 }))
    }
}
