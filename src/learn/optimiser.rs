//! Fitting the weights to lessons: Adam on the cross-entropy of the chances.

use super::episode::{Batch, Lesson};
use super::math::uniform;
use super::network::Reading;
use super::weights::{Block, LANES, LIMIT, Weights, hold};
use crate::cpu::Cpu;
use crate::game::{Dice, Inputs, Stream};

/// The sizes of the weights before any learning. Every unit starts between its bounds.
const FIRST_WEIGHTS: f32 = 0.04;
const FIRST_BIAS: f32 = 0.3;
const FIRST_OUTPUTS: f32 = 1.2;

/// The lessons for one update, times the seats that each teaches about.
const VIEWS: usize = 1024;

/// How fast the weights shrink, for a rate of 1. Larger ones would hold most units at 0 or 1, where they cannot learn.
const DECAY: f32 = 0.04;

/// How much faster than the others the output weights learn.
const OUTPUT_RATE: f32 = 4.0;

/// A weight whose gradients are much smaller than this hardly moves.
const CALM: f32 = 1e-3;

/// How much of the running means of the gradient and of its square outlasts an update.
const KEEP_MEAN: f32 = 0.9;
const KEEP_SQUARE: f32 = 0.995;

/// Added to each gradient, so that the means of an input that never occurs do not sink into slow subnormal numbers.
const FLOOR: f32 = 1e-12;

pub(super) struct Optimiser {
    pub(super) weights: Weights,
    pub(super) means: Weights,
    pub(super) squares: Weights,
    /// The updates made so far.
    pub(super) updates: u64,
    gradient: Weights,
    /// For a game with a mirror, each row's image. The second half of the hidden units is then the first half seen
    /// in the mirror, so every lesson teaches its mirror image too.
    images: Option<Vec<usize>>,
}

impl Optimiser {
    /// Starts from small random weights.
    pub(super) fn new<G: Inputs>(game: &G, stream: &mut Stream) -> Optimiser {
        let mut weights = Weights::zeros(game.inputs(), game.tuning().width);
        let mut noise = |size: f32| size * (2.0 * uniform(stream.draw()) - 1.0);
        let outputs: Vec<f32> = (0..weights.width()).map(|_| noise(FIRST_OUTPUTS)).collect();
        // How much the standing rises when every unit's sum rises by its own output weight.
        let slope: f32 = outputs.iter().map(|output| 2.0 * FIRST_BIAS * output * output).sum();
        let role = weights.role();
        let bias = weights.bias();
        for (index, weight) in weights.numbers_mut().enumerate() {
            let output = outputs[index % outputs.len()];
            *weight = match index / outputs.len() {
                row if row < role => hold(noise(FIRST_WEIGHTS) + game.hunch(row) * output / slope, -LIMIT, LIMIT),
                row if row == role => 0.0,
                row if row == bias => FIRST_BIAS,
                _ => output,
            };
        }
        Optimiser::starting_from(game, weights)
    }

    pub(super) fn starting_from<G: Inputs>(game: &G, weights: Weights) -> Optimiser {
        let zeros = Weights::zeros(weights.inputs, weights.width());
        let image = |row: usize| match row < weights.inputs {
            true => game.mirror(row).filter(|&image| image < weights.inputs),
            false => Some(row),
        };
        let images: Option<Vec<usize>> = (0..weights.inputs + Weights::EXTRA_ROWS).map(image).collect();
        let images = images.filter(|_| weights.blocks.is_multiple_of(2));
        Optimiser { weights, means: zeros.clone(), squares: zeros.clone(), updates: 0, gradient: zeros, images }
    }

    /// Learns from the newest batch, and again from as many games drawn from all the recent ones, in random order.
    pub(super) fn study<G: Inputs>(&mut self, game: &G, recent: &[Batch<G::State>], rate: f32, stream: &mut Stream) {
        let Some(newest) = recent.last() else { return };
        let games: Vec<_> = recent.iter().flatten().collect();
        let again = newest.iter().map(|_| games[stream.below(games.len())]);
        let mut lessons: Vec<_> = newest.iter().chain(again).flatten().collect();
        (1..lessons.len()).rev().for_each(|last| lessons.swap(last, stream.below(last + 1)));
        let updates = lessons.len().div_ceil(VIEWS / game.seats()).max(4);
        let mut reading = Reading::default();
        for some in lessons.chunks(lessons.len().div_ceil(updates).max(1)) {
            // Fetching them all at once overlaps the waits for memory.
            let some: Vec<_> = some.iter().map(|&lesson| lesson.clone()).collect();
            self.learn(game, &some, rate, &mut reading);
        }
    }

    /// Makes one update.
    fn learn<G: Inputs>(&mut self, game: &G, lessons: &[Lesson<G::State>], rate: f32, reading: &mut Reading) {
        Cpu::best().vector(
            #[inline(always)]
            || {
                for lesson in lessons {
                    let standings = reading.read(&self.weights, game, &lesson.state, lesson.replier);
                    let chances = standings.chances(game.seats());
                    let errors = std::array::from_fn(|seat| chances[seat] - lesson.target[seat]);
                    reading.blame(&self.weights, &errors, &mut self.gradient);
                }
                self.update(rate);
            },
        );
    }

    #[inline(always)]
    fn update(&mut self, rate: f32) {
        self.updates += 1;
        // The running squares start too low, which a slow start makes up for.
        let rate = rate * (self.updates as f32 * (1.0 - KEEP_SQUARE)).min(1.0).sqrt();
        let shrink = 1.0 - rate * DECAY;
        let blocks = self.weights.blocks;
        let free = if self.images.is_some() { blocks / 2 } else { blocks };
        for row in 0..self.weights.inputs + Weights::EXTRA_ROWS {
            let rate = if row == self.weights.output() { rate * OUTPUT_RATE } else { rate };
            for block in 0..free {
                let cell = row * blocks + block;
                let twin = self.images.as_ref().map(|images| images[row] * blocks + free + block);
                let own = std::mem::replace(&mut self.gradient.cells[cell], Block::ZERO);
                let other =
                    twin.map_or(Block::ZERO, |twin| std::mem::replace(&mut self.gradient.cells[twin], Block::ZERO));
                let mut weights = self.weights.cells[cell];
                let mut means = self.means.cells[cell];
                let mut squares = self.squares.cells[cell];
                for lane in 0..LANES {
                    let slope = own.0[lane] + other.0[lane] + FLOOR;
                    means.0[lane] = KEEP_MEAN * means.0[lane] + (1.0 - KEEP_MEAN) * slope;
                    squares.0[lane] = KEEP_SQUARE * squares.0[lane] + (1.0 - KEEP_SQUARE) * slope * slope;
                    let step = rate * means.0[lane] / (squares.0[lane].sqrt() + CALM);
                    weights.0[lane] = hold(weights.0[lane] * shrink - step, -LIMIT, LIMIT);
                }
                self.means.cells[cell] = means;
                self.squares.cells[cell] = squares;
                self.weights.cells[cell] = weights;
                if let Some(twin) = twin {
                    self.weights.cells[twin] = weights;
                }
            }
        }
    }
}
