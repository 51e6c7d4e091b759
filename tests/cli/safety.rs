//! No false pass, no setting dropped and no file lost.

use std::process::Stdio;

use crate::support::Sandbox;

const STUDY: &str = "balance parquet --agents random,greedy --games 20 --seed 1";

/// The status of a command whose standard output was closed before it began.
fn unheard(sandbox: &Sandbox, arguments: &str) -> i32 {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command(arguments);
    command.stdin(Stdio::null()).stdout(writer).stderr(Stdio::null()).status().unwrap().code().unwrap()
}

/// Runs a command that must be refused, with these words, and leave a file as it was.
#[track_caller]
fn assert_spares(sandbox: &Sandbox, arguments: &str, file: &str, words: &str) {
    let before = sandbox.read(file);
    let ran = sandbox.run(arguments);
    assert!(ran.status == 2 && ran.err.contains(words), "{arguments}: {ran:?}");
    assert_eq!(sandbox.read(file), before, "{arguments}");
}

#[test]
fn a_closed_pipe_ends_only_the_printing() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.csv", "game_id,game,action\n1,parquet,a1-a2\n");
    sandbox.write("bad.scenario", "game parquet\nexpect next yellow\n");
    for check in ["check bad.csv", "check bad.scenario", "check bad.csv --json"] {
        assert_eq!(unheard(&sandbox, &format!("{check} --junit j.xml")), 1);
        assert!(sandbox.read("j.xml").contains("<failure"));
        std::fs::remove_file(sandbox.path("j.xml")).unwrap();
    }
    assert_eq!(unheard(&sandbox, "replay bad.scenario"), 1);
    assert_eq!(unheard(&sandbox, "simulate parquet --games 300 --csv g.csv --log -"), 0);
    assert_eq!(sandbox.read("g.csv").lines().count(), 301);
    assert_eq!(unheard(&sandbox, "play parquet --agents novice --seed 1 --save g.record"), 0);
    assert!(sandbox.read("g.record").contains("winner="));
    // With nothing else to write, there is no reason to go on.
    assert_eq!(unheard(&sandbox, "simulate parquet --games 1000000000000 --log -"), 0);
    #[cfg(unix)]
    {
        let declines = r#"sh -c 'while read line; do echo "{\"error\": \"no\"}"; done'"#;
        assert_eq!(unheard(&sandbox, &format!("conform parquet --positions 20 --junit j.xml -- {declines}")), 1);
        assert!(sandbox.read("j.xml").contains("<failure"));
    }
}

#[test]
fn a_file_on_standard_output_has_it_to_itself() {
    let sandbox = Sandbox::new();
    for (flag, name) in [("--log", "log.jsonl"), ("--csv", "games.csv")] {
        sandbox.run(&format!("simulate parquet --games 3 --seed 1 {flag} {name}")).ok();
        let ran = sandbox.run(&format!("simulate parquet --games 3 --seed 1 {flag} -"));
        assert!(ran.out == sandbox.read(name) && ran.err.contains("Wins by colour"), "{ran:?}");
    }
    assert_eq!(sandbox.run("simulate parquet --csv - --log -").status, 2);
}

