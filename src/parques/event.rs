//! What Parqués counts as it is played.

use crate::game::Event;

pub(super) const EVENTS: &[Event] = &[
    Event::new("roll").in_column("rolls"),
    Event::new("capture").in_column("captures").notable(),
    Event::new("huff").in_column("huffs"),
    Event::new("release"),
    Event::new("missed-capture").notable(),
    Event::new("extra-roll"),
    Event::new("third-double"),
    Event::new("jail-turn"),
    Event::new("stopover"),
];

// Each event's place in that list.
pub(super) const ROLL: usize = 0;
pub(super) const CAPTURE: usize = 1;
pub(super) const HUFF: usize = 2;
pub(super) const RELEASE: usize = 3;
pub(super) const MISSED_CAPTURE: usize = 4;
pub(super) const EXTRA_ROLL: usize = 5;
pub(super) const THIRD_DOUBLE: usize = 6;
pub(super) const JAIL_TURN: usize = 7;
pub(super) const STOPOVER: usize = 8;
