//! Game logs from servers, as JSON Lines or CSV: `docs/logs.md` is the manual.

mod checker;
mod colours;
mod course;
mod dice;
mod entry;
mod heading;
mod json;
mod ledger;
mod lines;
mod players;
mod read;
mod replay;
mod rows;
mod ruleset;
mod spelling;
mod suggest;
mod summary;
mod umpire;
mod write;

pub(crate) use dice::{Aspect, Audit, LEVEL, Measure, Roller};
pub(crate) use ledger::{Player, Table};
pub(crate) use read::Log;
pub(crate) use replay::Rulebook;
pub(crate) use ruleset::LogOptions;
pub(crate) use spelling::{Column, EXTENSIONS, has_extension};
pub(crate) use suggest::Suggestion;
pub(crate) use summary::{Counts, Problem, Summary};
pub(crate) use write::Format;
