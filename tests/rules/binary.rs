//! The binary must play the plain playout's games, as the reference accepts them, at each level of this processor.
//!
//! Only an optimised build has vector code, so CI names the installed one in `FAIRBOARD`, and it gets more games.

use std::process::Command;

use fairboard::game::Batch;
use fairboard::unstable::{cpu_levels, refereed_games};
use libtest_mimic::Trial;
use serde_json::Value;

use crate::playouts::TABLES;
use crate::strategies::{property, rules};
use crate::{GAMES, case};

pub(crate) fn cases() -> Vec<Trial> {
    let installed = std::env::var("FAIRBOARD").ok();
    let scale = if installed.is_some() { 10 } else { 1 };
    let binary = installed.unwrap_or_else(|| env!("CARGO_BIN_EXE_fairboard").to_owned());
    let mut cases = Vec::new();
    for (game, rules, games, max_turns) in TABLES {
        let binary = binary.clone();
        let batch = Batch::new(3, 0..games * u64::from(scale), max_turns);
        cases.push(case(format!("binary::{game}::under [{rules}]"), move || {
            plays_alike(&binary, game, rules, &batch).unwrap();
        }));
    }
    for game in GAMES {
        let binary = binary.clone();
        cases.push(property(format!("binary::{game}::random_options"), 5 * scale, rules(game), move |rules| {
            plays_alike(&binary, game, rules, &Batch::new(4, 0..80, 100))
        }));
    }
    cases
}

fn plays_alike(binary: &str, game: &str, rules: &str, batch: &Batch) -> Result<(), String> {
    let (rows, actions) = refereed_games(game, rules, batch)?;
    for cpu in cpu_levels() {
        // The lanes show their actions only for a log, so each output has a run of its own.
        let simulate = |output: &str| {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("games");
            let run = format!("--seed {} --games {} --max-turns {}", batch.seed, batch.games.end, batch.max_turns);
            let mut command = Command::new(binary);
            command.args(["simulate", game]).args(run.split(' ')).arg(output).arg(&file).env("FAIRBOARD_CPU", cpu);
            let ran = command.args(rules.split_whitespace().flat_map(|rule| ["-r", rule])).output().unwrap();
            assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
            std::fs::read_to_string(file).unwrap()
        };
        compare(cpu, "row", simulate("--csv").lines().skip(1), rows.lines())?;
        let log = simulate("--log");
        let logged = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["actions"].to_string());
        compare(cpu, "actions", logged, actions.iter().map(|actions| Value::from(actions.as_slice()).to_string()))?;
    }
    Ok(())
}

/// Names the first game that differs.
fn compare<T: PartialEq + std::fmt::Debug>(
    cpu: &str,
    what: &str,
    mut found: impl Iterator<Item = T>,
    expected: impl Iterator<Item = T>,
) -> Result<(), String> {
    for (index, expected) in expected.map(Some).chain([None]).enumerate() {
        let found = found.next();
        if found != expected {
            return Err(format!("on {cpu}, game {index} has the {what} {found:?}, and the plain playout {expected:?}"));
        }
    }
    Ok(())
}
