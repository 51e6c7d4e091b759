//! Scenario files: a fault names the file, and is never a disagreement between the engines.

#![no_main]

use fairboard::unstable::check_scenario;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Err(fault) = check_scenario("fuzz.scenario", bytes) {
        assert!(fault.starts_with("fuzz.scenario:") && !fault.contains("fairboard's two engines disagree"), "{fault}");
    }
});
