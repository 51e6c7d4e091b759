//! Game logs, as JSON Lines or CSV: any bytes are read and played again, and each problem names the file.

#![no_main]

use fairboard::unstable::outside::log_problems;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    for problem in log_problems(bytes) {
        assert!(problem.starts_with("log:"), "{problem}");
    }
});
