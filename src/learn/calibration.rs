//! Making a network as sure of itself as its own games bear out.
//!
//! Exploring, and the shrinking of weights, leave it a little too cautious. One factor on the standings mends that.

use rayon::prelude::*;

use super::episode::Practice;
use super::network::Network;
use super::scores::Scores;
use super::standings::Standings;
use crate::game::Inputs;
use crate::random::derive_seed;

/// The factors tried.
const FACTORS: [f32; 12] = [0.8, 0.9, 0.95, 1.05, 1.1, 1.15, 1.2, 1.25, 1.3, 1.4, 1.5, 1.6];

/// Most games reward a bolder forecast a little and a rare upset punishes it much, so fewer games than this mislead.
const FEWEST_GAMES: u64 = 2000;

/// The factor on the standings that best foretells some games of self-play, or 1 if none is surely better.
///
/// Forecasts are scored by their squared errors. Their likelihood would hang on a few blunders in won games, and
/// leave all the rest too cautious.
pub(super) fn sharpness<G: Inputs>(game: &G, network: &Network, games: u64, seed: u64) -> f32 {
    if games < FEWEST_GAMES {
        return 1.0;
    }
    let gains_in = |practice: &mut Practice<G>, index: u64| {
        let (forecasts, result) = practice.forecast(network, derive_seed(seed, index));
        let score = |factor: f32| {
            let of_one = |standings: &Standings| {
                let chances = Standings(standings.0.map(|standing| standing * factor)).chances(game.seats());
                -(0..game.seats())
                    .map(|seat| (result[seat] - chances[seat]) * (result[seat] - chances[seat]))
                    .sum::<f32>()
            };
            forecasts.iter().map(of_one).sum::<f32>()
        };
        let plain = score(1.0);
        FACTORS.map(|factor| f64::from(score(factor) - plain))
    };
    let gains: Vec<_> = (0..games).into_par_iter().map_init(|| Practice::new(game), gains_in).collect();
    let scored = FACTORS
        .into_iter()
        .enumerate()
        .map(|(index, factor)| (factor, gains.iter().map(|gains| gains[index]).fold(Scores::default(), Scores::with)));
    let sure = scored.filter(|(_, gain)| gain.mean() > 2.0 * gain.error());
    sure.max_by(|one, other| one.1.mean().total_cmp(&other.1.mean())).map_or(1.0, |(factor, _)| factor)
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
        weights.sharpen(0.5);
        let timid = Network::new(weights);
        assert!(sharpness(&game, &timid, 2000, 1) >= 1.4);
        assert_eq!(sharpness(&game, &timid, 250, 1), 1.0);
    }
}
