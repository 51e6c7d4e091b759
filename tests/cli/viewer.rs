//! `fairboard replay` of records and scenarios, and its pages. `tests/python/test_viewer.py` opens them.

use crate::support::{Sandbox, snapshot};

const HUFF: &str = "# A huff.\ngame parques\nrules players=2 tokens=2\nposition red=12,20 yellow=jail,19 turn=red\n\
                    roll 5-2\nplay 20+7 huff:12\n";

#[test]
fn files_are_listed_as_far_as_they_get() {
    let sandbox = Sandbox::new();
    sandbox.write("huff.record", HUFF);
    sandbox.write("fails.scenario", "game parquet\nrules size=4\nplay a3-a4 a3~b3\nplay d2-d3\n");
    sandbox.write("garbled.scenario", "game parquet\nplay a3-b4\nplay sideways\n");
    let commands = [
        "replay huff.record",
        "replay huff.record --json",
        "replay fails.scenario --save never.record",
        "replay garbled.scenario --html never.html",
        "replay huff.record --seed 1",
        "replay parquet --seed 1",
        "replay games.csv",
    ];
    snapshot("replay_files", &sandbox.transcript(&commands));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 3);
}

#[test]
fn a_failing_scenario_gets_its_page_and_status_1() {
    let sandbox = Sandbox::new();
    sandbox.write("fails.scenario", format!("{HUFF}expect next red\n"));
    sandbox.write("draw.scenario", "game parques\ndraw 6 6 1 1\nexpect next dice\n");
    for (file, place) in [("fails.scenario", "fails.scenario:7: "), ("draw.scenario", "draw.scenario:2: ")] {
        let ran = sandbox.run(&format!("replay {file} --html page.html"));
        assert!(ran.status == 1 && ran.err.contains(place), "{ran:?}");
        assert!(sandbox.read("page.html").contains(place));
    }
}

#[test]
fn a_long_game_makes_a_small_page() {
    let sandbox = Sandbox::new();
    let game =
        sandbox.run("replay parques 0 --seed 1 --max-turns 250 --json --html page.html --judge evaluation").json();
    assert_eq!(game["turns"], 250);
    assert!(sandbox.read("page.html").len() < 125_000);
}

#[test]
fn a_game_and_its_record_have_the_same_frames() {
    let sandbox = Sandbox::new();
    let film = |page| sandbox.read(page).lines().find(|line| line.contains(r#"id="film""#)).unwrap().to_owned();
    sandbox.run("replay parquet 3 --seed 1 --html run.html --judge evaluation --save game.record").ok();
    sandbox.run("replay game.record --html record.html --judge evaluation").ok();
    assert_eq!(film("run.html"), film("record.html"));
}

#[test]
fn a_page_names_its_judge_and_only_the_page_is_translated() {
    let sandbox = Sandbox::new();
    let game = "replay parques 0 --seed 1 -r players=2 -r tokens=1 --json --html page.html";
    let english = sandbox.run(&format!("{game} --judge learned:games=20")).json();
    assert!(sandbox.read("page.html").contains("a trained model (learned:games=20)"));
    assert_eq!(sandbox.run(&format!("{game} --lang es --judge evaluation")).json(), english);
    let page = sandbox.read("page.html");
    assert!(["hecha a mano", "cárcel", "seguro", "salida", "soplar", "pares"].iter().all(|word| page.contains(word)));
    let refused = sandbox.run(&format!("{game} --judge club"));
    assert!(refused.status == 2 && sandbox.read("page.html") == page, "{refused:?}");
}
