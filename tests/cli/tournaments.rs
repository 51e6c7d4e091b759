//! `tournament`.

use serde_json::Value;

use crate::support::{Sandbox, snapshot};

const RACE: &str = "tournament parques -r players=3 -r tokens=2";

fn rating<'a>(result: &'a Value, agent: &str) -> &'a Value {
    result["ratings"].as_array().unwrap().iter().find(|rating| rating["agent"] == agent).unwrap()
}

#[test]
fn a_cross_table_and_refusals() {
    let commands = [
        "tournament parquet -r size=5 --agents random,novice,greedy --games 40 --seed 1",
        "tournament parquet -r size=5 --agents novice,random,greedy --gauntlet --games 40 --seed 1",
        "tournament parquet --agents club",
        "tournament parquet --agents club,Club",
        "tournament parquet --agents club,autoplay",
    ];
    snapshot("tournament", &Sandbox::new().transcript(&commands));
}

/// `random:slip=1` is `random` under another name, and at a table of three each has the extra seat half the time.
#[test]
fn equals_are_rated_alike_at_an_odd_table_and_a_better_player_above_them() {
    let result =
        Sandbox::new().run(&format!("{RACE} --agents random,random:slip=1,greedy --games 900 --seed 1 --json")).json();
    let [low, high, other, best] = [("random", "low"), ("random", "high"), ("random:slip=1", "elo"), ("greedy", "low")]
        .map(|(agent, key)| rating(&result, agent)[key].as_f64().unwrap());
    assert!((result["pairings"][0]["score"].as_f64().unwrap() - 0.5).abs() < 0.05, "{result}");
    assert!(low < other + 15.0 && other - 15.0 < high && high < best, "{result}");
}

/// Rivals who were partners would share every win, and score a half.
#[test]
fn rivals_are_never_partners() {
    for players in [4, 6] {
        let table =
            format!("parques -r teams=on -r players={players} --agents greedy,random --games 144 --seed 1 --json");
        let score = Sandbox::new().run(&format!("tournament {table}")).json()["pairings"][0]["score"].as_f64();
        assert!(score > Some(0.8), "{players}: {score:?}");
    }
    let duel =
        Sandbox::new().run("match parques -r teams=on -r players=6 --agents greedy,random --games 36 --seed 1 --json");
    assert_eq!([0, 1].map(|agent| duel.json()["agents"][agent]["seats"].as_u64()), [Some(4), Some(2)]);
}

#[test]
fn a_killed_tournament_resumes_to_the_same_bytes() {
    let (sandbox, command) = (Sandbox::new(), format!("{RACE} --agents random,novice,greedy --games 1500 --seed 2"));
    sandbox.run(&format!("{command} --threads 2 --out whole.json")).ok();
    let mut child = sandbox.command(&format!("{command} --threads 1 --out part.json")).spawn().unwrap();
    while !sandbox.path("part.json.partial.json").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!sandbox.path("part.json").exists());
    assert!(sandbox.run(&format!("{command} --gauntlet --out part.json")).err.contains("has other pairings"));
    let resumed = sandbox.run(&format!("{} --out part.json", command.replace(" --seed 2", "")));
    assert!(resumed.status == 0 && resumed.err.starts_with("Resuming after "), "{}", resumed.err);
    assert!(
        sandbox.read("part.json") == sandbox.read("whole.json") && !sandbox.path("part.json.partial.json").exists()
    );
}
