//! `--precision`, and the learners that it rests on.

use std::io::{BufRead, BufReader};

use crate::balance_figures::{number, rows};
use crate::support::{Ran, Sandbox};

const TINY: &str = "parquet -r size=4 -r piece-rows=1 -r stack=2 -r no-return=off";

/// How far the last level's verdict on the first player reaches either way, in points.
fn reach(sandbox: &Sandbox, folder: &str) -> f64 {
    let summary = rows(sandbox, &format!("{folder}/summary.csv"));
    let row = summary.iter().rfind(|row| row["measure"] == "win_share_by_order" && row["subject"] == "1").unwrap();
    let [low, value, high] = ["verdict_low", "estimate", "verdict_high"].map(|column| number(row, column));
    100.0 * (value - low).max(high - value)
}

#[test]
fn a_settled_verdict_plays_on_until_it_is_that_narrow() {
    let sandbox = Sandbox::new();
    let study = "balance parques -r players=2 -r seating=adjacent -r tokens=1 --margin 0.5 --agents random --seed 1";
    sandbox.run(&format!("{study} --out usual")).ok();
    sandbox.run(&format!("{study} --precision 0.2 --out sharp")).ok();
    assert!(reach(&sandbox, "usual") > 0.4 && (0.15..=0.2).contains(&reach(&sandbox, "sharp")));
    let short = sandbox.run(&format!("{study} --precision 0.2 --budget 5000 --out short")).ok();
    assert!(short.contains("did not come within ± 0.2 points"), "{short}");
    for flags in ["--precision 1 --games 100", "--precision 0", "--precision nan"] {
        let ran = sandbox.run(&format!("{study} {flags} --out refused"));
        assert!(ran.status == 2 && ran.err.contains("precision"), "{ran:?}");
    }
}

#[test]
fn a_study_goes_on_under_more_effort_with_the_set_that_it_began_with() {
    let sandbox = Sandbox::new();
    let study = format!("balance {TINY} --agents master:games=40:search=0 --max-turns 200 --seed 1 --out s");
    let size = |ran: &Ran| ran.err.lines().find_map(|line| line.split_once(" among ")).unwrap().1.to_owned();
    let small = sandbox.run(&format!("{study} --precision 9 --budget 1500"));
    let unbudgeted = sandbox.run(&format!("{study} --dry-run")).ok();
    assert!(!unbudgeted.contains(&size(&small)), "{unbudgeted}");

    let finer = format!("{study} --precision 3 --budget 60000");
    let mut child = sandbox.command(&finer).spawn().unwrap();
    assert!(BufReader::new(child.stderr.take().unwrap()).lines().any(|line| line.unwrap().contains("goes on")));
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = sandbox.run(&finer);
    assert!(resumed.status == 0 && size(&resumed) == size(&small), "{resumed:?}");
}

/// Learners that have played so few games differ widely.
#[test]
fn a_set_grows_where_games_cannot_narrow_it_and_shards_grow_with_it() {
    let sandbox = Sandbox::new();
    let study = format!("balance {TINY} --agents master:games=40:search=0 --max-turns 200 --seed 1 --learners 3");
    let fixed = sandbox.run(&format!("{study} --out fixed --json")).json();
    assert!(fixed["cells"][0]["learners"] == 3 && reach(&sandbox, "fixed") > 8.0, "{fixed}");
    let study = format!("{study} --precision 8");
    let grown = sandbox.run(&format!("{study} --out whole --game-csvs --json")).json();
    let learners = grown["cells"][0]["learners"].as_u64().unwrap();
    assert!(learners > 3 && reach(&sandbox, "whole") <= 8.0, "{grown}");
    let games = rows(&sandbox, "whole/games/1-master_games_40_search_0.csv");
    let met: std::collections::BTreeSet<&String> = games.iter().map(|game| &game["agent_blue"]).collect();
    assert!(met.len() as u64 == learners && grown["cells"][0]["games"] == games.len());

    let mut after = "";
    while !sandbox.path("merged/results.json").exists() {
        for part in ["1", "2"] {
            sandbox.run(&format!("{study} --shard {part}/2 {after} --restart --out {part}")).ok();
        }
        sandbox.run("merge 1 2 --round --out merged").ok();
        after = "--after merged/results.partial.json";
    }
    assert_eq!(sandbox.read("merged/summary.csv"), sandbox.read("whole/summary.csv"));
}

#[test]
fn a_minor_change_goes_on_from_the_plain_games_learner_and_any_other_starts_afresh() {
    let recipe_and_games = |sandbox: &Sandbox, rules: &str| {
        let json =
            sandbox.run(&format!("train parques -r players=2 -r tokens=1 {rules} --seed 2 --json --out model")).json();
        (json["recipe"].clone(), json["games"].as_u64().unwrap())
    };
    let [plain_first, plain_last] = [(); 2].map(|()| Sandbox::new());
    let (plain, games) = recipe_and_games(&plain_first, "");
    let minor = "-r bounce=on --forbid 'capture by first on round 2'";
    for sandbox in [&plain_first, &plain_last] {
        let (recipe, fewer) = recipe_and_games(sandbox, minor);
        assert!(recipe["parent"] == plain && 3 * fewer < games, "{recipe}: {fewer} of {games} games");
    }
    // The parent is the same model, whichever command trained it.
    assert!(std::fs::read(plain_first.path("model")).unwrap() == std::fs::read(plain_last.path("model")).unwrap());
    for major in ["-r capture-bonus=on", "--forbid 'capture after capture'", "-r bounce=on --games 50"] {
        assert!(recipe_and_games(&plain_first, major).0["parent"].is_null(), "{major}");
    }
}

/// The first player can force a win here, and a model is as sure after a move that only marks time.
#[test]
fn a_master_finishes_a_game_that_it_has_won() {
    let run = format!("simulate {TINY} --agents master,master:seed=2 --games 300 --max-turns 70 --seed 1 --json");
    assert_eq!(Sandbox::new().run(&run).json()["wins_by_order"][0], 300);
}
