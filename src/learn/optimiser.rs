//! Fitting the weights to samples: AdamW on the cross-entropy of the values.

use super::actor::{Batch, Sample};
use super::math::uniform;
use super::network::Activations;
use super::weights::{Block, LANES, MAX_WEIGHT, Weights, clip};
use crate::cpu::Cpu;
use crate::game::{Dice, Inputs, Stream};

/// The sizes of the weights before any training. Every unit starts between its bounds.
const INITIAL_WEIGHT: f32 = 0.04;
const INITIAL_BIAS: f32 = 0.3;
const INITIAL_OUTPUT: f32 = 1.2;

/// The samples of a minibatch, times the seats.
const MINIBATCH: usize = 1024;

/// Larger weights would hold most units at 0 or 1, where they have no gradient.
const WEIGHT_DECAY: f32 = 0.04;

/// How much faster than the others the output weights learn.
const OUTPUT_RATE: f32 = 4.0;

/// Adam's decay rates for the first and second moments, and its epsilon.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
const EPSILON: f32 = 1e-3;

/// Added to each gradient, so that the moments of an input that never occurs do not sink into slow subnormal numbers.
const GRADIENT_FLOOR: f32 = 1e-12;

pub(super) struct Optimiser {
    pub(super) weights: Weights,
    pub(super) first_moments: Weights,
    pub(super) second_moments: Weights,
    /// The updates made so far.
    pub(super) updates: u64,
    gradient: Weights,
    /// For a game with a mirror, each row's image. The second half of the hidden units then shares its weights with
    /// the first, mirrored, so every sample teaches its mirror image too.
    mirror_rows: Option<Vec<usize>>,
}

impl Optimiser {
    /// Starts from small random weights.
    pub(super) fn new<G: Inputs>(game: &G, stream: &mut Stream) -> Optimiser {
        let mut weights = Weights::zeros(game.inputs(), game.tuning().width);
        let mut noise = |size: f32| size * (2.0 * uniform(stream.draw()) - 1.0);
        let outputs: Vec<f32> = (0..weights.width()).map(|_| noise(INITIAL_OUTPUT)).collect();
        // How much the logit rises when every unit's sum rises by its own output weight.
        let slope: f32 = outputs.iter().map(|output| 2.0 * INITIAL_BIAS * output * output).sum();
        for input in 0..weights.inputs {
            let prior = game.prior_weight(input);
            let weight = |output: &f32| clip(noise(INITIAL_WEIGHT) + prior * output / slope, -MAX_WEIGHT, MAX_WEIGHT);
            weights.set_row(input, &outputs.iter().map(weight).collect::<Vec<_>>());
        }
        weights.set_row(weights.bias_row(), &vec![INITIAL_BIAS; outputs.len()]);
        weights.set_row(weights.output_row(), &outputs);
        Optimiser::starting_from(game, weights)
    }

    pub(super) fn starting_from<G: Inputs>(game: &G, weights: Weights) -> Optimiser {
        let zeros = Weights::zeros(weights.inputs, weights.width());
        Optimiser {
            mirror_rows: mirror_rows(game, &weights),
            weights,
            first_moments: zeros.clone(),
            second_moments: zeros.clone(),
            updates: 0,
            gradient: zeros,
        }
    }

    /// Trains on the newest batch, and on as many games drawn from the whole buffer, in random order.
    pub(super) fn train<G: Inputs>(
        &mut self,
        game: &G,
        replay_buffer: &[Batch<G::State>],
        rate: f32,
        stream: &mut Stream,
    ) {
        let Some(newest) = replay_buffer.last() else { return };
        let games: Vec<_> = replay_buffer.iter().flatten().collect();
        let replayed = newest.iter().map(|_| games[stream.below(games.len())]);
        let mut samples: Vec<_> = newest.iter().chain(replayed).flatten().collect();
        stream.shuffle(&mut samples);
        let updates = samples.len().div_ceil(MINIBATCH / game.seats()).max(4);
        let mut activations = Activations::default();
        for minibatch in samples.chunks(samples.len().div_ceil(updates).max(1)) {
            // Fetching them all at once overlaps the waits for memory.
            let minibatch: Vec<_> = minibatch.iter().map(|&sample| sample.clone()).collect();
            self.accumulate_gradient(game, &minibatch, &mut activations);
            self.update(rate);
        }
    }

