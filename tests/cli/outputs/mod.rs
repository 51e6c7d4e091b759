//! What `simulate`, `match` and `tournament` write, held to their games as the reference engine replays them.
//!
//! The cases are drawn from what each game declares, so a new option is covered without being named here.
//! `FAIRBOARD_CASES=500` tries more of them.

mod matches;
mod simulate;

use std::collections::HashMap;

use fairboard::unstable::{Case, Replayed};
use serde_json::Value;

/// So many cases of each game, and a few in which the options meet that say who has won.
fn cases(usual: u64) -> Vec<Case> {
    let count = std::env::var("FAIRBOARD_CASES").map_or(usual, |count| count.parse().unwrap());
    let mut cases = Vec::new();
    for game in ["parquet", "parques"] {
        cases.extend((0..count).map(|seed| Case::draw(game, seed)));
    }
    let pairs = "red=h1 green=h1 yellow=home blue=home turn=green";
    let race = "red=h1 green=h1 yellow=h1 turn=red";
    let duel = ".b../..y./..../....";
    cases.extend([
        Case { position: Some(pairs.into()), ..short("parques", "tokens=1 teams=on", 2) },
        Case { position: Some(pairs.into()), ..short("parques", "tokens=1 teams=on", 3) },
        Case { position: Some(race.into()), max_turns: 4, ..short("parques", "players=3 tokens=1 finish=places", 3) },
        Case { setup: Some(duel.into()), ..short("parquet", "size=4 stack=1 swap=on half-turn=play", 2) },
    ]);
    for case in &mut cases {
        case.seats = case.open().seats();
    }
    cases
}

fn short(game: &'static str, options: &str, agents: usize) -> Case {
    let options = options.split(' ').map(|option| option.split_once('=').unwrap());
    Case {
        game,
        options: options.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        setup: None,
        position: None,
        forbid: Vec::new(),
        seats: Vec::new(),
        agents: ["random", "random:overlook=0.5", "greedy"][..agents].iter().map(|&name| name.to_owned()).collect(),
        max_turns: 12,
        seed: 1,
    }
}

/// A CSV's row, by the names of its columns.
type Row = HashMap<String, String>;

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// How many seats share a win, by the rules page.
fn team_size(case: &Case) -> usize {
    if case.has("teams", "on") { 2 } else { 1 }
}

/// The part of a game's win that goes to an agent, given the agent who ended in each seat.
fn part_of_win(game: &Replayed, agents: &[String], agent: &str) -> f64 {
    let winners = game.winners();
    let own = winners.iter().filter(|&&seat| agents[seat] == agent).count();
    if own == 0 { 0.0 } else { own as f64 / winners.len() as f64 }
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!(found.as_f64().is_some_and(|found| (found - expected).abs() < 1e-9), "{found} should be {expected}");
}

/// An estimate has this value, and lies within its interval. An end that is `null` is unbounded.
#[track_caller]
fn assert_estimate(estimate: &Value, expected: f64) {
    assert_near(&estimate["estimate"], expected);
    let low = estimate["low"].as_f64().unwrap_or(f64::NEG_INFINITY);
    let high = estimate["high"].as_f64().unwrap_or(f64::INFINITY);
    assert!(low - 1e-9 <= expected && expected <= high + 1e-9, "{estimate}");
}

/// The same for a share, whose interval is within 0 and 1.
#[track_caller]
fn assert_share(estimate: &Value, expected: f64) {
    assert_estimate(estimate, expected);
    assert!(estimate["low"].as_f64().unwrap() >= 0.0 && estimate["high"].as_f64().unwrap() <= 1.0, "{estimate}");
}

/// The cells after a label in a table of the text.
#[track_caller]
fn cells_after<'a>(text: &'a str, label: &str) -> Vec<&'a str> {
    let rest = text.lines().find_map(|line| line.trim_start().strip_prefix(label)?.strip_prefix("  "));
    let rest = rest.unwrap_or_else(|| panic!("no row `{label}` in\n{text}"));
    rest.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}
