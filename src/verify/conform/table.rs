//! Finding the table that an engine plays at, where it refuses the positions of the one given.

use std::collections::{HashSet, VecDeque};

use super::engine::Stop;
use super::oracle::Consult;
use super::reply::Reply;
use crate::options::Settings;

/// The most setups that are tried.
const MAX_SETUPS: usize = 2000;

/// The nearest options whose setup the engine gives an answer to: other colours, other counts, another size.
pub(super) fn find(
    consult: Consult,
    given: &Settings,
    ask: &mut dyn FnMut(String) -> Result<Reply, Stop>,
) -> Result<Option<Settings>, Stop> {
    let mut tried = HashSet::from([consult(given).setup()]);
    let mut nearest = VecDeque::from([given.clone()]);
    while let Some(settings) = nearest.pop_front() {
        // A set has hundreds of values, so it is changed only once.
        let sets = settings.other_sets().filter(|&(option, _)| !settings.is_set_apart(given, option));
        for (_, other) in settings.neighbours().chain(sets).filter(|(_, other)| other.check().is_ok()) {
            let setup = consult(&other).setup();
            if tried.len() > MAX_SETUPS {
                return Ok(None);
            } else if !tried.insert(setup.clone()) {
                continue;
            } else if let Reply::Answered { .. } = ask(setup)? {
                return Ok(Some(other));
            }
            nearest.push_back(other);
        }
    }
    Ok(None)
}