#[test]
fn a_setting_takes_effect_or_is_refused() {
    let sandbox = Sandbox::new();
    let rules = |flags: &str| {
        sandbox.run(&format!("balance {flags} --agents random --games 2 --out s")).ok();
        let results: serde_json::Value = serde_json::from_str(&sandbox.read("s/results.json")).unwrap();
        results["plan"]["variants"]
            .as_array()
            .unwrap()
            .iter()
            .map(|variant| variant["rules"].to_string())
            .collect::<Vec<_>>()
    };
    let kept = rules("parques -r exit-capture=on -r spare-die=off --vary preset=written,traditional");
    assert!(kept.iter().all(|rules| rules.contains("exit-capture=on") && !rules.contains("spare-die")), "{kept:?}");
    assert!(kept[1].contains("one-die=within-six") && !kept[0].contains("one-die"));
    assert_eq!(rules("parques --vary spare-die=on --vary preset=written"), [r#"["spare-die=on"]"#]);
    assert_eq!(rules("parques -r spare-die=on -r preset=written"), [r#"["spare-die=on"]"#]);
    sandbox.write("s.toml", "game = 'parquet'\n[rules]\nleaps = 'none'\n[[variant]]\nname = 'a'\nstack = 2\n");
    assert_eq!(rules("s.toml --vary leaps=forward"), [r#"["stack=2","leaps=forward"]"#]);
    for flags in [
        "parquet -r leaps=none --vary leaps=any,forward",
        "parques --preset traditional --vary preset=written",
        "s.toml -r stack=1",
    ] {
        assert_eq!(sandbox.run(&format!("balance {flags} --dry-run")).status, 2, "{flags}");
    }
}

#[test]
fn no_command_replaces_one_of_its_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", "stack = 2\n");
    sandbox.write("d/a.scenario", "game parquet\nexpect next blue\n");
    sandbox.write("engine.py", "pass\n");
    sandbox.run("simulate parquet --games 4 --seed 1 --shard 1/1 --csv g.csv").ok();
    for (arguments, file) in [
        ("play parquet --rules rules.toml --save d/../rules.toml", "rules.toml"),
        ("play d/a.scenario --save d/a.scenario", "d/a.scenario"),
        ("check d --junit d/a.scenario", "d/a.scenario"),
        ("replay g.csv 0 --save g.csv.manifest.json", "g.csv.manifest.json"),
        ("merge g.csv --csv g.csv.manifest.json", "g.csv.manifest.json"),
        ("simulate parquet --csv g.csv --log g.csv.manifest.json", "g.csv.manifest.json"),
        ("conform parquet --junit engine.py -- python3 engine.py", "engine.py"),
        ("conform parquet --known d/a.scenario --save d -- python3 engine.py", "d/a.scenario"),
    ] {
        assert_spares(&sandbox, arguments, file, "would write over");
    }
    std::fs::rename(sandbox.path("g.csv"), sandbox.path("h.csv")).unwrap();
    assert!(sandbox.run("replay h.csv 0").err.contains("renamed"));
}

#[test]
fn a_run_spares_a_whole_run_and_a_file_in_its_way() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate parquet --games 4 --csv g.csv").ok();
    assert_spares(&sandbox, "simulate parquet --games 4 --seed 1 --shard 1/2 --csv g.csv", "g.csv", "a whole run");
    sandbox.write("h.csv.partial", "mine");
    assert_spares(&sandbox, "simulate parquet --games 4 --csv h.csv", "h.csv.partial", "in the way");
    sandbox.write("odd.jsonl", r#"{"game": "parquet", "actions": ["a3-b4"], "winner": {}}"#);
    assert_eq!(sandbox.run("check odd.jsonl").status, 2);
}

#[test]
fn play_replaces_no_game_but_its_own() {
    let sandbox = Sandbox::new();
    let play = "play parquet --agents human --first blue";
    sandbox.feed(&format!("{play} --save first.record"), "a3-b4\n").ok();
    assert_spares(&sandbox, &format!("{play} --save first.record"), "first.record", "is not this game");
    let first = sandbox.read("first.record");
    let typed = sandbox.feed(play, "save first.record\nsave new.record\nb2-c3\nsave new.record\n").ok();
    assert!(typed.matches("Not saved").count() == 1 && sandbox.read("first.record") == first, "{typed}");
    assert!(sandbox.read("new.record").contains("play b2-c3"));
    sandbox.feed("play first.record --agents human --save first.record", "c5~c4\n").ok();
    assert!(sandbox.read("first.record").contains("play a3-b4\nplay c5~c4"));
}

#[test]
fn a_study_touches_only_what_a_study_wrote() {
    for name in
        ["report.md", "summary.csv", "results.json", "plots/skill.svg", "examples/drawn.html", "games/1-random.csv"]
    {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("s/{name}"), "mine");
        assert_spares(&sandbox, &format!("{STUDY} --game-csvs --out s"), &format!("s/{name}"), "replaced");
        assert_eq!(sandbox.path("s").read_dir().unwrap().count(), 1);
    }
    let sandbox = Sandbox::new();
    sandbox.write("s/games/notes.txt", "mine");
    sandbox.run(&format!("{STUDY} --vary stack=2,3 --game-csvs --out s")).ok();
    assert_spares(&sandbox, &format!("{STUDY} --shard 1/2 --out s"), "s/results.json", "a finished study");
    sandbox.run(&format!("{STUDY} --vary stack=2,3 --out s")).ok();
    assert!(sandbox.path("s/games/2-greedy.csv").exists() && sandbox.path("s/plots/length-change.svg").exists());
    sandbox.run(&format!("{STUDY} --out s")).ok();
    assert!(!sandbox.path("s/plots/length-change.svg").exists());
    assert_eq!(sandbox.path("s/games").read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.read("s/games/notes.txt"), "mine");

    sandbox.write("copy/results.json", sandbox.read("s/results.json"));
    sandbox.write("copy/report.md", "mine");
    sandbox.write("copy/plots/skill.svg", "<svg/>");
    assert_spares(&sandbox, "report copy", "copy/report.md", "replaced");
    assert_spares(&sandbox, "balance parquet --agents random --games 9 --out copy", "copy/plots/skill.svg", "replaced");

    sandbox.run(&format!("{STUDY} --shard 1/1 --out part")).ok();
    assert_spares(&sandbox, "merge part --out part", "part/results.json", "shard 1/1");
}

#[test]
fn one_command_at_a_time_has_a_folder_and_a_kill_leaves_no_litter() {
    let sandbox = Sandbox::new();
    let endless = "balance parquet --agents random --games 1000000000000 --threads 1 --seed 1 --out s";
    let logging = "simulate parquet --games 1000000000000 --threads 1 --log logs/l.jsonl --csv g.csv";
    std::fs::create_dir(sandbox.path("logs")).unwrap();
    let mut children = [endless, logging].map(|command| sandbox.command(command).spawn().unwrap());
    while !(sandbox.path("s/results.partial.json").exists() && sandbox.path("g.csv.partial.json").exists()) {
        assert!(children.iter_mut().all(|child| child.try_wait().unwrap().is_none()));
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let second = [endless, &format!("{STUDY} --restart --out s"), "report s"].map(|command| sandbox.run(command));
    for child in &mut children {
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    assert!(second.iter().all(|ran| ran.status == 2 && ran.err.contains("another command")), "{second:?}");
    assert!(!cfg!(target_os = "linux") || sandbox.path("logs").read_dir().unwrap().count() == 0);
    sandbox.run(&format!("{STUDY} --restart --out s")).ok();
}
