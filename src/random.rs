//! Seeded random streams, whose output is part of the stored formats.

use std::hash::{Hash, Hasher};

/// The version of the dice: of the random streams, and of how a game's are derived from the seed.
pub(crate) const DICE_VERSION: u32 = 1;

/// A source of fair choices: a random [`Stream`], or dice fixed by a script.
pub trait Dice {
    /// One of `0..sides`, all equally likely.
    fn below(&mut self, sides: usize) -> usize;
}

/// The xoshiro128++ generator.
///
/// It is spelled out here because the tuned playouts step many streams side by side and so need its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream(pub(crate) [u32; 4]);

impl Stream {
    /// The stream that `seed` names.
    pub fn new(seed: u64) -> Self {
        let low = derive_seed(seed, 0);
        let high = derive_seed(seed, 1);
        Stream([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }

    /// The next 32 random bits.
    #[inline(always)]
    pub fn draw(&mut self) -> u32 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 9), (d ^ b).rotate_left(11)];
        a.wrapping_add(d).rotate_left(7).wrapping_add(a)
    }

    /// True with the given probability.
    pub fn happens(&mut self, probability: f64) -> bool {
        f64::from(self.draw()) < probability * (1u64 << 32) as f64
    }

    /// The Fisher-Yates shuffle.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl Dice for Stream {
    #[inline(always)]
    fn below(&mut self, sides: usize) -> usize {
        scale(self.draw(), sides as u32) as usize
    }
}

/// Maps a draw onto `0..count`. No draw is rejected, so each value's probability is off by up to 2⁻³².
#[inline(always)]
pub(crate) fn scale(draw: u32, count: u32) -> u32 {
    ((u64::from(draw) * u64::from(count)) >> 32) as u32
}

/// A seed of its own for part `index` of whatever `seed` governs: that output of a SplitMix64 generator.
#[inline]
pub(crate) fn derive_seed(seed: u64, index: u64) -> u64 {
    const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
    // Mixed first, so that seeds a multiple of GAMMA apart do not share their parts.
    mix(mix(seed).wrapping_add(index.wrapping_add(1).wrapping_mul(GAMMA)))
}

/// A seed of its own for the part of a job that is called `name`.
pub(crate) fn named_seed(seed: u64, name: &str) -> u64 {
    name.bytes().fold(derive_seed(seed, name.len() as u64), |seed, byte| derive_seed(seed, byte.into()))
}

/// The output function of SplitMix64.
#[inline]
pub(crate) fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The hash wherever its value reaches a result: in the search's table, and in telling games apart.
///
/// Neither a crate's hash nor a derived `Hash` is promised to stay as it is. So this one is spelled out, the same on
/// every platform, and the built-in games feed it whole numbers by hand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    #[inline]
    pub(crate) fn of(value: impl Hash) -> u64 {
        let mut digest = Digest::default();
        value.hash(&mut digest);
        digest.finish()
    }
}

impl Hasher for Digest {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.wrapping_add(word).wrapping_mul(0xf135_7aea_2e62_a9c5);
    }

    #[inline]
    fn write_u16(&mut self, word: u16) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

/// `N` streams stored word by word, so that a loop over them becomes vector code.
pub(crate) struct Streams<const N: usize>([[u32; N]; 4]);

impl<const N: usize> Streams<N> {
    pub(crate) fn new() -> Self {
        Streams([[0; N]; 4])
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, Stream([a, b, c, d]): Stream) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane], self.0[3][lane]] = [a, b, c, d];
    }

    /// The next draw of one stream, which moves on only if `used`.
    #[inline(always)]
    pub(crate) fn draw_if(&mut self, lane: usize, used: bool) -> u32 {
        let before = [self.0[0][lane], self.0[1][lane], self.0[2][lane], self.0[3][lane]];
        let mut stream = Stream(before);
        let draw = stream.draw();
        let keep = |word: usize| std::hint::select_unpredictable(used, stream.0[word], before[word]);
        self.set(lane, Stream([keep(0), keep(1), keep(2), keep(3)]));
        draw
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::{SplitMix64, Xoshiro128PlusPlus};

    use super::*;

    #[test]
    fn a_stream_is_xoshiro128_plus_plus() {
        let mut ours = Stream::new(7);
        let seed: Vec<u8> = ours.0.iter().flat_map(|word| word.to_le_bytes()).collect();
        let mut theirs = Xoshiro128PlusPlus::from_seed(seed.try_into().unwrap());
        for _ in 0..1000 {
            assert_eq!(ours.draw(), theirs.next_u32());
        }
    }

    #[test]
    fn derived_seeds_are_splitmix64() {
        let mut theirs = SplitMix64::from_seed(mix(7).to_le_bytes());
        for index in 0..100 {
            assert_eq!(derive_seed(7, index), theirs.next_u64());
        }
    }

    #[test]
    fn scaling_reaches_both_ends() {
        assert_eq!([scale(0, 6), scale(1 << 31, 6), scale(u32::MAX, 6)], [0, 3, 5]);
    }
}
