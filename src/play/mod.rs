//! A table at which people and agents play. It does no I/O of its own: all goes through a [`Console`].

mod clock;
mod console;
mod dialogue;
mod history;
mod request;
mod sitting;
#[cfg(test)]
mod tests;

pub(crate) use clock::ALLOWANCE;
pub(crate) use console::{Console, Heard, LONGEST_LINE};
pub(crate) use history::History;
pub(crate) use sitting::{Parting, Seat, Sitting};
