//! The places of games that have more to say than who won.

use serde::{Deserialize, Serialize};

use crate::game::MAX_SEATS;

/// Counts by something that has eight values at most, such as a seat, and then by place.
type Counts = [[u64; MAX_SEATS]; MAX_SEATS];

/// The games that ended otherwise than with one winner and the rest level, which a count of wins would describe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Places {
    /// Those that were played out.
    pub(super) games: u64,
    pub(super) by_order: Counts,
    pub(super) by_seat: Counts,
    #[serde(default)]
    pub(super) cut_off: CutOff,
    /// For each player, the wins in a further seat of a game that they had won already.
    #[serde(default)]
    pub(super) repeats: [u64; MAX_SEATS],
}

/// The games that stopped between first place and last, and their wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct CutOff {
    pub(super) games: u64,
    pub(super) by_order: [u64; MAX_SEATS],
    pub(super) by_seat: [u64; MAX_SEATS],
}

impl Places {
    /// The wins beyond one a game, or `None` if these cannot be among `games` games.
    pub(super) fn shared_wins(&self, games: u64) -> Option<u64> {
        let CutOff { games: cut_off, by_order, by_seat } = self.cut_off;
        let counted = self.games.checked_add(cut_off)?;
        let counts = self.by_order.as_flattened().iter().chain(self.by_seat.as_flattened());
        if counted > games || counts.max() > Some(&self.games) || by_order.iter().chain(&by_seat).max() > Some(&cut_off)
        {
            return None;
        }
        let wins: u64 = self.by_seat.iter().map(|places| places[0]).chain(by_seat).sum();
        wins.checked_sub(counted)
    }

    pub(super) fn merge(&mut self, other: &Places) {
        self.games += other.games;
        self.cut_off.games += other.cut_off.games;
        add(self.by_order.as_flattened_mut(), other.by_order.as_flattened());
        add(self.by_seat.as_flattened_mut(), other.by_seat.as_flattened());
        add(&mut self.cut_off.by_order, &other.cut_off.by_order);
        add(&mut self.cut_off.by_seat, &other.cut_off.by_seat);
        add(&mut self.repeats, &other.repeats);
    }
}

fn add(counts: &mut [u64], more: &[u64]) {
    for (count, more) in counts.iter_mut().zip(more) {
        *count = count.saturating_add(*more);
    }
}
