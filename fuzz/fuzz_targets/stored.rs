//! Manifests, checkpoints and results: a manifest that is accepted reads back the same, and nothing panics.

#![no_main]

use fairboard::unstable::{read_manifest, read_stored, reseal};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(manifest) = read_manifest(bytes) {
        assert_eq!(read_manifest(manifest.as_bytes()), Ok(manifest));
    }
    // No fuzzer guesses a checksum.
    let resealed = reseal(bytes);
    let _ = read_stored(resealed.as_ref().map_or(bytes, String::as_bytes));
});
