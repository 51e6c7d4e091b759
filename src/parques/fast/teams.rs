//! Who is on whose side, in the fast engine's own terms.

use crate::game::MAX_SEATS;
use crate::parques::rules::{Finish, Partners, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Teams {
    /// Each seat's partner. Without teams that is the seat itself.
    partners: [u8; MAX_SEATS],
    /// For each seat, a bit for every seat that it captures.
    opponents: [u8; MAX_SEATS],
    /// Whether the first colour home ends the game, so that until then everyone plays their own colour in turn.
    pub(super) is_plain: bool,
}

impl Teams {
    pub(super) fn new(rules: &Rules) -> Teams {
        let across = if rules.teams { rules.players / 2 } else { 0 };
        let partners = std::array::from_fn(|seat| (seat as u8 + across) % rules.players);
        let spared = |seat: usize| if rules.partners == Partners::Allies { 1u8 << partners[seat] } else { 0 };
        Teams {
            partners,
            opponents: std::array::from_fn(|seat| !(1 << seat | spared(seat))),
            is_plain: !rules.teams && rules.finish == Finish::First,
        }
    }

    #[inline(always)]
    pub(crate) fn partner(&self, seat: usize) -> usize {
        usize::from(self.partners[seat % MAX_SEATS]) % MAX_SEATS
    }

    /// The lowest seat of a seat's side.
    #[inline(always)]
    pub(crate) fn team(&self, seat: usize) -> usize {
        seat.min(self.partner(seat))
    }

    #[inline(always)]
    pub(super) fn are_opponents(&self, seat: usize, other: usize) -> bool {
        self.opponents[seat % MAX_SEATS] >> (other % MAX_SEATS) & 1 == 1
    }
}
