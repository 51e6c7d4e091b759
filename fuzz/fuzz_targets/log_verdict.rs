//! What follows the reading of a game log: any bytes get a verdict, with the audit of dice and suggested rules.
//!
//! This is slow, so it stands apart from `game_log`.

#![no_main]

use fairboard::unstable::outside::check_log;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    assert!(check_log(bytes)["status"].is_string());
});
