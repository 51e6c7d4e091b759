//! The solver against games that can be worked out by hand, and against a plain solver that shares nothing with it.

mod by_hand;
mod keys;
mod plain;

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9);
    assert!(near, "{found:?} is not {expected:?}");
}
