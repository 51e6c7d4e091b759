//! A value network that is ready to play, and its passes over a state.

use super::logits::Logits;
use super::quantised::Quantised;
use super::weights::{Block, Input, Weights};
use crate::cpu::Cpu;
use crate::game::{Inputs, MAX_SEATS, Stake, side_of};

/// Weights that no longer change, with their copy in integers.
#[derive(Clone, Debug)]
pub(super) struct Network {
    pub(super) weights: Weights,
    pub(super) quantised: Option<Quantised>,
}

impl Network {
    pub(super) fn new(weights: Weights) -> Network {
        let quantised = Cpu::best().vector(
            #[inline(always)]
            || Quantised::new(&weights),
        );
        Network { weights, quantised }
    }
}

/// What a forward pass leaves for the backward pass. The network is run once for each seat's view of a state.
#[derive(Default)]
pub(super) struct Activations {
    views: [View; MAX_SEATS],
    seats: std::ops::Range<usize>,
}

#[derive(Default)]
struct View {
    /// The side whose logit it adds to, unless that has a place.
    side: Option<usize>,
    inputs: Vec<Input>,
    hidden: Vec<Block>,
}

impl Activations {
    /// The logits in a game that is not over. `replier` is the side that plays a best reply, if one does.
    #[inline(always)]
    pub(super) fn forward<G: Inputs>(
        &mut self,
        weights: &Weights,
        game: &G,
        state: &G::State,
        replier: Option<usize>,
    ) -> Logits {
        self.seats = game.viewpoint(state).map_or(0..game.seats(), |seat| seat..seat + 1);
        let stake = Stake::at(game, state);
        let mut logits = Logits::uniform(game, state, stake);
        for seat in self.seats.clone() {
            let view = &mut self.views[seat];
            if !stake.is_open_to(seat) {
                view.side = None;
                continue;
            }
            let side = side_of(game, state, seat);
            view.side = Some(side);
            view.inputs.clear();
            game.observe(
                state,
                seat,
                #[inline(always)]
                |input, value| {
                    if input < weights.inputs {
                        view.inputs.push((input as u32, value));
                    }
                },
            );
            if replier == Some(side) {
                view.inputs.push((weights.replier_row() as u32, 1.0));
            }
            view.hidden.resize(weights.blocks, Block::ZERO);
            logits.0[side] += weights.forward(&view.inputs, &mut view.hidden);
        }
        logits
    }

    /// Adds the gradient of a loss, given its derivative by each side's logit.
    #[inline(always)]
    pub(super) fn backward(&self, weights: &Weights, errors: &[f32; MAX_SEATS], gradient: &mut Weights) {
        for view in &self.views[self.seats.clone()] {
            if let Some(side) = view.side {
                weights.backward(&view.inputs, &view.hidden, errors[side], gradient);
            }
        }
    }
}
