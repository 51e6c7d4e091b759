//! What released versions have written must always open. Add a folder for each new format, and never change one.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// A sandbox with a copy of a folder of format 1.
fn stored(folder: &str) -> Sandbox {
    Sandbox::with_stored(&format!("1/{folder}"))
}

/// Changes a sealed file as a later release might have written it.
fn reseal(sandbox: &Sandbox, name: &str, key: &str, value: Value) {
    let mut object: serde_json::Map<String, Value> = serde_json::from_str(&sandbox.read(name)).unwrap();
    object.shift_remove("crc32");
    object.insert(key.to_owned(), value);
    let text = Value::from(object).to_string();
    let open = text.strip_suffix('}').unwrap();
    sandbox.write(name, format!("{open},\n\"crc32\":{}}}\n", crc32fast::hash(open.as_bytes())));
}

const STUDY: &str = "balance parquet --vary leaps=any,forward --agents random,club --games 50,12 --seed 7";

/// The figures of a summary, without their intervals, whose methods may improve.
fn estimates(summary: &str) -> Vec<String> {
    summary.lines().map(|row| row.split(',').take(5).collect::<Vec<_>>().join(",")).collect()
}

#[test]
fn runs_records_logs_and_studies_open() {
    let sandbox = stored("");
    sandbox.run("replay games.csv 7").ok();
    sandbox.run("merge part-1.csv part-2.csv --csv merged.csv").ok();
    assert_eq!(sandbox.read("merged.csv"), sandbox.read("games.csv"));
    assert!(sandbox.run("check game.record logs").ok().ends_with("3 passed, 0 failed\n"));
    sandbox.run("balance study.toml --dry-run").ok();
    assert!(sandbox.run("report .").ok().contains("leaps=forward"));
}

#[test]
fn every_released_agent_plays_the_same_games_from_the_same_seed() {
    let sandbox = stored("runs");
    let names = sandbox.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let runs: Vec<String> = names.filter(|name| name.starts_with("parque") && name.ends_with(".csv")).collect();
    assert_eq!(runs.len(), 17);
    for csv in runs {
        let manifest: Value = serde_json::from_str(&sandbox.read(&format!("{csv}.manifest.json"))).unwrap();
        let rules = manifest["rules"].as_object().unwrap().iter().map(|(name, value)| format!("-r {name}={value}"));
        let command = format!(
            "simulate {} {} --agents {} --seed {} --games {} --max-turns {} --csv again.csv",
            manifest["game"],
            rules.collect::<Vec<_>>().join(" "),
            manifest["agents"],
            manifest["seed"],
            manifest["games"],
            manifest["max_turns"]
        );
        sandbox.run(&command.replace(['"', '[', ']'], "")).ok();
        assert_eq!(sandbox.read("again.csv"), sandbox.read(&csv), "{csv}");
    }
}

#[test]
fn mixed_agents_are_seated_as_they_were() {
    let sandbox = stored("runs");
    (0..12).for_each(|index| _ = sandbox.run(&format!("replay mixed.csv {index}")).ok());
    sandbox.run("merge mixed-2.csv mixed-1.csv --csv merged.csv").ok();
    assert_eq!(sandbox.read("merged.csv"), sandbox.read("mixed.csv"));
    assert_eq!(sandbox.read("merged.csv.manifest.json"), sandbox.read("mixed.csv.manifest.json"));

    // A run made now has every order, says so, and cannot be joined to the old one.
    let run = "simulate parques -r players=3 -r tokens=2 --agents greedy,autoplay,random --games 12 --seed 7";
    sandbox.run(&format!("{run} --csv now.csv")).ok();
    let rows = sandbox.read("now.csv");
    let seatings: std::collections::BTreeSet<Vec<&str>> =
        rows.lines().skip(1).map(|row| row.rsplit(',').take(3).collect()).collect();
    assert_eq!(seatings.len(), 6);
    sandbox.run("replay now.csv 4").ok();
    sandbox.run(&format!("{run} --shard 2/2 --csv now-2.csv")).ok();
    assert!(sandbox.run("merge mixed-1.csv now-2.csv --csv merged.csv").err.contains("seating 2"));
}

#[test]
fn an_interrupted_run_and_study_resume() {
    let sandbox = stored("");
    let run = "simulate parques -r players=3 -r tokens=2 --agents search:300,autoplay,random --games 150";
    assert!(sandbox.run(&format!("{run} --csv interrupted/games.csv")).err.contains("Resuming after 48 games"));
    assert_eq!(sandbox.read("interrupted/games.csv"), sandbox.read("interrupted/whole.csv"));

    let finished = estimates(&sandbox.read("study/summary.csv"));
    sandbox.run(&format!("{STUDY} --out interrupted/study")).ok();
    sandbox.run("merge study/shard-1.json study/shard-2.json --out merged").ok();
    sandbox.run("report study").ok();
    for folder in ["interrupted/study", "merged", "study"] {
        let now = estimates(&sandbox.read(&format!("{folder}/summary.csv")));
        assert!(finished.iter().all(|row| now.contains(row)), "{folder}");
    }
    // A shard that is played now has a learned judge, and still joins an old one.
    sandbox.run(&format!("{STUDY} --shard 2/2 --out now")).ok();
    sandbox.run("merge study/shard-1.json now --out mixed").ok();
    let mixed = estimates(&sandbox.read("mixed/summary.csv"));
    assert!(finished.iter().filter(|row| row.contains(",win_share")).all(|row| mixed.contains(row)));
}

#[test]
fn another_version_is_refused_only_where_it_was_used_and_must_be_played() {
    let sandbox = stored("");
    let manifest = sandbox.read("runs/parquet-club.csv.manifest.json");
    for (versions, status) in [(r#""mcts": 2, "parques": 2"#, 0), (r#""search": 2"#, 2), (r#""parquet": 2"#, 2)] {
        let edited = manifest.replacen('{', &format!(r#"{{"versions": {{{versions}}},"#), 1);
        sandbox.write("runs/parquet-club.csv.manifest.json", edited);
        let ran = sandbox.run("replay runs/parquet-club.csv 0");
        assert!(ran.status == status && ran.err.contains("version 2 of") == (status == 2), "{ran:?}");
    }
    for name in [
        "study/results.json",
        "interrupted/study/results.partial.json",
        "part-1.csv.manifest.json",
        "part-2.csv.manifest.json",
    ] {
        reseal(&sandbox, name, "streams", json!(9));
        reseal(&sandbox, name, "a later field", json!([1]));
    }
    sandbox.run("report study").ok();
    sandbox.run("merge part-1.csv part-2.csv --csv merged.csv").ok();
    assert!(sandbox.run("replay merged.csv 0").err.contains("random streams of version 9"));
    assert!(sandbox.run(&format!("{STUDY} --out interrupted/study")).err.contains("dice 9"));
}