    fn accumulate_gradient<G: Inputs>(
        &mut self,
        game: &G,
        samples: &[Sample<G::State>],
        activations: &mut Activations,
    ) {
        Cpu::best().vector(
            #[inline(always)]
            || {
                for sample in samples {
                    let logits = activations.forward(&self.weights, game, &sample.state, sample.replier);
                    let values = logits.softmax(game.seats());
                    let errors = std::array::from_fn(|side| values[side] - sample.target[side]);
                    activations.backward(&self.weights, &errors, &mut self.gradient);
                }
            },
        );
    }

    /// Takes one step against the gradient, and zeroes it.
    fn update(&mut self, rate: f32) {
        self.updates += 1;
        // The second moments start too low. A warm-up makes up for that, in place of Adam's bias correction.
        let warm_up = (self.updates as f32 * (1.0 - BETA_2)).min(1.0).sqrt();
        Cpu::best().vector(
            #[inline(always)]
            || self.adam_step(rate * warm_up),
        );
    }

    #[inline(always)]
    fn adam_step(&mut self, rate: f32) {
        let decay = 1.0 - rate * WEIGHT_DECAY;
        let blocks = self.weights.blocks;
        let free_blocks = if self.mirror_rows.is_some() { blocks / 2 } else { blocks };
        for row in 0..self.weights.inputs + Weights::EXTRA_ROWS {
            let rate = if row == self.weights.output_row() { rate * OUTPUT_RATE } else { rate };
            for block in 0..free_blocks {
                let index = row * blocks + block;
                let mirror_index = self.mirror_rows.as_ref().map(|rows| rows[row] * blocks + free_blocks + block);
                let own = std::mem::replace(&mut self.gradient.data[index], Block::ZERO);
                let mirrored = match mirror_index {
                    Some(index) => std::mem::replace(&mut self.gradient.data[index], Block::ZERO),
                    None => Block::ZERO,
                };
                let mut weights = self.weights.data[index];
                let mut first = self.first_moments.data[index];
                let mut second = self.second_moments.data[index];
                for lane in 0..LANES {
                    let gradient = own.0[lane] + mirrored.0[lane] + GRADIENT_FLOOR;
                    first.0[lane] = BETA_1 * first.0[lane] + (1.0 - BETA_1) * gradient;
                    second.0[lane] = BETA_2 * second.0[lane] + (1.0 - BETA_2) * gradient * gradient;
                    let step = rate * first.0[lane] / (second.0[lane].sqrt() + EPSILON);
                    weights.0[lane] = clip(weights.0[lane] * decay - step, -MAX_WEIGHT, MAX_WEIGHT);
                }
                self.first_moments.data[index] = first;
                self.second_moments.data[index] = second;
                self.weights.data[index] = weights;
                if let Some(index) = mirror_index {
                    self.weights.data[index] = weights;
                }
            }
        }
    }
}

/// Each row's image in the game's mirror, if it has one and the hidden units can be halved.
fn mirror_rows<G: Inputs>(game: &G, weights: &Weights) -> Option<Vec<usize>> {
    if !weights.blocks.is_multiple_of(2) {
        return None;
    }
    let mut rows = Vec::new();
    for input in 0..weights.inputs {
        rows.push(game.mirror(input).filter(|&image| image < weights.inputs)?);
    }
    rows.extend(weights.inputs..weights.inputs + Weights::EXTRA_ROWS);
    Some(rows)
}
