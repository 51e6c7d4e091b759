//! Questioning an outside engine: `docs/conformance.md` is the manual.

mod aim;
mod compare;
mod conformance;
mod dialect;
mod engine;
mod findings;
mod hearing;
mod known;
mod question;
mod questionnaire;
mod reply;
mod shrink;
#[cfg(test)]
mod tests;
mod vectors;

pub(crate) use compare::Kind;
pub(crate) use conformance::{Conformance, conform};
pub(crate) use dialect::Dialect;
pub(crate) use engine::{Breakdown, Engine};
pub(crate) use findings::Finding;
pub(crate) use known::read_known;
pub(crate) use questionnaire::{MAX_POSITIONS, Questionnaire};
pub(crate) use vectors::vectors;
#[cfg(any(test, feature = "unstable"))]
pub(crate) use {compare::differences, reply::Reply};
