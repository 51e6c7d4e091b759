//! Game logs, as JSON Lines or CSV: any bytes get a verdict.

#![no_main]

use fairboard::unstable::outside::check_log;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    assert!(check_log(bytes)["status"].is_string());
});
