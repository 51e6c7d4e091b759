//! An agent of one's own, played against a built-in one: `cargo run --release --example custom_agent`.

use fairboard::agent::{Agent, Player};
use fairboard::game::{Dice, Game, Stream};
use fairboard::parques::{Action, Parques, State};
use fairboard::sim::Simulation;

/// Captures or huffs whenever it can, and otherwise plays at random.
struct Hunter;

impl Agent<Parques> for Hunter {
    fn choose(&mut self, game: &Parques, state: &State, _seat: usize, stream: &mut Stream) -> Action {
        let victims = |action| {
            let effects = game.apply(&mut state.clone(), action);
            let jailings = (0..).zip(Parques::EVENTS).filter(|(_, event)| matches!(event.name(), "capture" | "huff"));
            jailings.map(|(index, _)| effects.count(index)).sum::<u8>()
        };
        let mut actions = game.legal(state);
        let most = actions.iter().map(|&action| victims(action)).max();
        actions.retain(|&action| Some(victims(action)) == most);
        actions[stream.below(actions.len())]
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Parques::new(&[("players", "2")])?;
    for rival in ["random", "greedy"] {
        let players = [Player::custom("hunter", || Hunter), Player::built_in(&game, rival)?];
        let tally = Simulation::new(&game).players(players).seed(1).run(2000)?;
        println!("hunter wins {} of {} games against {rival}", tally.wins_of_player(0), tally.games());
    }
    Ok(())
}
