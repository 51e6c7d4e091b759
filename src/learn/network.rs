//! A network that is ready to play, and its reading of a state.

use super::standings::Standings;
use super::sums::Sums;
use super::weights::{Block, Input, Weights};
use crate::cpu::Cpu;
use crate::game::{Inputs, MAX_SEATS, Stake, side_of};

/// Weights that no longer change, with their copy in integers.
#[derive(Clone, Debug)]
pub(super) struct Network {
    pub(super) weights: Weights,
    pub(super) sums: Option<Sums>,
}

impl Network {
    pub(super) fn new(weights: Weights) -> Network {
        let sums = Cpu::best().vector(
            #[inline(always)]
            || Sums::new(&weights),
        );
        Network { weights, sums }
    }
}

/// What a network made of the last state that it read, as each seat sees it.
#[derive(Default)]
pub(super) struct Reading {
    views: [View; MAX_SEATS],
    seats: std::ops::Range<usize>,
}

#[derive(Default)]
struct View {
    /// The side whose standing it adds to, unless that has a place.
    side: Option<usize>,
    inputs: Vec<Input>,
    hidden: Vec<Block>,
}

impl Reading {
    /// The standings in a game that is not over. `replier` is the side that plays a best reply, if one does.
    #[inline(always)]
    pub(super) fn read<G: Inputs>(
        &mut self,
        weights: &Weights,
        game: &G,
        state: &G::State,
        replier: Option<usize>,
    ) -> Standings {
        self.seats = game.viewpoint(state).map_or(0..game.seats(), |seat| seat..seat + 1);
        let stake = Stake::at(game, state);
        let mut standings = Standings::level(game, state, stake);
        for seat in self.seats.clone() {
            let View { side, inputs, hidden } = &mut self.views[seat];
            *side = stake.is_open_to(seat).then(|| side_of(game, state, seat));
            let Some(side) = *side else { continue };
            inputs.clear();
            game.observe(
                state,
                seat,
                #[inline(always)]
                |input, value| {
                    if input < weights.inputs {
                        inputs.push((input as u32, value));
                    }
                },
            );
            if replier == Some(side) {
                inputs.push((weights.role() as u32, 1.0));
            }
            hidden.resize(weights.blocks, Block::ZERO);
            standings.0[side] += weights.forward(inputs, hidden);
        }
        standings
    }

    /// Adds the gradient of a loss that changes with each seat's standing by its entry in `errors`.
    #[inline(always)]
    pub(super) fn blame(&self, weights: &Weights, errors: &[f32; MAX_SEATS], gradient: &mut Weights) {
        for View { side, inputs, hidden } in &self.views[self.seats.clone()] {
            if let Some(side) = *side {
                weights.backward(inputs, hidden, errors[side], gradient);
            }
        }
    }
}
