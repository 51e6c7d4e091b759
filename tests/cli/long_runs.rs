//! Stopping and resuming real processes, and joining shards.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use fairboard::game::{Dice, Stream};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{BINARY, Sandbox, snapshot};

const RUN: &str = "simulate parques -r players=2 --agents greedy,random --games 5000 --seed 5 --threads 1";
const STUDY: &str =
    "balance parquet -r size=5 --vary leaps=any,forward --agents random,greedy --games 300,300 --seed 5 --threads 1";

const AUTO: &str = "balance parquet -r size=4 -r piece-rows=1 -r stack=2 --vary leaps=forward,any,none --agents random --margin 4 --seed 5";

/// Every file below a folder, but for the hidden ones that `kill -9` can leave on some systems.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in folder
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (Path::new(&entry.file_name()).join(path), bytes)),
            );
        } else {
            found.insert(entry.file_name().into(), std::fs::read(entry.path()).unwrap());
        }
    }
    found
}

/// Starts a command, and returns once it has written a checkpoint.
fn start(sandbox: &Sandbox, command: &str, checkpoint: &str) -> Child {
    let mut child = sandbox.command(command).spawn().unwrap();
    while !sandbox.path(checkpoint).exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn runs_and_studies_killed_at_random_moments_end_with_the_same_bytes() {
    let cases = [
        (format!("{RUN} --csv games.csv"), "games.csv.partial.json", "games.csv"),
        (format!("{STUDY} --out . --game-csvs"), "results.partial.json", "results.json"),
        (format!("{AUTO} --budget 150000 --threads 1 --out . --game-csvs"), "results.partial.json", "results.json"),
    ];
    for (command, checkpoint, result) in cases {
        let (unbroken, broken, mut stream, mut stops) = (Sandbox::new(), Sandbox::new(), Stream::new(1), 0);
        unbroken.run(&command).ok();
        for signal in [Signal::KILL, Signal::INT].into_iter().cycle().take(8) {
            let child = start(&broken, &command, checkpoint);
            std::thread::sleep(Duration::from_millis(stream.below(if stops == 4 { 700 } else { 120 }) as u64));
            let _ = kill_process(Pid::from_child(&child), signal);
            if child.wait_with_output().unwrap().status.success() || broken.path(result).exists() {
                break;
            }
            stops += 1;
        }
        broken.run(&command).ok();
        assert!(stops > 0 && files(&broken.path("")) == files(&unbroken.path("")), "{command} after {stops} stops");
    }
}

#[test]
fn ctrl_c_keeps_the_old_output_and_prints_the_command_that_resumes() {
    let sandbox = Sandbox::new();
    sandbox.write("games.csv", "earlier results");
    let cases = [
        ("simulate parquet --games 1000000000 --csv games.csv", "games.csv.partial.json"),
        ("balance parquet --games 1000000000 --out study", "study/results.partial.json"),
    ];
    for (command, checkpoint) in cases {
        let child = start(&sandbox, &format!("{command} --seed 5 --restart"), checkpoint);
        std::thread::sleep(Duration::from_millis(50));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(
            String::from_utf8_lossy(&output.stderr).ends_with(&format!("fairboard {command} --seed 5\n")),
            "{output:?}"
        );
        for (other, named) in [
            ("--seed 6", "seed 5, not seed 6"),
            ("--seed 5 -r leaps=none", "none"),
            ("--seed 5 --agents greedy", "greedy"),
        ] {
            let refused = sandbox.run(&format!("{command} {other}"));
            assert!(
                refused.status == 2 && ["unfinished", "--restart", named].iter().all(|word| refused.err.contains(word)),
                "{refused:?}"
            );
        }
    }
    assert_eq!(sandbox.read("games.csv"), "earlier results");
    assert!(!sandbox.path("study/report.html").exists() && sandbox.run("report study").err.contains("not complete"));
    sandbox.run("simulate parquet --games 5 --csv games.csv --restart").ok();
}

/// A limit on the size of files fails a write just as a full disk does.
#[test]
fn a_run_that_fills_the_disk_resumes_and_damaged_rows_are_played_again() {
    let (sandbox, run) = (Sandbox::new(), "simulate parquet --games 20000 --seed 1");
    sandbox.run(&format!("{run} --csv whole.csv")).ok();
    for damaged in [false, true] {
        let limited = format!("trap '' XFSZ; ulimit -f 400; exec \"$0\" {run} --csv games.csv");
        let output = Command::new("sh").args(["-c", &limited, BINARY]).current_dir(sandbox.path("")).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("To resume"),
            "{output:?}"
        );
        if damaged {
            sandbox.write("games.csv.partial", sandbox.read("games.csv.partial").replacen("game", "GAME", 1));
        }
        sandbox.run(&format!("{run} --csv games.csv")).ok();
        assert!(sandbox.read("games.csv") == sandbox.read("whole.csv"));
    }
}

