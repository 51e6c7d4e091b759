//! The weights of a network with one hidden layer, and the forward and backward passes through them.
//!
//! Every sum is made in a fixed order and no product is fused, so the results are the same with any instructions.

/// The hidden units that are worked out together.
pub(super) const LANES: usize = 32;

/// Learning makes no weight larger than this, so that sums fit 16 bits when scaled.
pub(super) const MAX_WEIGHT: f32 = 3.0;

/// The numbers of [`LANES`] hidden units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [f32; LANES]);

impl Block {
    pub(super) const ZERO: Block = Block([0.0; LANES]);

    #[inline(always)]
    fn add_scaled(&mut self, other: &Block, factor: f32) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane] * factor;
        }
    }

    #[inline(always)]
    fn sum(&self) -> f32 {
        let eight: [f32; 8] =
            std::array::from_fn(|lane| (self.0[lane] + self.0[lane + 8]) + (self.0[lane + 16] + self.0[lane + 24]));
        let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

/// An input that is not zero: its index and its value.
pub(super) type Input = (u32, f32);

/// A row of numbers for each input, then one for [`Weights::replier_row`], one of biases, and one of output weights.
///
/// The activation is a squared clipped ReLU: a unit's sum is clipped between 0 and 1, and then squared.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Weights {
    pub(super) inputs: usize,
    /// The blocks in a row.
    pub(super) blocks: usize,
    pub(super) data: Vec<Block>,
}

impl Weights {
    /// The rows that follow those of the game's inputs.
    pub(super) const EXTRA_ROWS: usize = 3;

    pub(super) fn zeros(inputs: usize, width: usize) -> Weights {
        let blocks = blocks_for(width);
        Weights { inputs, blocks, data: vec![Block::ZERO; (inputs + Weights::EXTRA_ROWS) * blocks] }
    }

    pub(super) fn width(&self) -> usize {
        self.blocks * LANES
    }

    /// The row of an input that is 1 for the seat that plays a best reply.
    pub(super) fn replier_row(&self) -> usize {
        self.inputs
    }

    pub(super) fn bias_row(&self) -> usize {
        self.inputs + 1
    }

    pub(super) fn output_row(&self) -> usize {
        self.inputs + 2
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[Block] {
        &self.data[row * self.blocks..][..self.blocks]
    }

    /// Sets the first units of a row. Any others stay at zero, and so add nothing to the output.
    pub(super) fn set_row(&mut self, row: usize, numbers: &[f32]) {
        for (block, numbers) in self.data[row * self.blocks..].iter_mut().zip(numbers.chunks(LANES)) {
            block.0[..numbers.len()].copy_from_slice(numbers);
        }
    }

    /// The same network for a game with so many inputs, whose first are these. Any new ones add nothing yet.
    pub(super) fn with_inputs(&self, inputs: usize) -> Weights {
        let (own, extra) = self.data.split_at(self.inputs * self.blocks);
        let mut data = own.to_vec();
        data.resize(inputs * self.blocks, Block::ZERO);
        data.extend_from_slice(extra);
        Weights { inputs, blocks: self.blocks, data }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        self.data.iter().flat_map(|block| block.0)
    }

    pub(super) fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.data.iter_mut().flat_map(|block| &mut block.0)
    }

    /// Multiplies every logit by a factor of at most 2.
    pub(super) fn scale_output(&mut self, factor: f32) {
        let output = self.output_row() * self.blocks;
        for block in &mut self.data[output..] {
            block.0 = block.0.map(|weight| weight * factor);
        }
    }

    /// The logit for some inputs. `hidden` gets each unit's sum, clipped between 0 and 1.
    #[inline(always)]
    pub(super) fn forward(&self, inputs: &[Input], hidden: &mut [Block]) -> f32 {
        // Apart from the loop below, the sums stay in vector registers. Joined with it, they are added one by one.
        for (block, hidden) in hidden[..self.blocks].iter_mut().enumerate() {
            let mut sums = self.data[self.bias_row() * self.blocks + block];
            for &(input, value) in inputs {
                sums.add_scaled(&self.data[input as usize * self.blocks + block], value);
            }
            *hidden = sums;
        }
        let mut outputs = Block::ZERO;
        for (hidden, weights) in hidden.iter_mut().zip(self.row(self.output_row())) {
            for lane in 0..LANES {
                let clipped = clip(hidden.0[lane], 0.0, 1.0);
                hidden.0[lane] = clipped;
                outputs.0[lane] += clipped * clipped * weights.0[lane];
            }
        }
        outputs.sum()
    }

    /// Adds to `gradient` how the loss changes with each weight, given how it changes with the logit.
    #[inline(always)]
    pub(super) fn backward(&self, inputs: &[Input], hidden: &[Block], error: f32, gradient: &mut Weights) {
        let data = &mut gradient.data[..];
        for (block, hidden) in hidden[..self.blocks].iter().enumerate() {
            let output = self.output_row() * self.blocks + block;
            let weights = self.data[output];
            let hidden = *hidden;
            let mut activations = Block::ZERO;
            let mut deltas = Block::ZERO;
            for lane in 0..LANES {
                let clipped = hidden.0[lane];
                activations.0[lane] = clipped * clipped;
                deltas.0[lane] = 2.0 * error * weights.0[lane] * if clipped < 1.0 { clipped } else { 0.0 };
            }
            data[output].add_scaled(&activations, error);
            data[self.bias_row() * self.blocks + block].add_scaled(&deltas, 1.0);
            for &(input, value) in inputs {
                data[input as usize * self.blocks + block].add_scaled(&deltas, value);
            }
        }
    }
}

/// The blocks that clip so many hidden units.
pub(super) fn blocks_for(width: usize) -> usize {
    width.div_ceil(LANES).max(1)
}

/// `clamp` in the form that is one instruction for each bound. What is not a number becomes `least`.
#[inline(always)]
pub(super) fn clip(value: f32, least: f32, most: f32) -> f32 {
    let raised = if value > least { value } else { least };
    if raised < most { raised } else { most }
}
