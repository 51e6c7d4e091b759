//! A network that is ready to play, and its reading of a state.

use super::standings::Standings;
use super::sums::Sums;
use super::weights::{Block, Input, Weights};
use crate::cpu::Cpu;
use crate::game::{Inputs, MAX_SEATS};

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
    inputs: Vec<Input>,
    hidden: Vec<Block>,
}

impl Reading {
    /// The standings in a game that is not over. `replier` is the seat that plays a best reply, if one does.
    #[inline(always)]
    pub(super) fn read<G: Inputs>(
        &mut self,
        weights: &Weights,
        game: &G,
        state: &G::State,
        replier: Option<usize>,
    ) -> Standings {
        self.seats = game.viewpoint(state).map_or(0..game.seats(), |seat| seat..seat + 1);
        let mut standings = Standings::LEVEL;
        for seat in self.seats.clone() {
            let View { inputs, hidden } = &mut self.views[seat];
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
            if replier == Some(seat) {
                inputs.push((weights.role() as u32, 1.0));
            }
            hidden.resize(weights.blocks, Block::ZERO);
            standings.0[seat] = weights.forward(inputs, hidden);
        }
        standings
    }

    /// Adds the gradient of a loss that changes with each seat's standing by its entry in `errors`.
    #[inline(always)]
    pub(super) fn blame(&self, weights: &Weights, errors: &[f32; MAX_SEATS], gradient: &mut Weights) {
        for seat in self.seats.clone() {
            weights.backward(&self.views[seat].inputs, &self.views[seat].hidden, errors[seat], gradient);
        }
    }
}
