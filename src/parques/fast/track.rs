//! The fast engine's geometry. A token is its *progress*: 0 in jail, 1 on its start square, and so on up to home.

use crate::game::MAX_SEATS;
use crate::parques::action::Place;
use crate::parques::rules::{Rules, Seating};

#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// The number of track squares.
    pub(crate) length: u8,
    /// The progress of the last track square.
    pub(crate) last: u8,
    /// The progress of home.
    pub(crate) home: u8,
    /// The track squares before each seat's start.
    pub(crate) offsets: [u8; MAX_SEATS],
    /// For each seat and progress, the track square, or 0 off the track.
    squares: Box<[[u8; 256]; MAX_SEATS]>,
    /// The same, with 0 on safe squares too. Past home it has the squares that a bounce comes back to.
    exposed: Box<[[u8; 256]; MAX_SEATS]>,
}

/// Whether a progress on the track is a safe square, which is the same for every seat.
#[inline(always)]
pub(crate) fn is_safe(progress: u8) -> bool {
    // 16 is −1 modulo 17, so this is the progress modulo 17, from −8 to 15, and needs no division.
    let residue = (progress & 15) as i8 - (progress >> 4) as i8;
    (residue == 1) | (residue == 8) | (residue == 13) | (residue == -4)
}

impl Track {
    pub(super) fn new(rules: &Rules) -> Track {
        let length = 17 * rules.arms;
        let spread_over = if rules.seating == Seating::Spread { rules.arms } else { rules.players };
        let mut named = rules.colours;
        let offsets = std::array::from_fn(|seat| {
            let unnamed = seat as u8 % rules.players * spread_over / rules.players;
            let arm = if named == 0 { unnamed } else { named.trailing_zeros() as u8 };
            named &= named.wrapping_sub(1);
            17 * arm
        });
        let last = length - 4;
        let home = last + 8;
        let table = |keep: fn(u8) -> bool| {
            Box::new(offsets.map(|offset| {
                let mut squares = [0; 256];
                for progress in (1..=last).filter(|&progress| keep(progress)) {
                    squares[usize::from(progress)] = (offset + progress - 1) % length + 1;
                }
                squares
            }))
        };
        let mut exposed = table(|progress| !is_safe(progress));
        if rules.bounce {
            for squares in exposed.iter_mut() {
                (1..12).for_each(|over| squares[usize::from(home + over)] = squares[usize::from(home - over)]);
            }
        }
        Track { length, last, home, offsets, squares: table(|_| true), exposed }
    }

    /// Where so many steps take a token, coming back from home by any that are left over.
    #[inline(always)]
    pub(super) fn advance(&self, progress: u8, steps: u8) -> u8 {
        self.home.saturating_sub(self.home.abs_diff(progress.saturating_add(steps)))
    }

    /// The track square of a seat's token, or 0.
    #[inline(always)]
    pub(crate) fn square(&self, seat: usize, progress: u8) -> u8 {
        self.squares[seat % MAX_SEATS][usize::from(progress)]
    }

    /// The track square on which a seat's token can capture and be captured, or 0.
    #[inline(always)]
    pub(crate) fn exposed(&self, seat: usize, progress: u8) -> u8 {
        self.exposed[seat % MAX_SEATS][usize::from(progress)]
    }

    #[inline(always)]
    pub(crate) fn in_play(&self, progress: u8) -> bool {
        (progress != 0) & (progress < self.home)
    }

    #[inline(always)]
    pub(super) fn place(&self, seat: usize, progress: u8) -> Place {
        match self.square(seat, progress) {
            0 if progress == 0 => Place::Jail,
            0 if progress >= self.home => Place::Home,
            0 => Place::Row(progress - self.last),
            square => Place::Track(square),
        }
    }

    /// The progress of a seat's token in this place. It is past `last` for a track square that the seat never visits.
    #[inline(always)]
    pub(crate) fn progress(&self, seat: usize, place: Place) -> u8 {
        let offset = self.offsets[seat % MAX_SEATS];
        match place {
            Place::Jail => 0,
            Place::Track(square) => {
                square.wrapping_sub(offset).wrapping_add(if square > offset { 0 } else { self.length })
            }
            Place::Row(square) => self.last.wrapping_add(square),
            Place::Home => self.home,
        }
    }
}
