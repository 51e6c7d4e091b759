//! The board's geometry, as the rules page states it. The fast engine works out its own.

use super::action::Place;
use super::rules::{COLOURS, Rules, Seating};

pub(super) const ARM: u8 = 17;
pub(super) const HOME_ROW: u8 = 7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub(super) rules: Rules,
}

impl Board {
    pub(super) fn seats(&self) -> std::ops::Range<usize> {
        0..self.rules.players.into()
    }

    /// The number of track squares.
    pub(super) fn track(&self) -> u8 {
        ARM * self.rules.arms
    }

    pub(super) fn arm(&self, seat: usize) -> u8 {
        match self.rules.seating {
            Seating::Spread => seat as u8 * self.rules.arms / self.rules.players,
            Seating::Adjacent => seat as u8,
        }
    }

    pub(super) fn colour(&self, seat: usize) -> &'static str {
        COLOURS[usize::from(self.arm(seat))]
    }

    pub(super) fn start(&self, seat: usize) -> Place {
        Place::Track(ARM * self.arm(seat) + 1)
    }

    pub(super) fn is_safe(&self, square: u8) -> bool {
        matches!(square % ARM, 1 | 8 | 13)
    }

    /// The place one step on for a seat's token. There is none from jail, or from home.
    pub(super) fn step(&self, seat: usize, place: Place) -> Option<Place> {
        let arm_before = (self.arm(seat) + self.rules.arms - 1) % self.rules.arms;
        let last_track_square = ARM * arm_before + 13;
        match place {
            Place::Jail | Place::Home => None,
            Place::Track(square) if square == last_track_square => Some(Place::Row(1)),
            Place::Track(square) => Some(Place::Track(square % self.track() + 1)),
            Place::Row(HOME_ROW..) => Some(Place::Home),
            Place::Row(square) => Some(Place::Row(square + 1)),
        }
    }

    /// The places that a seat's token comes to after `from`, as far as home.
    pub(super) fn onwards(&self, seat: usize, from: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(from), move |&place| self.step(seat, place)).skip(1)
    }

    /// Where so many steps lead, unless they overshoot home.
    pub(super) fn advance(&self, seat: usize, from: Place, steps: u8) -> Option<Place> {
        (0..steps).try_fold(from, |place, _| self.step(seat, place))
    }

    /// The steps that a seat's token has made to be here, with jail below the start; `None` if it never comes here.
    pub(super) fn progress(&self, seat: usize, place: Place) -> Option<i16> {
        let track = i16::from(self.track());
        let start = i16::from(ARM * self.arm(seat) + 1);
        let last = track - 5;
        match place {
            Place::Jail => Some(-1),
            Place::Track(square) => Some((i16::from(square) - start).rem_euclid(track)).filter(|&steps| steps <= last),
            Place::Row(square) => Some(last + i16::from(square)),
            Place::Home => Some(last + i16::from(HOME_ROW) + 1),
        }
    }
}
