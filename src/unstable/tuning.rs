//! Self-play under trial weights, for fitting the evaluations.

use super::{find, settings};
use crate::agent::{Agent, Player};
use crate::catalog::with_game;
use crate::game::{Configurable, Game, Next, Stream, Tuned};
use crate::sim::Simulation;

/// A number for each feature of an evaluation.
pub type Features = [f32; 12];

/// One position of a game that was won: each seat's features, and the seat that went on to win.
pub type Sample = (Vec<Features>, usize);

/// The weights that a game is built with.
pub fn weights(game: &str) -> Features {
    with_game!(find(game), G => G::default().weights())
}

/// Every position in which a seat decided or the dice came next, from games that an agent plays against itself.
pub fn self_play(game: &str, rules: &str, weights: Features, agent: &str, seed: u64, games: u64) -> Vec<Sample> {
    with_game!(find(game), G => {
        let game = G::with_settings(&settings(game, rules)).with_weights(weights);
        let simulation = Simulation::new(&game).players([Player::named(&game, agent).expect("an agent")]).seed(seed).max_turns(2000);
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
            });
            samples.extend(record.winner().into_iter().flat_map(|winner| seen.iter().map(move |features| (features.clone(), winner))));
        }
        samples
    })
}

/// An agent that judges by its own copy of the game.
struct Weighted<G>(G, Box<dyn Agent<G>>);

impl<G: Game> Agent<G> for Weighted<G> {
    fn choose(&mut self, _game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        self.1.choose(&self.0, state, seat, stream)
    }
}

/// The share of the won games that go to the first of two agents, each with its own weights.
pub fn duel(game: &str, rules: &str, sides: [(&str, Features); 2], seed: u64, games: u64) -> f64 {
    with_game!(find(game), G => {
        let game = G::with_settings(&settings(game, rules));
        let players = sides.map(|(agent, weights)| {
            let (own, player) = (game.clone().with_weights(weights), Player::named(&game, agent).expect("an agent"));
            Player::custom(agent, move || Weighted(own.clone(), player.agent()))
        });
        let tally = Simulation::new(&game).players(players).seed(seed).max_turns(2000).run(games).expect("a valid run");
        tally.wins_of_player(0) as f64 / (tally.wins_of_player(0) + tally.wins_of_player(1)).max(1) as f64
    })
}
