//! The game itself: its options, and what is worked out from them once.

use super::track::Track;
use crate::cpu::Cpu;
use crate::game::MAX_SEATS;
use crate::parques::rules::{OneDie, Rules};
use crate::parques::shortcuts::Shortcuts;
use crate::random::scale;

/// Parqués under one choice of its options. Seat 0 is Red, and the others follow in playing order.
#[derive(Clone, Debug)]
pub struct Parques {
    pub(in crate::parques) rules: Rules,
    pub(in crate::parques) shortcuts: Shortcuts,
    pub(in crate::parques) cpu: Cpu,
    pub(in crate::parques) track: Track,
    /// A player's tokens at the setup.
    pub(super) setup: [u8; 4],
    /// The least progress at which a last token rolls a single die.
    one_die_from: u8,
}

impl Parques {
    pub(in crate::parques) fn with_rules(rules: Rules) -> Parques {
        let track = Track::new(&rules);
        let setup = [0, 1, 2, 3].map(|token| if token < rules.tokens { 0 } else { track.home });
        let one_die_from = match rules.one_die {
            OneDie::Off => u8::MAX,
            OneDie::HomeRow => track.last + 1,
            OneDie::WithinSix => track.home - 6,
        };
        Parques { rules, shortcuts: Shortcuts::under(&rules), cpu: Cpu::best(), track, setup, one_die_from }
    }

    #[inline(always)]
    pub(in crate::parques) fn players(&self) -> usize {
        usize::from(self.rules.players).min(MAX_SEATS)
    }

    #[inline(always)]
    pub(in crate::parques) fn opponents(&self, mover: usize) -> impl Iterator<Item = usize> {
        (0..self.players()).filter(move |&seat| seat != mover)
    }

    #[inline(always)]
    pub(super) fn rolls_one_die(&self, hand: [u8; 4]) -> bool {
        (hand[0] >= self.one_die_from) & (hand[1] == self.track.home)
    }
}

/// The two dice that a uniform draw gives, in the order that they fall. A single die is the first.
#[inline(always)]
pub(super) fn faces(draw: u32) -> (u8, u8) {
    let both = scale(draw, 36);
    ((both / 6 + 1) as u8, (both % 6 + 1) as u8)
}
