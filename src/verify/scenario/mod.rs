//! Scenario files and game records: `docs/scenarios.md` states the language.

mod assertion;
mod exercised;
mod expect;
mod fault;
mod files;
mod read;
mod run;
mod runner;
mod write;

pub(crate) use exercised::Exercised;
pub(crate) use fault::Fault;
pub(crate) use files::{SAVED, find_files};
pub(crate) use read::{Scenario, citable_clauses};
pub(crate) use run::run;
pub(crate) use write::Script;
