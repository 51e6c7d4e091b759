//! Manifests, checkpoints and results: a manifest that is accepted reads back the same, and nothing panics.

#![no_main]

use fairboard::game::{Dice, Stream};
use fairboard::unstable::{read_manifest, read_stored, reseal};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use serde_json::Value;

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if let Ok(manifest) = read_manifest(bytes) {
        assert_eq!(read_manifest(manifest.as_bytes()), Ok(manifest));
    }
    // No fuzzer guesses a checksum.
    let resealed = reseal(bytes);
    let _ = read_stored(resealed.as_ref().map_or(bytes, String::as_bytes));
    // Broken JSON would crowd out the rest.
    if resealed.is_some() { Corpus::Keep } else { Corpus::Reject }
});

// Changing bytes nearly always breaks the JSON, and then only its parser is tried. So most changes are to one value.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut dice = Stream::new(seed.into());
    if dice.below(16) > 0
        && let Ok(mut file) = serde_json::from_slice(&data[..size])
    {
        change(&mut file, &mut dice);
        let text = file.to_string();
        if text.len() <= max_size {
            data[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
});

/// Changes one value, found by a random descent, and keeps its type.
fn change(value: &mut Value, dice: &mut Stream) {
    match value {
        Value::Object(object) if !object.is_empty() => {
            let field = dice.below(object.len());
            change(object.values_mut().nth(field).expect("one of its fields"), dice);
        }
        Value::Array(array) if !array.is_empty() => {
            let index = dice.below(array.len());
            match dice.below(8) {
                0 => drop(array.remove(index)),
                1 => array.push(array[index].clone()),
                2 => array.swap(0, index),
                _ => change(&mut array[index], dice),
            }
        }
        Value::String(text) => {
            let mut bytes = text.clone().into_bytes();
            let room = bytes.len() + 8;
            bytes.resize(room, 0);
            let size = fuzzer_mutate(&mut bytes, text.len(), room);
            *text = String::from_utf8_lossy(&bytes[..size]).into_owned();
        }
        Value::Number(number) if number.is_f64() => *value = 10f64.powi(dice.below(600) as i32 - 300).into(),
        Value::Number(_) | Value::Null => {
            let old = value.as_u64().unwrap_or(0);
            *value = [0, old.wrapping_sub(1), old.wrapping_add(1), u64::MAX >> dice.below(64)][dice.below(4)].into();
        }
        _ => {}
    }
}
