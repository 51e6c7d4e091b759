//! The places of games that have more to say than who won.

use serde::{Deserialize, Serialize};

use crate::game::MAX_SEATS;

/// Counts by something that has eight values at most, such as a seat, and then by place.
type Counts = [[u64; MAX_SEATS]; MAX_SEATS];

/// The games that ended otherwise than with one winner and the rest level, which a count of wins would describe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Places {
    pub(super) games: u64,
    pub(super) by_order: Counts,
    pub(super) by_seat: Counts,
}

impl Places {
    /// The wins beyond one a game, or `None` if these cannot be among `games` games.
    pub(super) fn shared_wins(&self, games: u64) -> Option<u64> {
        let counts = self.by_order.as_flattened().iter().chain(self.by_seat.as_flattened());
        let fits = self.games <= games && counts.max() <= Some(&self.games);
        fits.then(|| self.by_seat.iter().map(|places| places[0]).sum::<u64>())?.checked_sub(self.games)
    }

    pub(super) fn merge(&mut self, other: &Places) {
        self.games += other.games;
        for (own, more) in [(&mut self.by_order, &other.by_order), (&mut self.by_seat, &other.by_seat)] {
            own.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(count, more)| *count += more);
        }
    }
}
