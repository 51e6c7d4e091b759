//! A table at which people and agents play. It does no I/O of its own: all goes through a [`Console`].

mod clock;
mod console;
mod history;
mod human;
mod request;
mod session;
#[cfg(test)]
mod tests;

pub(crate) use clock::SECONDS_ALLOWED;
pub(crate) use console::{Console, Input, LONGEST_LINE};
pub(crate) use history::History;
pub(crate) use session::{Exit, Seat, Session};
