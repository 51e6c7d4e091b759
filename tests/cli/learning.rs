//! Learned players in the commands, on variants that are learned in a moment.

use serde_json::Value;

use crate::support::{Sandbox, snapshot};

const TINY: &str = "parquet -r size=4 -r piece-rows=1 -r stack=2 -r no-return=off";
const ONE_TOKEN: &str = "parques -r players=2 -r tokens=1";

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    std::fs::read(sandbox.path(name)).unwrap()
}

fn cached(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    sandbox.cache.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn forget(sandbox: &Sandbox) {
    cached(sandbox).into_iter().for_each(|path| std::fs::remove_file(path).unwrap());
}

/// The estimate, the low end and the high end of a row of `summary.csv` that starts so.
fn figure(summary: &str, start: &str) -> [f64; 3] {
    let row = summary.lines().find(|row| row.starts_with(start)).unwrap_or_else(|| panic!("no row {start}"));
    std::array::from_fn(|column| row.split(',').nth(4 + column).unwrap().parse().unwrap())
}

#[test]
fn a_trained_file_is_the_model_of_its_seed_and_is_refused_for_other_rules() {
    let sandbox = Sandbox::new();
    let curve = sandbox.run(&format!("train {TINY} --seed 3 --games 400 --threads 1 --json --out 'My Model'")).json();
    assert!(curve["curve"].as_array().unwrap().len() > 5 && curve["rival"] == "expert", "{curve}");
    forget(&sandbox);
    sandbox.run(&format!("train {TINY} --seed 3 --games 400 --threads 3 --out again")).ok();
    assert!(bytes(&sandbox, "My Model") == bytes(&sandbox, "again"));
    for (agent, csv) in [("'learned:file=My Model'", "file.csv"), ("learned:seed=3:games=400", "seed.csv")] {
        sandbox.run(&format!("simulate {TINY} --agents {agent} --games 30 --seed 1 --csv {csv}")).ok();
    }
    assert_eq!(sandbox.read("file.csv"), sandbox.read("seed.csv"));
    sandbox.write("cut", &bytes(&sandbox, "again")[..500]);
    for (command, words) in [
        ("simulate parquet --agents master:file=again".to_owned(), "again: it was trained for"),
        (format!("simulate {TINY} --agents master:file=cut"), "cut: "),
        (format!("simulate {TINY} --agents master:file=again --csv again"), "would write over"),
    ] {
        let ran = sandbox.run(&command);
        assert!(ran.status == 2 && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn a_manifest_says_enough_to_make_the_model_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("train {TINY} --games 200 --against novice --out m")).ok();
    let run = format!("simulate {TINY} --agents learned:file=m,random --games 6 --seed 1");
    sandbox.run(&format!("{run} --shard 1/2 --csv a.csv")).ok();
    sandbox.run(&format!("train {TINY} --games 100 --out m")).ok();
    sandbox.run(&format!("{run} --shard 2/2 --csv b.csv")).ok();
    assert!(sandbox.run("merge a.csv b.csv --csv c.csv").err.contains("the models"));
    assert!(sandbox.run("replay a.csv 0 --html m").err.contains("would write over"));
    forget(&sandbox);
    (0..3).for_each(|index| _ = sandbox.run(&format!("replay a.csv {index}")).ok());
    std::fs::remove_file(sandbox.path("m")).unwrap();
    cached(&sandbox).into_iter().for_each(|path| std::fs::write(path, "damaged").unwrap());
    sandbox.run("replay a.csv 2").ok();
}

#[test]
fn a_study_at_master_level_crosses_its_learners_and_confirms_with_fresh_ones() {
    let sandbox = Sandbox::new();
    let study = format!(
        "balance {TINY} --vary leaps=any,none --agents random,master:games=150 --learners 3 --games 60 --max-turns 60 --seed 1"
    );
    let ran = sandbox.run(&format!("{study} --best-reply --game-csvs --out whole"));
    assert!(ran.err.contains("before the learners have played") && ran.err.contains(" random "), "{ran:?}");
    snapshot("balance-master", &ran.ok());
    // For each variant three learners and a reply; and three more learners to confirm.
    assert_eq!(cached(&sandbox).len(), 2 * 4 + 3);
    let rows = sandbox.read("whole/games/1-master_games_150.csv");
    let pairs: std::collections::BTreeSet<Vec<&str>> =
        rows.lines().skip(1).map(|row| row.rsplit(',').take(2).collect()).collect();
    assert!(pairs.len() == 6 && pairs.iter().all(|pair| pair[0] != pair[1]), "{pairs:?}");
    sandbox.run("replay whole/games/1-master_games_150.csv 17").ok();
    let report = sandbox.read("whole/report.md");
    let command = report.lines().find_map(|line| line.trim().strip_prefix("fairboard replay ")).unwrap();
    let page = sandbox.read("whole/examples/typical.html");
    let steps = sandbox.run(&format!("replay {command} --json")).json()["steps"].clone();
    assert!(steps.as_array().unwrap().iter().all(|step| page.contains(step["action"].as_str().unwrap())), "{command}");

    forget(&sandbox);
    let listing = sandbox.run(&format!("{study} --best-reply --train")).ok();
    let sent = cached(&sandbox);
    assert!(sent.iter().all(|path| listing.contains(path.to_str().unwrap())), "{listing}");
    for part in ["1", "2"] {
        sandbox.run(&format!("{study} --best-reply --shard {part}/2 --out {part}")).ok();
    }
    assert_eq!(cached(&sandbox), sent);
    sandbox.run("merge 1 2 --out merged").ok();
    assert_eq!(sandbox.read("merged/results.json"), sandbox.read("whole/results.json"));
}

/// With perfect play the first player wins this variant, so some first turn always does.
#[test]
fn the_best_opening_is_found_and_confirmed() {
    let sandbox = Sandbox::new();
    let rules = "size=4 piece-rows=1 stack=1 no-return=off corner-tiles=fixed leaps=none order=tile-first";
    let game = format!("parquet -r {}", rules.replace(' ', " -r "));
    sandbox.run(&format!("balance {game} --agents perfect:slip=0.02 --games 600 --seed 1 --out s")).ok();
    let summary = sandbox.read("s/summary.csv");
    let row = summary.lines().find(|row| row.contains(",best_opening_share,")).unwrap();
    let opening = row.split(',').nth(3).unwrap();
    assert!(figure(&summary, row)[0] > 0.85 && sandbox.read("s/report.md").contains("best first turn"), "{row}");
    sandbox.write("o.record", format!("game parquet\nrules {rules}\nplay {opening}\n"));
    let position = sandbox.run("replay o.record --json").json()["steps"][1]["position"].clone();
    let solved = sandbox.run(&format!("solve {game} --position '{}' --json", position.as_str().unwrap())).json();
    assert_eq!(solved["perfect"]["wins_by_order"][1], 1.0, "{opening}");
}

#[test]
fn chances_are_near_the_exact_ones_whoever_judges() {
    let sandbox = Sandbox::new();
    let chances = |position: &str, flags: &str| -> Value {
        sandbox.run(&format!("analyse {ONE_TOKEN} --position '{position}' {flags} --json")).json()["chances"].clone()
    };
    for position in ["red=12 yellow=19 turn=red roll=5-2", "red=40 yellow=50 turn=yellow"] {
        let exact = chances(position, "--agent perfect");
        for flags in ["", "--agent club --games 1500"] {
            let judged = chances(position, flags);
            assert_eq!(judged.as_object().unwrap().len(), exact.as_object().unwrap().len());
            for (action, chance) in exact.as_object().unwrap() {
                assert!(
                    (judged[action].as_f64().unwrap() - chance.as_f64().unwrap()).abs() < 0.06,
                    "{action} {flags}: {judged} {exact}"
                );
            }
        }
    }
    let hint = sandbox.feed(
        &format!("play {ONE_TOKEN} --position 'red=12 yellow=19 turn=red roll=5-2' --agents human,master"),
        "hint master\n",
    );
    assert!(hint.ok().contains("Hint: 12+7"));
    // By the exact values, 11% of winners or more have had less than one chance in four.
    sandbox.run(&format!("balance {ONE_TOKEN} --agents club --games 2000 --seed 1 --out s")).ok();
    let summary = sandbox.read("s/summary.csv");
    let row = summary.lines().find_map(|row| row.strip_prefix("base,club,comeback_share,,")).unwrap();
    let share: f64 = row.split(',').next().unwrap().parse().unwrap();
    assert!(share + 1.96 * (share * (1.0 - share) / 2000.0).sqrt() > 0.11, "{share}");
}
