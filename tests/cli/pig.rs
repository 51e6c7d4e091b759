//! A game from outside the crate gets the commands: `examples/pig.rs`, which `cargo test` builds.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::support::{BINARY, Sandbox};

fn program() -> PathBuf {
    let program =
        Path::new(BINARY).with_file_name("examples").join("pig").with_extension(std::env::consts::EXE_EXTENSION);
    assert!(program.exists(), "run `cargo build --example pig` first");
    program
}

pub(crate) fn pig() -> Sandbox {
    Sandbox::with_program(program())
}

/// With a goal of 2 any face but 1 wins, so the first player has (5/6) / (1 - 1/36) = 6/7.
#[test]
fn it_is_simulated_and_solved() {
    let wins =
        pig().run("simulate pig -r goal=2 --games 20000 --seed 1 --json").json()["wins_by_order"][0].as_f64().unwrap();
    assert!((wins / 20_000.0 - 6.0 / 7.0).abs() < 0.01, "{wins}");
    let exact = pig().run("solve pig -r goal=2 --json").json();
    assert!((exact["perfect"]["wins_by_order"][0].as_f64().unwrap() - 6.0 / 7.0).abs() < 1e-9, "{exact}");
}

#[test]
fn it_is_studied_and_matched() {
    let sandbox = pig();
    sandbox.run("balance pig --vary head-start=0,25 --agents random,novice --games 3000,100 --seed 1 --out s").ok();
    let summary = sandbox.read("s/summary.csv");
    assert!(
        summary
            .lines()
            .any(|row| row.starts_with("head-start=25,random,win_share_by_order,2,0.9") && row.contains(",unfair,"))
    );
    assert!(sandbox.read("s/examples/typical.html").contains("plays hold"));
    let result = sandbox.run("match pig --agents perfect,random --games 400 --seed 1 --json").json();
    assert!(result["agents"][0]["win_share"]["low"].as_f64().unwrap() > 0.6, "{result}");
}

#[test]
fn it_is_learned() {
    let sandbox = pig();
    let solved = sandbox.run("solve pig --audit learned,random --games 300 --seed 1 --json").json();
    let given_away = |agent: usize| solved["audit"][agent]["given_away"]["estimate"].as_f64().unwrap();
    assert!(given_away(0) < 0.02 && given_away(1) > 0.1, "{solved}");
}

#[test]
fn its_moves_are_listed_and_counted() {
    let answer = pig().run("moves pig --position 'north=3 south=0 turn=north stake=4' --json").json();
    let actions =
        json!({"hold": "north=7 south=0 turn=south stake=0 roll", "risk": "north=3 south=0 turn=north stake=4 roll"});
    assert_eq!(answer, json!({"next": "north", "actions": actions}));
    // A 1 is followed by six faces, and any other by two choices.
    assert_eq!(pig().run("perft pig 2").ok(), "16\n");
}

#[test]
fn its_scenarios_are_checked() {
    let sandbox = pig();
    let scenario = "game pig\nrules goal=10\nroll 6\nexpect legal risk hold\nexpect refused 3\nplay risk\nroll 1\nexpect events bust\nexpect state turn=south north=";
    sandbox.write("right.scenario", format!("{scenario}0\n"));
    sandbox.write("wrong.scenario", format!("{scenario}6\n"));
    sandbox.run("check right.scenario").ok();
    sandbox.write("misspelt.scenario", "game pig\nexpect state stak=unset\n");
    assert!(sandbox.run("check misspelt.scenario").err.contains("Did you mean `stake`?"));
    let ran = sandbox.run("check wrong.scenario");
    assert!(ran.status == 1 && ran.out.contains("wrong.scenario:9"), "{ran:?}");
}

#[test]
fn it_is_played_and_replayed() {
    let sandbox = pig();
    let position = "--position 'north=3 south=0 turn=north stake=4'";
    let session = sandbox.feed(&format!("play pig {position} --seed 1 --save g.record"), "6\nhint\nhold\n").ok();
    assert!(
        ["no action `6`", "Hint: ", "north plays hold", "chance gives "].iter().all(|words| session.contains(words)),
        "{session}"
    );
    assert!(sandbox.run("replay g.record").ok().contains("north   hold"));
    sandbox.run("simulate pig --games 5 --seed 1 --agents novice,random --csv g.csv").ok();
    assert!(sandbox.run("replay g.csv 3").ok().contains("The engine accepts all"));
}

#[test]
fn other_engines_are_held_to_it() {
    let conform = format!("conform pig --positions 300 -- '{}' engine", program().display());
    pig().run(&conform).ok();
    #[cfg(unix)]
    {
        let cheat = format!(
            r#"conform pig --positions 300 -- sh -c 'sed -u s/stake=5/stake=6/ | "$0" engine' '{}'"#,
            program().display()
        );
        assert_eq!(pig().run(&cheat).status, 1);
    }
}

#[test]
fn a_command_names_what_the_game_lacks() {
    for (command, missing) in [
        ("lockstep pig", "a reference engine"),
        ("moves pig --engine reference", "a reference engine"),
        ("simulate pig --agents greedy", "an evaluation"),
        ("simulate parquet", "Valid: pig"),
    ] {
        let ran = pig().run(command);
        assert!(ran.status == 2 && ran.err.contains(missing), "{ran:?}");
    }
}
