//! A table at which people and agents play, and a session at one in a terminal, whose I/O is a [`Console`].

mod clock;
mod console;
mod hand;
mod history;
mod human;
mod request;
mod session;
mod shelf;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use clock::{Clock, SECONDS_ALLOWED};
pub(crate) use console::{Console, Input, LONGEST_LINE};
pub(crate) use hand::{Hand, Touch};
pub(crate) use history::History;
pub(crate) use request::USUAL_HINT;
pub(crate) use session::{Exit, Session};
pub(crate) use shelf::{Label, Shelf};
pub(crate) use table::{Due, HUMAN, Table, TableOf};
