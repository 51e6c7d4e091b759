//! The numbers of a network with one hidden layer, and the arithmetic forwards and backwards through them.
//!
//! Every sum is made in a fixed order and no product is fused, so the results are the same with any instructions.

/// The hidden units that are worked out together.
pub(super) const LANES: usize = 32;

/// Learning makes no weight larger than this, so that sums fit 16 bits when scaled.
pub(super) const LIMIT: f32 = 3.0;

/// The numbers of [`LANES`] hidden units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [f32; LANES]);

impl Block {
    pub(super) const ZERO: Block = Block([0.0; LANES]);

    #[inline(always)]
    fn add(&mut self, other: &Block, times: f32) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane] * times;
        }
    }

    #[inline(always)]
    fn total(&self) -> f32 {
        let eight: [f32; 8] =
            std::array::from_fn(|lane| (self.0[lane] + self.0[lane + 8]) + (self.0[lane + 16] + self.0[lane + 24]));
        let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

/// An input that is not zero: its index and its value.
pub(super) type Input = (u32, f32);

/// A row of numbers for each input, then one for [`Weights::role`], one of biases, and one of output weights.
///
/// A hidden unit's output is the square of its sum, held between 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Weights {
    pub(super) inputs: usize,
    /// The blocks in a row.
    pub(super) blocks: usize,
    pub(super) cells: Vec<Block>,
}

impl Weights {
    /// The rows that follow those of the game's inputs.
    pub(super) const EXTRA_ROWS: usize = 3;

    pub(super) fn zeros(inputs: usize, width: usize) -> Weights {
        let blocks = blocks_for(width);
        Weights { inputs, blocks, cells: vec![Block::ZERO; (inputs + Weights::EXTRA_ROWS) * blocks] }
    }

    pub(super) fn width(&self) -> usize {
        self.blocks * LANES
    }

    /// The row of an input that is 1 for the seat that plays a best reply.
    pub(super) fn role(&self) -> usize {
        self.inputs
    }

    pub(super) fn bias(&self) -> usize {
        self.inputs + 1
    }

    pub(super) fn output(&self) -> usize {
        self.inputs + 2
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[Block] {
        &self.cells[row * self.blocks..][..self.blocks]
    }

    /// Sets the first units of a row. Any others stay at zero, and so add nothing to the output.
    pub(super) fn set_row(&mut self, row: usize, numbers: &[f32]) {
        for (block, numbers) in self.cells[row * self.blocks..].iter_mut().zip(numbers.chunks(LANES)) {
            block.0[..numbers.len()].copy_from_slice(numbers);
        }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        self.cells.iter().flat_map(|block| block.0)
    }

    pub(super) fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.cells.iter_mut().flat_map(|block| &mut block.0)
    }

    /// Multiplies every standing by a factor of at most 2.
    pub(super) fn sharpen(&mut self, factor: f32) {
        let output = self.output() * self.blocks;
        self.cells[output..].iter_mut().flat_map(|block| &mut block.0).for_each(|weight| *weight *= factor);
    }

    /// The standing for some inputs. `hidden` gets each unit's sum, held between 0 and 1.
    #[inline(always)]
    pub(super) fn forward(&self, inputs: &[Input], hidden: &mut [Block]) -> f32 {
        // Apart from the loop below, the sums stay in vector registers. Joined with it, they are added one by one.
        for (block, hidden) in hidden[..self.blocks].iter_mut().enumerate() {
            let mut sums = self.cells[self.bias() * self.blocks + block];
            for &(input, value) in inputs {
                sums.add(&self.cells[input as usize * self.blocks + block], value);
            }
            *hidden = sums;
        }
        let mut outputs = Block::ZERO;
        for (hidden, weights) in hidden.iter_mut().zip(self.row(self.output())) {
            for lane in 0..LANES {
                let held = hold(hidden.0[lane], 0.0, 1.0);
                hidden.0[lane] = held;
                outputs.0[lane] += held * held * weights.0[lane];
            }
        }
        outputs.total()
    }

    /// Adds to `gradient` how the loss changes with each weight, given how it changes with the standing.
    #[inline(always)]
    pub(super) fn backward(&self, inputs: &[Input], hidden: &[Block], error: f32, gradient: &mut Weights) {
        let cells = &mut gradient.cells[..];
        for (block, hidden) in hidden[..self.blocks].iter().enumerate() {
            let output = self.output() * self.blocks + block;
            let weights = self.cells[output];
            let hidden = *hidden;
            let mut squares = Block::ZERO;
            let mut slopes = Block::ZERO;
            for lane in 0..LANES {
                let held = hidden.0[lane];
                squares.0[lane] = held * held;
                slopes.0[lane] = 2.0 * error * weights.0[lane] * if held < 1.0 { held } else { 0.0 };
            }
            cells[output].add(&squares, error);
            cells[self.bias() * self.blocks + block].add(&slopes, 1.0);
            for &(input, value) in inputs {
                cells[input as usize * self.blocks + block].add(&slopes, value);
            }
        }
    }
}

/// The blocks that hold so many hidden units.
pub(super) fn blocks_for(width: usize) -> usize {
    width.div_ceil(LANES).max(1)
}

/// `clamp` in the form that is one instruction for each bound. What is not a number becomes `least`.
#[inline(always)]
pub(super) fn hold(value: f32, least: f32, most: f32) -> f32 {
    let raised = if value > least { value } else { least };
    if raised < most { raised } else { most }
}
