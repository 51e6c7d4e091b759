//! What Parquet counts as it is played.

use crate::game::Event;

pub(super) const EVENTS: &[Event] = &[
    Event::new("step"),
    Event::new("leap-forward"),
    Event::new("leap-sideways"),
    Event::new("leap-backward"),
    Event::new("slide"),
    Event::new("pass"),
    Event::new("stack").notable(),
    Event::new("unstack").notable(),
    Event::new("goal-void").notable(),
    Event::new("swap"),
];

// Each event's place in that list.
pub(super) const STEP: usize = 0;
pub(super) const LEAP_FORWARD: usize = 1;
pub(super) const LEAP_SIDEWAYS: usize = 2;
pub(super) const LEAP_BACKWARD: usize = 3;
pub(super) const SLIDE: usize = 4;
pub(super) const PASS: usize = 5;
pub(super) const STACK: usize = 6;
pub(super) const UNSTACK: usize = 7;
pub(super) const GOAL_VOID: usize = 8;
pub(super) const SWAP: usize = 9;
