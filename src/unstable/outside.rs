//! The readers of what other people's programs write, on raw bytes.

use serde_json::{Value, json};

use super::{Choices, find};
use crate::catalog::{GameId, with_game};
use crate::game::{Configurable, Game, Probe, Refereed};
use crate::options::Settings;
use crate::report::logs::LogReport;
use crate::text::Source;
use crate::verify::conform::{Reply, differences, read_known};
use crate::verify::lockstep::pick;
use crate::verify::logs::{Log, Venue};

/// Checks a game log, JSON Lines or CSV, and gives its case as `check --json` does.
pub fn check_log(bytes: &[u8]) -> Value {
    let venue = Venue { rulebooks: &GameId::rulebooks(), game: None, overrule: &|_| Ok(()) };
    let (mut log, mut report) = (Log::new(bytes, &venue), LogReport::new("log".to_owned()));
    log.by_ref().for_each(|problem| drop(report.add(problem)));
    json!(report.case(&log.summary(), true))
}

/// Judges a line as an engine's answer for an arbitrary position, and gives the differences, or how the line breaks
/// the protocol.
pub fn judge_reply(game: &str, mut choices: Choices<'_>, line: &[u8]) -> Result<Value, String> {
    let (reply, settings) = (Reply::read(line)?, Settings::random(find(game).about().schema, &mut choices));
    with_game!(find(game), G => {
        let reference = G::with_settings(&settings).reference();
        let mut position = reference.scatter(&mut choices);
        let action = pick(&reference, &position, &reference.legal(&position), &mut choices);
        reference.apply(&mut position, action);
        Ok(json!(differences(&reference, &position, &reply)))
    })
}

/// The clauses in a list of known failures.
pub fn read_known_failures(game: &str, bytes: &[u8]) -> Result<Vec<&'static str>, String> {
    read_known(&Source::from_bytes("known.txt", bytes), find(game).about()).map_err(|error| error.to_string())
}