#[test]
fn shards_of_a_run_merge_into_its_bytes_and_bad_ones_are_named() {
    let (sandbox, run) = (Sandbox::new(), "simulate parques -r players=2 --agents autoplay,random --games 100");
    sandbox.run(&format!("{run} --seed 1 --csv whole.csv")).ok();
    for (name, more) in [
        ("a", "1/3 --seed 1"),
        ("b", "2/3 --seed 1"),
        ("c", "3/3 --seed 1"),
        ("foreign", "3/3 --seed 2"),
        ("half", "2/2 --seed 1"),
        ("cut", "3/3 --seed 1"),
    ] {
        sandbox.run(&format!("{run} --shard {more} --csv {name}.csv")).ok();
    }
    sandbox.write("cut.csv", sandbox.read("c.csv").trim_end().rsplit_once('\n').unwrap().0);
    sandbox.write("bare.csv", sandbox.read("c.csv"));
    let merges = [
        "c.csv a.csv b.csv",
        "a.csv c.csv",
        "a.csv b.csv b.csv c.csv",
        "a.csv b.csv foreign.csv",
        "a.csv half.csv",
        "a.csv b.csv cut.csv",
        "a.csv b.csv bare.csv",
        "whole.csv",
    ];
    let commands = merges.map(|parts| format!("merge {parts} --csv merged.csv"));
    let transcript = sandbox.transcript(
        &[
            &commands.each_ref().map(String::as_str)[..],
            &["simulate parquet --shard 1/2", "simulate parquet --shard 3/2"],
        ]
        .concat(),
    );
    snapshot("merge", &transcript);
    assert_eq!(sandbox.read("merged.csv"), sandbox.read("whole.csv"));
    assert_eq!(sandbox.read("merged.csv.manifest.json"), sandbox.read("whole.csv.manifest.json"));
}

#[test]
fn shards_of_a_study_merge_into_its_bytes_and_bad_ones_are_named() {
    let (sandbox, study) = (Sandbox::new(), STUDY.replace("300,300", "250,170"));
    sandbox.run(&format!("{study} --out whole")).ok();
    for (name, more) in [("a", "1/3"), ("b", "2/3"), ("c", "3/3"), ("foreign", "3/3 --margin 1")] {
        sandbox.run(&format!("{study} --out {name} --shard {more}")).ok();
    }
    sandbox.run("merge b c/results.json a --out merged").ok();
    assert!(files(&sandbox.path("merged")) == files(&sandbox.path("whole")));
    let results = sandbox.read("c/results.json");
    sandbox.write("cut.json", &results[..results.len() / 2]);
    sandbox.write("edited.json", results.replacen("\"by_order\":[", "\"by_order\":[1", 1));
    for (parts, named) in [
        ("a c", "2/3"),
        ("a a b c", "a repeats a"),
        ("a b foreign", "foreign"),
        ("a b cut.json", "cut.json"),
        ("a b edited.json", "edited.json"),
        ("whole", "whole"),
    ] {
        let refused = sandbox.run(&format!("merge {parts} --out other"));
        assert!(refused.status == 2 && refused.err.contains(named) && !sandbox.path("other").exists(), "{refused:?}");
    }
}

#[test]
fn a_study_in_rounds_has_the_same_bytes_on_any_threads_in_shards_and_when_its_budget_is_raised() {
    let sandbox = Sandbox::new();
    let whole = sandbox.run(&format!("{AUTO} --budget 30011 --threads 1 --out whole --json")).json();
    let games = |cell: &serde_json::Value| cell["games"].as_u64().unwrap();
    let cells: Vec<u64> = whole["cells"].as_array().unwrap().iter().map(games).collect();
    assert!(games(&whole) <= 30_011 && cells.iter().min() < cells.iter().max(), "{whole}");
    let is_whole = |folder| files(&sandbox.path(folder)) == files(&sandbox.path("whole"));

    for budget in [900, 7001] {
        let ran = sandbox.run(&format!("{AUTO} --budget {budget} --threads 3 --out raised --json"));
        assert!((budget * 8 / 10..=budget).contains(&games(&ran.json())));
    }
    let raised = sandbox.run(&format!("{} --budget 30011 --threads 2 --out raised", AUTO.replace(" --seed 5", "")));
    assert!(raised.err.contains("goes on  from") && is_whole("raised"), "{raised:?}");

    let mut rounds = 0;
    while !sandbox.path("joined/results.json").exists() {
        let after = if rounds == 0 { "" } else { "--after joined/results.partial.json" };
        for part in [1, 2] {
            sandbox.run(&format!("{AUTO} --budget 30011 --shard {part}/2 {after} --out {rounds}-{part}")).ok();
        }
        sandbox.run(&format!("merge {rounds}-1 {rounds}-2 --round --out joined")).ok();
        rounds += 1;
    }
    sandbox.run("merge 0-2 0-1 --out at-once").ok();
    assert!(rounds > 3 && is_whole("joined") && is_whole("at-once"), "{rounds}");
    assert!(sandbox.run("merge 1-1 2-2 --out other").err.contains("another round"));
    assert!(sandbox.run("merge 1-1 1-2 --out other").err.contains("not of the round"));
}
