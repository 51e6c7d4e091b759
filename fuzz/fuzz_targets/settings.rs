//! Rules files and study files: rules that are accepted read back the same, and a study has a variant to play.

#![no_main]

use fairboard::unstable::{read_rules_file, read_study};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    for game in ["parquet", "parques"] {
        if let Ok(settings) = read_rules_file(game, bytes) {
            assert_eq!(read_rules_file(game, settings.join("\n").as_bytes()), Ok(settings));
        }
    }
    assert_ne!(read_study(bytes), Ok(Vec::new()));
});
