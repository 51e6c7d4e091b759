//! Tunes a game's evaluation by self-play: `cargo run --release --example tune -- parquet`.
//!
//! Each step nudges every weight up or down at random, plays the nudged weights against their mirror image, and
//! moves towards the winner (SPSA). Play depends only on the ratios between weights, so their common scale is then
//! set to predict the winners of self-play games best. Copy the result into the game's `eval.rs`.

use fairboard::game::{Dice, Stream};
use fairboard::unstable::tuning::{Features, Sample, duel, self_play, weights};

const GAMES_A_STEP: u64 = 32;

fn main() {
    let game = std::env::args().nth(1).unwrap_or_default();
    // Slips vary the games, so that the weights are not fitted to a few openings.
    let (tables, agent, steps): (&[&str], _, u64) = match game.as_str() {
        "parquet" => (&[""], "search:1500:slip=0.02", 1000),
        "parques" => (&["players=2", "players=2", "players=2", "players=4"], "greedy:overlook=0.1", 10_000),
        _ => return eprintln!("name a game: parquet or parques"),
    };
    let built_in = weights(&game);
    let mut stream = Stream::new(1);
    let mut current = built_in;
    for step in 0..steps {
        let nudge = current.map(|weight| (0.25 * weight.abs() + 0.06) * [-1.0, 1.0][stream.below(2)]);
        let nudged = |by: f32| -> Features { std::array::from_fn(|index| current[index] + by * nudge[index]) };
        let rules = tables[step as usize % tables.len()];
        let share = duel(&game, rules, [(agent, nudged(1.0)), (agent, nudged(-1.0))], step, GAMES_A_STEP);
        let rate = 0.4 * (1.0 - step as f32 / steps as f32);
        current = nudged(rate * (share as f32 - 0.5));
    }
    let samples: Vec<Sample> =
        tables.iter().flat_map(|rules| self_play(&game, rules, current, agent, steps, 500)).collect();
    let scales = (-40..10)
        .map(|power| 1.1f32.powi(power))
        .map(|scale| (scale, log_likelihood(&samples, current.map(|w| w * scale))));
    let scale = scales.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(1.0, |(scale, _)| scale);
    let tuned = current.map(|weight| weight * scale);
    let share = duel(&game, tables[0], [(agent, tuned), (agent, built_in)], steps + 1, 4000);
    println!("{tuned:.4?}\nwins {:.1}% of 4,000 fresh games against the built-in weights", 100.0 * share);
}

fn log_likelihood(samples: &[Sample], weights: Features) -> f64 {
    let standing = |features: &Features| f64::from(features.iter().zip(weights).map(|(x, w)| x * w).sum::<f32>());
    let of_sample = |(seats, winner): &Sample| {
        -seats.iter().map(|features| (standing(features) - standing(&seats[*winner])).exp()).sum::<f64>().ln()
    };
    samples.iter().map(of_sample).sum()
}
