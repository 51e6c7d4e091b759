//! Scenario files and game records: `docs/scenarios.md` states the language.

mod assertion;
mod files;
mod read;
mod run;
mod write;

pub(crate) use files::find_files;
pub(crate) use read::Scenario;
pub(crate) use run::{Evidence, Fault, run};
pub(crate) use write::Script;

/// The version of the language.
const FORMAT: u32 = 1;
