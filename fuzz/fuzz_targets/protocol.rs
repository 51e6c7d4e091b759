//! Requests of the engine protocol: both engines give the same answer, and it is one line.

#![no_main]

use fairboard::unstable::respond;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|line: &[u8]| {
    let answer = respond(line, false);
    assert_eq!(answer, respond(line, true));
    assert!(answer.is_none_or(|answer| answer.starts_with('{') && !answer.contains('\n')));
});
