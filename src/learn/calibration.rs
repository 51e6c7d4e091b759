//! Temperature scaling: making a network as sure of itself as its own games bear out.
//!
//! Exploration and weight decay leave it a little too cautious. One factor on the logits mends that.

use super::actor::Actor;
use super::logits::{Logits, Values};
use super::network::Network;
use super::parallel::play_all;
use super::running_mean::RunningMean;
use crate::game::Inputs;
use crate::random::derive_seed;

/// The factors tried.
const SCALES: [f32; 12] = [0.8, 0.9, 0.95, 1.05, 1.1, 1.15, 1.2, 1.25, 1.3, 1.4, 1.5, 1.6];

/// Most games reward a bolder prediction a little and a rare upset punishes it much, so fewer games than this mislead.
const MIN_GAMES: u64 = 2000;

/// The factor on the logits that best predicts some games of self-play, or 1 if none is surely better.
pub(super) fn fit_logit_scale<G: Inputs>(game: &G, network: &Network, games: u64, seed: u64) -> f32 {
    if games < MIN_GAMES {
        return 1.0;
    }
    let gains_by_game = play_all(game, 0..games, |actor: &mut Actor<G>, index| {
        let (predictions, returns) = actor.predict_game(network, derive_seed(seed, index));
        let unscaled = brier_score(&predictions, 1.0, &returns, game.seats());
        SCALES.map(|scale| f64::from(unscaled - brier_score(&predictions, scale, &returns, game.seats())))
    });
    let mut best_scale = 1.0;
    let mut best_gain = 0.0;
    for (index, scale) in SCALES.into_iter().enumerate() {
        let gain = RunningMean::of(gains_by_game.iter().map(|gains| gains[index]));
        if gain.mean() > 2.0 * gain.standard_error() && gain.mean() >= best_gain {
            best_scale = scale;
            best_gain = gain.mean();
        }
    }
    best_scale
}

/// The squared error of a game's predictions. Their likelihood would hang on a few blunders in won games, and leave
/// all the rest too cautious.
fn brier_score(predictions: &[Logits], scale: f32, returns: &Values, seats: usize) -> f32 {
    let mut total = 0.0;
    for logits in predictions {
        let values = Logits(logits.0.map(|logit| logit * scale)).softmax(seats);
        total += (0..seats).map(|side| returns[side] - values[side]).map(|error| error * error).sum::<f32>();
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::{Recipe, Trainer};
    use crate::parques::Parques;

    #[test]
    fn a_timid_network_is_sharpened_but_not_on_the_word_of_a_few_games() {
        let game = Parques::new(&[("players", "2"), ("tokens", "1")]).unwrap();
        let mut weights = Trainer::new(&game, Recipe::new("parques", "", 1).games(2000)).finish().network.weights;
        weights.scale_output(0.5);
        let timid = Network::new(weights);
        assert!(fit_logit_scale(&game, &timid, 2000, 1) >= 1.4);
        assert_eq!(fit_logit_scale(&game, &timid, 250, 1), 1.0);
    }
}
