//! Fitting the weights to lessons: Adam on the cross-entropy of the chances.

use super::episode::Lesson;
use super::math::uniform;
use super::network::Reading;
use super::weights::{Block, LANES, LIMIT, Weights, hold};
use crate::cpu::Cpu;
use crate::game::{Inputs, Stream};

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
        let (width, role, bias) = (weights.width(), weights.role(), weights.bias());
        for (index, weight) in weights.numbers_mut().enumerate() {
            let noise = 2.0 * uniform(stream.draw()) - 1.0;
            *weight = match index / width {
                row if row < role => 0.1 * noise,
                row if row == role => 0.0,
                row if row == bias => 0.2,
                _ => 0.2 * noise,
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

    /// Makes one update from a few lessons.
    pub(super) fn learn<G: Inputs>(
        &mut self,
        game: &G,
        lessons: &[&Lesson<G::State>],
        rate: f32,
        reading: &mut Reading,
    ) {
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
        let shrink = 1.0 - rate * 0.0;
        let eps = 1e-3;
        let blocks = self.weights.blocks;
        let free = if self.images.is_some() { blocks / 2 } else { blocks };
        for row in 0..self.weights.inputs + Weights::EXTRA_ROWS {
            for block in 0..free {
                let cell = row * blocks + block;
                let twin = self.images.as_ref().map(|images| images[row] * blocks + free + block);
                let own = std::mem::replace(&mut self.gradient.cells[cell], Block::ZERO);
                let other =
                    twin.map_or(Block::ZERO, |twin| std::mem::replace(&mut self.gradient.cells[twin], Block::ZERO));
                let mut weights = self.weights.cells[cell];
                let (mut means, mut squares) = (self.means.cells[cell], self.squares.cells[cell]);
                for lane in 0..LANES {
                    let slope = own.0[lane] + other.0[lane] + FLOOR;
                    means.0[lane] = KEEP_MEAN * means.0[lane] + (1.0 - KEEP_MEAN) * slope;
                    squares.0[lane] = KEEP_SQUARE * squares.0[lane] + (1.0 - KEEP_SQUARE) * slope * slope;
                    let step = rate * means.0[lane] / (squares.0[lane].sqrt() + eps);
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
