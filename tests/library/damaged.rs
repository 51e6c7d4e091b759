//! Stored totals that have been changed and given a new checksum are refused or reported on, and never a panic.

use fairboard::unstable::{read_stored, reseal};
use serde_json::Value;

const FILES: [&str; 2] =
    [include_str!("../data/stored/1/part-1.csv.manifest.json"), include_str!("../data/stored/1/results.json")];

/// Every whole number below a value, with its JSON pointer.
fn numbers(value: &Value, pointer: &str) -> Vec<(String, u64)> {
    let below = |key: &dyn std::fmt::Display, value| numbers(value, &format!("{pointer}/{key}"));
    match value {
        Value::Object(object) => object.iter().flat_map(|(key, value)| below(key, value)).collect(),
        Value::Array(array) => array.iter().enumerate().flat_map(|(index, value)| below(&index, value)).collect(),
        _ => value.as_u64().map(|number| (pointer.to_owned(), number)).into_iter().collect(),
    }
}

fn read_with(file: &Value, pointer: &str, number: u64) -> Result<usize, String> {
    let mut changed = file.clone();
    *changed.pointer_mut(pointer).unwrap() = number.into();
    read_stored(reseal(changed.to_string().as_bytes()).unwrap().as_bytes())
}

#[test]
fn a_new_checksum_lets_a_harmless_change_through() {
    for (file, pointer) in FILES.into_iter().zip(["/bytes", "/plan/max_turns"]) {
        read_with(&serde_json::from_str(file).unwrap(), pointer, 123_456).unwrap();
    }
}

#[test]
fn one_win_or_game_too_many_is_refused() {
    for file in FILES.map(|file| serde_json::from_str::<Value>(file).unwrap()) {
        let is_of_games = |pointer: &str| {
            let in_histogram = pointer.contains("/turns/") || pointer.contains("/first_column/");
            let counts = pointer.contains("/by_") || pointer.ends_with("/games") || pointer.ends_with("/count");
            pointer.contains("/tally/") && (counts || in_histogram && pointer.ends_with("/0"))
        };
        let counts: Vec<_> = numbers(&file, "").into_iter().filter(|(pointer, _)| is_of_games(pointer)).collect();
        assert!(counts.len() > 30);
        for (pointer, count) in counts {
            let error = read_with(&file, &pointer, count + 1).expect_err(&pointer);
            assert!(!error.contains("checksum"), "{pointer}: {error}");
        }
    }
}

#[test]
fn no_number_at_an_extreme_is_a_panic() {
    for file in FILES.map(|file| serde_json::from_str::<Value>(file).unwrap()) {
        for (pointer, _) in numbers(&file, "") {
            for extreme in [0, u32::MAX.into(), u64::MAX] {
                let read = std::panic::catch_unwind(|| read_with(&file, &pointer, extreme));
                assert!(read.is_ok(), "{pointer} = {extreme}");
            }
        }
    }
}
