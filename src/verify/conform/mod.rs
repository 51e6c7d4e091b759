//! Questioning an outside engine: `docs/conformance.md` is the manual.

mod aim;
mod bookkeeping;
mod causes;
mod compare;
mod conformance;
mod evidence;
mod findings;
mod hearing;
mod known;
mod oracle;
mod overlook;
mod question;
mod questionnaire;
mod reply;
mod setups;
mod shrink;
mod sketch;
#[cfg(test)]
mod tests;
mod vectors;

pub(crate) use compare::Kind;
pub(crate) use conformance::{Conformance, Inquiry, conform};
pub(crate) use evidence::Dialect;
pub(crate) use findings::{Finding, Suspicion};
pub(crate) use known::{Known, REFUSAL};
pub(crate) use overlook::read_ignored;
pub(crate) use questionnaire::{MAX_POSITIONS, Questionnaire};
pub(crate) use vectors::vectors;
#[cfg(any(test, feature = "unstable"))]
pub(crate) use {compare::differences, reply::Reply};
