//! The public API, used as a program outside the crate uses it.

mod agents;
mod architecture;
mod cases;
mod circles;
mod damaged;
mod learning;
mod misuse;
mod outsiders;
#[allow(dead_code, reason = "the example's `main`")]
#[path = "../../examples/pig.rs"]
pub mod pig;
mod simulation;
mod studies;
