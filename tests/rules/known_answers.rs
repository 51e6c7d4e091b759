//! Answers worked out by other programs, which `tests/data/README.md` describes.

use fairboard::unstable::perft;
use libtest_mimic::Trial;
use serde_json::Value;

use crate::{GAMES, ask, case};

pub(crate) fn cases() -> Vec<Trial> {
    let mut cases = Vec::new();
    for (engine, by_reference, most_leaves) in [("fast", false, 2_000_000), ("reference", true, 20_000)] {
        for game in GAMES {
            cases.push(case(format!("vectors::{game}::{engine}"), move || vectors(game, by_reference)));
            cases.push(case(format!("perft::{game}::{engine}"), move || perfts(game, by_reference, most_leaves)));
        }
    }
    cases
}

fn lines(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("tests/data/{file}.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn vectors(game: &str, by_reference: bool) {
    let vectors = lines(game);
    assert!(vectors.len() > 500);
    for vector in vectors {
        let answer = ask(game, &vector["rules"], vector["position"].as_str().unwrap(), by_reference);
        assert_eq!(
            (&answer["next"], &answer["actions"]),
            (&vector["next"], &vector["actions"]),
            "{answer} for {vector}"
        );
    }
}

/// The deeper counts are checked by the benchmark.
fn perfts(game: &str, by_reference: bool, most_leaves: u64) {
    let rows: Vec<Value> = lines("perft").into_iter().filter(|row| row["game"] == game).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let counts = row["counts"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
        for (depth, count) in (1..).zip(counts.take_while(|&count| count <= most_leaves)) {
            assert_eq!(
                perft(game, row["rules"].as_str().unwrap(), row["position"].as_str(), depth, by_reference),
                count,
                "{row}"
            );
        }
    }
}
