//! Self-play under trial weights, for fitting the evaluations.

use super::games::{BuiltIn, with_game};
use super::{find, settings};
use crate::agent::Player;
use crate::game::{Configurable, Game, Next, Tuned, weigh};
use crate::sim::Simulation;

/// A number for each feature of an evaluation.
pub type Features = [f32; 12];

/// One position of a game that was won: each seat's features, and the seat that went on to win.
pub type Sample = (Vec<Features>, usize);

/// The weights that a game is built with.
pub fn weights(game: &str) -> Features {
    with_game!(find(game), G => G::WEIGHTS)
}

/// Every position in which a seat decided or the dice came next, from games that an agent plays against itself.
pub fn self_play(game: &str, rules: &str, weights: Features, agent: &str, seed: u64, games: u64) -> Vec<Sample> {
    with_game!(find(game), G => {
        let game = G::with_settings(&settings(game, rules));
        let simulation = Simulation::new(&game).players([weighted(&game, agent, weights)]).seed(seed).max_turns(2000);
        let mut samples = Vec::new();
        for index in 0..games {
            let mut seen = Vec::new();
            let record = simulation.watch(index, |state, action| {
                // Agents judge the positions that decisions lead to.
                let mut after = *state;
                game.apply(&mut after, action);
                if game.next(state) != Next::Chance && !matches!(game.next(&after), Next::Over(_)) {
                    seen.push(game.features(&after)[..game.seats()].to_vec());
                }
            }).expect("built-in agents do not fail");
            samples.extend(record.winner().into_iter().flat_map(|winner| seen.iter().map(move |features| (features.clone(), winner))));
        }
        samples
    })
}

/// An agent that judges by these weights.
fn weighted<G: BuiltIn>(game: &G, agent: &str, weights: Features) -> Player<G> {
    let evaluation = move |game: &G, state: &G::State| game.features(state).map(|features| weigh(&features, &weights));
    Player::judging_by(game, agent, evaluation).expect("an agent")
}

/// The share of the won games that go to the first of two agents, each with its own weights.
pub fn duel(game: &str, rules: &str, sides: [(&str, Features); 2], seed: u64, games: u64) -> f64 {
    with_game!(find(game), G => {
        let game = G::with_settings(&settings(game, rules));
        let players = sides.map(|(agent, weights)| weighted(&game, agent, weights));
        let tally = Simulation::new(&game).players(players).seed(seed).max_turns(2000).run(games).expect("a valid run");
        tally.wins_of_player(0) as f64 / (tally.wins_of_player(0) + tally.wins_of_player(1)).max(1) as f64
    })
}
