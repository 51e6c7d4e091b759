//! `simulate` and `replay`.

use crate::support::{Sandbox, snapshot};

/// These games pin the random streams. If one changes, `STREAM_VERSION` must rise.
#[test]
fn whole_seeded_games() {
    let sandbox = Sandbox::new();
    snapshot("trace-parquet", &sandbox.transcript(&["replay parquet 0 --seed 1 -r size=4 -r piece-rows=1 -r stack=2"]));
    snapshot("trace-parques", &sandbox.transcript(&["replay parques 3 --seed 1 -r players=2 -r tokens=2"]));
    let runs = [
        "parquet --agents novice,club",
        "parquet --agents mcts:20,expert",
        "parques -r players=3 --agents novice,club,expert",
    ];
    let rows = runs.map(|run| {
        sandbox.run(&format!("simulate {run} --games 3 --seed 1 --csv games.csv")).ok();
        format!("{run}\n{}", sandbox.read("games.csv"))
    });
    snapshot("games-of-agents", &rows.join("\n"));
}

#[test]
fn summaries_rows_and_manifest() {
    let sandbox = Sandbox::new();
    let summaries = sandbox.transcript(&[
        "simulate parquet --games 2000 --seed 1",
        "simulate parques -r players=3 --games 6 --seed 1 --csv games.csv",
    ]);
    snapshot(
        "simulate",
        &format!("{summaries}\n{}\n{}", sandbox.read("games.csv"), sandbox.read("games.csv.manifest.json")),
    );
}

#[test]
fn the_csv_is_the_same_on_any_threads_and_processor_and_adds_up_to_the_summary() {
    let sandbox = Sandbox::new();
    for run in [
        "parquet --games 20000",
        "parques -r players=2 --games 3000",
        "parques -r players=3 --agents greedy,random --games 60",
    ] {
        let play = |threads, cpu| {
            let command = format!("simulate {run} --seed 9 --threads {threads} --csv games.csv --json");
            let output = sandbox.command(&command).env("FAIRBOARD_CPU", cpu).output().unwrap();
            (sandbox.read("games.csv"), serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap())
        };
        let (csv, summary) = play(1, "avx512");
        assert!(csv == play(2, "avx2").0 && csv == play(7, "portable").0, "{run}");
        let rows: Vec<Vec<&str>> = csv.lines().skip(1).map(|row| row.split(',').collect()).collect();
        let count = |column: usize, value| rows.iter().filter(|row| row[column] == value).count();
        assert_eq!(
            [&summary["games"], &summary["wins_by_order"][0], &summary["blocked"]],
            [rows.len(), count(4, "1"), count(2, "blocked")]
        );
        assert_eq!(summary["actions"], rows.iter().map(|row| row[6].parse::<u64>().unwrap()).sum::<u64>());
        assert!(rows.iter().all(|row| (row[4] == "1") == (row[1] == row[3])));
    }
}

#[test]
fn a_picked_seed_is_printed_and_gives_the_run_again() {
    let sandbox = Sandbox::new();
    let seed = sandbox.run("simulate parquet --games 50 --csv one.csv --json").json()["seed"].clone();
    sandbox.run(&format!("simulate parquet --games 50 --csv two.csv --seed {seed}")).ok();
    assert_eq!(sandbox.read("one.csv"), sandbox.read("two.csv"));
}

#[test]
fn any_row_replays_and_a_changed_one_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate parquet -r size=4 --max-turns 20 --games 300 --seed 2 --csv games.csv").ok();
    let csv = sandbox.read("games.csv");
    for outcome in ["win", "blocked", "unfinished"] {
        let row: Vec<&str> = csv.lines().rfind(|row| row.contains(outcome)).unwrap().split(',').collect();
        let game = sandbox.run(&format!("replay games.csv {} --json --save game.record", row[0])).json();
        assert_eq!((game["outcome"].as_str(), game["turns"].to_string()), (Some(outcome), row[5].to_owned()));
        sandbox.run("check game.record").ok();
    }
    sandbox.write("games.csv", csv.replace("blue", "yellow"));
    let row = csv.lines().find(|row| row.contains("blue")).unwrap().split(',').next().unwrap();
    assert_eq!(
        [format!("replay games.csv {row}"), "replay games.csv 300".to_owned()]
            .map(|command| sandbox.run(&command).status),
        [1, 2]
    );
    sandbox.write(
        "games.csv.manifest.json",
        sandbox.read("games.csv.manifest.json").replace("\"streams\": 1", "\"streams\": 0"),
    );
    assert!(sandbox.run("replay games.csv 0").err.contains("random streams of version 0"));
}

#[test]
fn a_csv_that_has_been_through_a_spreadsheet_still_replays() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate parquet --games 3 --seed 1 --csv games.csv").ok();
    let resaved = |row: &str| {
        let cell = |cell: &str| if cell.parse::<u32>().is_ok() { format!("{cell},0") } else { cell.to_uppercase() };
        format!("note;{};\r", row.rsplit(',').map(cell).collect::<Vec<_>>().join(";"))
    };
    sandbox.write(
        "games.csv",
        format!("\u{feff}My games\r{}", sandbox.read("games.csv").lines().map(resaved).collect::<String>()),
    );
    sandbox.run("replay games.csv 2").ok();
}

#[test]
fn no_command_writes_over_its_own_input() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", "size = 5");
    sandbox.run("simulate parquet --games 3 --csv games.csv --log log.csv").ok();
    let files = || ["rules.toml", "games.csv", "log.csv"].map(|name| sandbox.read(name));
    let before = files();
    for command in [
        "replay games.csv 1 --html ./games.csv",
        "check log.csv --junit log.csv",
        "simulate parquet --rules rules.toml --csv rules.toml",
        "simulate parquet --csv new --log new",
    ] {
        let refused = sandbox.run(command);
        assert!(refused.status == 2 && refused.err.contains("would write over"), "{refused:?}");
    }
    assert_eq!(files(), before);
}
