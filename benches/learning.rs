//! `cargo bench --bench learning`: how strong and how quick the learned players are. Arguments pick sections by name.
//!
//! Time is processor time, in units of one `expert` game of Parquet, measured in the same run. Models come from the
//! cache, except where their training is what is timed.

use std::process::Command;
use std::time::Instant;

use cpu_time::ProcessTime;
use fairboard::agent::Player;
use fairboard::game::{Evaluate, Inputs};
use fairboard::learn::{Cache, Model, Recipe, Trainer};
use fairboard::parques::Parques;
use fairboard::parquet::Parquet;
use fairboard::sim::{Simulation, Tally};
use serde_json::Value;

const FAIRBOARD: &str = env!("CARGO_BIN_EXE_fairboard");

/// A section's name, and what prints it, given the seconds in a unit.
type Section = (&'static str, fn(f64));

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let unit = seconds_a_game(&Parquet::default(), "expert", 200);
    println!("A unit is {:.1} ms.", 1000.0 * unit);
    let sections: [Section; 5] = [
        ("training", training),
        ("parquet", parquet),
        ("options", options),
        ("parques", parques),
        ("chances", chances),
    ];
    for (name, section) in
        sections.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name))
    {
        println!("\n{name}");
        section(unit);
    }
}

/// Games of the first agent, in one seat, at a table of the second.
fn play<G: Evaluate + 'static>(game: &G, [one, others]: [&str; 2], games: u64) -> Tally {
    let player = |name| Player::built_in(game, name).unwrap();
    let players = [vec![player(one)], vec![player(others); game.seats() - 1]].concat();
    Simulation::new(game).players(players).seed(1).max_turns(1000).run(games).unwrap()
}

fn seconds_a_game<G: Evaluate + 'static>(game: &G, agent: &str, games: u64) -> f64 {
    let simulation = Simulation::new(game).players([Player::built_in(game, agent).unwrap()]).max_turns(1000).threads(1);
    let started = ProcessTime::now();
    simulation.run(games).unwrap();
    started.elapsed().as_secs_f64() / games as f64
}

/// A share of so many games, with twice its standard error.
fn percent(count: u64, games: u64) -> String {
    let share = count as f64 / games as f64;
    format!("{:.1}% ± {:.1} of {games}", 100.0 * share, 200.0 * (share * (1.0 - share) / games as f64).sqrt())
}

fn report_match<G: Evaluate + 'static>(game: &G, agents: [&str; 2], games: u64) {
    println!("  {} against {}: {}", agents[0], agents[1], percent(play(game, agents, games).wins_of_player(0), games));
}

/// Trains a model afresh, keeps it, and gives the processor's seconds and the clock's.
fn time_training<G: Inputs>(game: &G, recipe: Recipe, threads: usize) -> [f64; 2] {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let processor = ProcessTime::now();
    let clock = Instant::now();
    let model = pool.install(|| Trainer::new(game, recipe).finish());
    let seconds = [processor.elapsed(), clock.elapsed()].map(|time| time.as_secs_f64());
    Cache::default().keep(&model);
    seconds
}

fn training(unit: f64) {
    let [one, two] = [1, 2].map(|threads| time_training(&Parquet::default(), Recipe::new("parquet", "", 1), threads));
    println!("  Parquet: {:.0} units, and {:.2} times faster on two threads", one[0] / unit, one[1] / two[1]);
    let [seconds, _] = time_training(&table(2), Recipe::new("parques", "players=2", 1), 1);
    println!("  Parqués for two: {:.0} units", seconds / unit);
}

fn parquet(unit: f64) {
    let game = Parquet::default();
    (1..=5).for_each(|seed| report_match(&game, [&format!("learned:seed={seed}"), "expert"], 600));
    report_match(&game, ["master", "expert"], 1000);
    report_match(&game, ["master:reply=win", "master"], 1000);
    for (agent, games) in [("learned", 10_000), ("master", 500)] {
        println!("  a game of {agent}: 1/{:.0} unit", unit / seconds_a_game(&game, agent, games));
    }
    for (agent, games) in [("learned", 10_000), ("master", 1000)] {
        println!(
            "  distinct games of {agent}: {} of {games}",
            play(&game, [agent; 2], games).distinct_games().unwrap()
        );
    }
}

/// `master` against `expert` under every other value of each of Parquet's options.
fn options(_: f64) {
    let rules: Value =
        serde_json::from_slice(&Command::new(FAIRBOARD).args(["rules", "parquet", "--json"]).output().unwrap().stdout)
            .unwrap();
    for option in rules["options"].as_array().unwrap() {
        for value in option["values"].as_array().unwrap().iter().filter(|&value| *value != option["value"]) {
            let [name, value] = [&option["name"], value].map(|word| word.as_str().unwrap());
            let Ok(game) = Parquet::new(&[(name, value)]) else { continue };
            let tally = play(&game, ["master", "expert"], 100);
            let won = tally.wins_by_seat().iter().sum();
            let [share, first] = [tally.wins_of_player(0), tally.wins_by_order()[0]];
            println!("  {name}={value}: {} won games; the first player won {first}", percent(share, won));
        }
    }
}

fn table(players: u8) -> Parques {
    Parques::new(&[("players", &players.to_string())]).unwrap()
}

fn parques(unit: f64) {
    for (players, games) in [(2, 4000), (4, 2000)] {
        let game = table(players);
        let [master, expert] = ["master", "expert"].map(|agent| seconds_a_game(&game, agent, 40) / unit);
        println!("  {players} players: a game of master takes {master:.2} units, and one of expert {expert:.2}");
        report_match(&game, ["master", "expert"], games);
    }
}

fn chances(_: f64) {
    reliability(&Parquet::default(), &Recipe::new("parquet", "", 1));
    reliability(&table(2), &Recipe::new("parques", "players=2", 1));
}

/// For each tenth of the scale, what the model says after a turn of self-play, against how those games end.
fn reliability<G: Evaluate + Inputs + 'static>(game: &G, recipe: &Recipe) {
    let simulation =
        Simulation::new(game).players([Player::built_in(game, "learned").unwrap()]).seed(1).max_turns(1000);
    let model: Model = Cache::default().find(game, recipe).expect("a cache that can be written");
    let mut tenths = [[0.0; 3]; 10];
    for index in 0..10_000 {
        let (record, actions) = simulation.replay(index).unwrap();
        let result = record.winner().map_or(0.5, |winner| f64::from(winner == record.first));
        let mut state = game.start(record.first);
        for &action in &actions[..actions.len() - 1] {
            if game.apply(&mut state, action).ends_turn() {
                let chance = f64::from(model.chances(game, &state)[record.first]);
                let tenth = &mut tenths[((10.0 * chance) as usize).min(9)];
                *tenth = [tenth[0] + 1.0, tenth[1] + chance, tenth[2] + result];
            }
        }
    }
    let shown = tenths.map(|[count, said, won]| format!("{:.1} → {:.1}", 100.0 * said / count, 100.0 * won / count));
    println!("  {}, said → won: {}", recipe.game, shown.join(", "));
}
