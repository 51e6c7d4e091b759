//! What a solver tells of its work while it goes on.

/// How far a solver has come.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// Looking for positions, which take up `bytes` of the `limit` so far.
    Exploring { found: u64, bytes: u64, limit: u64 },
    /// Putting them in order.
    Ordering,
    /// Working out their values under a kind of `play`, and on this `sweep` of the ones in hand.
    Valuing { play: &'static str, settled: u64, total: u64, sweep: u32 },
}

/// Someone to tell.
pub(super) type Report<'a> = &'a (dyn Fn(Progress) + Sync);
