//! Parquet's move generators: arbitrary options, a valid position and choices, under lockstep and the invariants.

#![no_main]

use fairboard::unstable::{Choices, engines_agree};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|choices: Choices<'_>| {
    if let Err(scenario) = engines_agree("parquet", choices) {
        panic!("save this as a scenario file:\n\n{scenario}");
    }
});
