//! States as keys, so that a solver can tell when it meets one again.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Game;

/// A game whose states can be told apart, which is all that [`Solver`](crate::solve::Solver) asks.
pub trait Keyed: Game {
    /// What is kept of each state. A small state can be its own key.
    type Key: Eq + Hash + Send + Sync;

    /// A state's key. Two states may share one only if the same can happen from both: the same seats act, and the
    /// same actions, with the same weights, end the same turns and lead to the same keys and outcomes.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// Whether the rules prove that the setup leads to more than so many keys at the start of a turn, so that a solver
    /// can refuse at once. `false` proves nothing.
    fn surely_exceeds(&self, _positions: u64) -> bool {
        false
    }
}

/// A key that needs no knowledge of the rules: 128 bits of a strong hash of the whole state. Among the most positions
/// that a solver can hold, two share one less than once in 10²⁰ times.
#[cold]
pub(crate) fn fingerprint(state: &impl Hash) -> u128 {
    let half = |which: u8| {
        let mut hasher = DefaultHasher::new();
        (which, state).hash(&mut hasher);
        u128::from(hasher.finish())
    };
    half(0) << 64 | half(1)
}

/// The number of ways to choose `k` things from `n`, by which keys number the ways to place pieces.
pub(crate) const fn choose(n: u64, k: u64) -> u64 {
    let mut ways = 1;
    let mut chosen = 0;
    while chosen < k {
        ways = ways * n.saturating_sub(chosen) / (chosen + 1);
        chosen += 1;
    }
    ways
}
