//! Outside bots. Each is a shell script.
#![cfg(unix)]

use serde_json::json;

use crate::support::{BINARY, Sandbox, snapshot};

/// Answers each request with its first action.
const FIRST: &str = r#"sed -u -E 's/.*"actions":\["([^"]*)".*/{"action":"\1"}/'"#;

fn with_bot(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("my bot.sh", script);
    sandbox
}

const BOT: &str = r#"--bot 'Mine=sh "my bot.sh"'"#;
const RACE: &str = "parques -r players=2 -r tokens=1";

#[test]
fn a_bot_is_asked_each_decision_and_its_games_are_kept_by_their_actions() {
    let sandbox = with_bot(&format!("tee requests | {FIRST}"));
    let run = format!(
        "simulate {RACE} {BOT} --agents mine,random --games 6 --seed 1 --threads 1 --csv games.csv --log log.csv --json"
    );
    let summary = sandbox.run(&run).json();
    assert_eq!(
        json!([summary["forfeits"], summary["unfinished"], summary["agents"]]),
        json!([{}, 0, ["Mine", "random"]])
    );
    let request: serde_json::Value = sandbox.read("requests").lines().next().unwrap().parse().unwrap();
    assert_eq!(json!([request["game"], request["rules"]]), json!(["parques", {"players": 2, "tokens": 1}]));
    assert!(request["seed"].is_u64() && request["position"].as_str().unwrap().contains("roll="));
    sandbox.run("check log.csv").ok();

    std::fs::remove_file(sandbox.path("my bot.sh")).unwrap();
    assert!(sandbox.run("replay games.csv 5").ok().contains("The reference engine accepts all"));
    assert!(!sandbox.read("games.csv.manifest.json").contains("bot.sh"));
    sandbox.write("games.csv", sandbox.read("games.csv").replace(" out ", " 9+9 "));
    assert!(sandbox.run("replay games.csv 5").err.contains("games.csv: game 5: `9+9`"));
}

#[test]
fn a_bot_that_goes_wrong_forfeits_that_game_and_is_started_again() {
    for (misdeed, cause) in [
        ("echo 'out of cheese' >&2; exit 4", "crashed"),
        ("sleep 600", "hung"),
        ("tr '\\0' x < /dev/zero", "garbled"),
        ("yes '{\"action\":\"pass\"}'", "garbled"),
        ("echo '{\"action\":\"crown:9\"}'; sleep 600", "illegal"),
    ] {
        let sandbox =
            with_bot(&format!("if [ -e again ]; then {FIRST}; else touch again; read -r line; {misdeed}; fi"));
        let timeout = if cause == "hung" { 0.5 } else { 60.0 };
        let run =
            format!("{RACE} {BOT} --timeout {timeout} --agents mine,random --games 4 --seed 1 --threads 1 --json");
        let ran = sandbox.run(&format!("simulate {run} --csv games.csv"));
        assert_eq!(json!([ran.status, ran.json()["forfeits"], ran.json()["unfinished"]]), json!([0, {cause: 1}, 0]));
        assert!(
            ran.err.starts_with("warning: the bot `Mine`")
                && sandbox.read("games.csv").contains(&format!(",red,{cause},"))
        );
        sandbox.run("replay games.csv 0").ok();
    }
}

#[test]
fn a_forfeit_after_a_swap_is_put_down_to_the_bots_new_colour() {
    let script = format!(
        r#"while read -r line; do case $line in
        *swap=taken*) exit 1 ;; *swap=offered*) echo '{{"action":"swap"}}' ;; *) echo "$line" | {FIRST} ;; esac; done"#
    );
    let sandbox = with_bot(&script);
    sandbox.run(&format!("simulate parquet -r swap=on {BOT} --agents mine,random --games 8 --seed 1 --csv games.csv"));
    let text = sandbox.read("games.csv");
    let rows: Vec<Vec<&str>> = text.lines().map(|row| row.split(',').collect()).collect();
    let cell = |row: usize, name: &str| rows[row][rows[0].iter().position(|other| *other == name).unwrap()];
    let swapped: Vec<usize> = (1..rows.len()).filter(|&row| cell(row, "action_list").contains("swap")).collect();
    assert!(swapped.iter().all(|&row| cell(row, &format!("agent_{}", cell(row, "forfeited_by"))) == "Mine"), "{text}");
    let told = sandbox.run(&format!("replay games.csv {} --json", swapped[0] - 1)).json();
    assert_eq!(told["forfeited_by"], cell(swapped[0], "forfeited_by"));
}

#[test]
fn a_bot_sees_its_input_end() {
    let sandbox = with_bot(&format!("{FIRST}; : > saved"));
    sandbox.run(&format!("match {RACE} {BOT} --agents mine,random --games 4 --seed 1")).ok();
    assert!(sandbox.path("saved").exists());
}

#[test]
fn a_forfeit_is_a_loss_in_matches_and_tournaments_and_is_counted_apart_in_studies() {
    // It makes one move, and then fails for good.
    let sandbox = with_bot(&format!("mkdir moved && head -n 1 | {FIRST}"));
    let run = |command: &str| {
        let _ = std::fs::remove_dir(sandbox.path("moved"));
        sandbox.run(&format!("{command} {BOT} --seed 1"))
    };
    let duel = run(&format!("match {RACE} --agents mine,random --games 4 --json")).json();
    assert_eq!(json!([duel["agents"][0]["forfeits"], duel["agents"][1]["wins"]]), json!([{"crashed": 4}, 4]));
    let table = run("tournament parquet --agents random,mine --games 8 --json").json();
    assert_eq!(json!([table["pairings"][0]["score"], table["ratings"][1]["forfeits"]]), json!([1.0, {"crashed": 8}]));
    run(&format!("balance {RACE} --agents random,mine --games 5 --out study")).ok();
    assert!(sandbox.read("study/summary.csv").contains("base,Mine,forfeits,crashed,5,"));
    sandbox.run("report study --lang es").ok();
    assert!(run("play parquet --agents mine --first blue").ok().ends_with("Result: blue forfeits.\n"));
}

#[test]
fn a_bot_that_never_played_gives_no_result_and_leaves_nothing() {
    let sandbox = with_bot("exit 1");
    for command in [
        "simulate parquet --games 3 --csv out.csv --log log.csv",
        "simulate parquet --games 1000000 --csv out.csv",
        "match parquet --games 4",
        "tournament parquet --games 8 --out out.json",
    ] {
        let ran = sandbox.run(&format!("{command} {BOT} --agents random,mine --seed 1"));
        assert_eq!((ran.status, ran.out.as_str()), (3, ""), "{command}: {}", ran.err);
        assert!(ran.err.ends_with("error: the bot `Mine` never made a move, so there is no result\n"), "{}", ran.err);
        assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1, "{command}");
    }
    let ran = sandbox.run(&format!("play parquet {BOT} --agents mine"));
    assert!(ran.status == 3 && !ran.out.contains("Result"), "{ran:?}");
}

#[test]
fn a_bot_that_takes_no_seat_is_refused() {
    let sandbox = with_bot(FIRST);
    for command in ["simulate", "match", "tournament", "play"] {
        let ran = sandbox.run(&format!("{command} parquet {BOT} --agents random,novice"));
        assert!(ran.status == 2 && ran.err.contains("the bot `Mine` takes no seat"), "{command}: {ran:?}");
    }
}

#[test]
fn the_games_of_two_commands_are_never_pooled() {
    let sandbox = Sandbox::new();
    let other = r#"--bot 'Mine=sh "my bot.sh" --deeper'"#;
    let flags = format!("{RACE} --agents mine,random --games 8 --seed 1 --threads 1");
    for command in ["simulate --csv games.csv", "tournament --out ratings.json"] {
        // It interrupts the run after its first move.
        sandbox.write(
            "my bot.sh",
            format!("while read -r line; do echo \"$line\" | {FIRST}; mkdir stopped && kill -INT $PPID; done"),
        );
        let _ = std::fs::remove_dir(sandbox.path("stopped"));
        assert_eq!(sandbox.run(&format!("{command} {flags} {BOT}")).status, 130);
        sandbox.write("my bot.sh", FIRST);
        let ran = sandbox.run(&format!("{command} {flags} {other}"));
        assert!(ran.status == 2 && ran.err.contains("another command for the bot `Mine`"), "{ran:?}");
        sandbox.run(&format!("{command} {flags} {BOT}")).ok();
    }
    sandbox.run(&format!("simulate {flags} {BOT} --shard 1/2 --csv 1.csv")).ok();
    sandbox.run(&format!("simulate {flags} {other} --shard 2/2 --csv 2.csv")).ok();
    let ran = sandbox.run("merge 1.csv 2.csv --csv all.csv");
    assert!(ran.status == 2 && ran.err.contains("another command for the bot `Mine`"), "{ran:?}");
}

#[test]
fn a_suspended_run_costs_the_bot_no_time() {
    // It stops the run, as Ctrl-Z would, for longer than a first answer may take.
    let pause = "kill -STOP $PPID; sleep 2.2; kill -CONT $PPID; sleep 0.1";
    let sandbox = with_bot(&format!("read -r line; sleep 0.1; {pause}; echo \"$line\" | {FIRST}; {FIRST}"));
    let ran = sandbox.run(&format!("simulate {RACE} {BOT} --agents mine --timeout 1 --games 1 --seed 1 --json"));
    assert_eq!(ran.json()["forfeits"], json!({}), "{}", ran.err);
}

#[test]
fn a_bot_is_a_level_of_a_study_and_a_player_at_the_table() {
    let sandbox = with_bot(FIRST);
    sandbox.write(
        "study.toml",
        "game = 'parques'\nagents = ['random', 'mine']\ngames = 10\n[rules]\nplayers = 2\ntokens = 1\n",
    );
    sandbox.run(&format!("balance study.toml {BOT} --out study --game-csvs")).ok();
    assert!(sandbox.read("study/summary.csv").contains("base,Mine,unfinished_share,,0,"));
    assert!(sandbox.run(&format!("play {RACE} {BOT} --agents mine,club --seed 1")).ok().contains(" wins after "));
}

#[test]
fn a_bot_that_cannot_be_had_is_refused() {
    let bots = ["nothing", "club=sh", "a,b=sh", "mine=", "mine=sh \"open", "mine=./no-such-bot", "mien=sh"];
    let commands = bots.map(|bot| format!("simulate parquet --bot '{bot}' --agents mine"));
    snapshot("bots", &Sandbox::new().transcript(&commands.each_ref().map(String::as_str)));
}

#[test]
fn a_built_in_agent_plays_as_a_bot() {
    let sandbox = Sandbox::new();
    for game in ["parquet --forbid 'leap after leap'", "parques -r players=2"] {
        let bot = format!(r#"'other="{BINARY}" engine --agent greedy'"#);
        let json = sandbox
            .run(&format!("simulate {game} --bot {bot} --agents other,random --games 20 --seed 1 --json"))
            .json();
        assert!(json["wins_by_agent"]["other"].as_u64().unwrap() >= 17 && json["unfinished"] == 0, "{json}");
    }
    let request = |position| {
        format!(r#"{{"game": "parques", "rules": {{"players": 2, "tokens": 1}}, "position": "{position}"}}"#)
    };
    let lines = [request("red=12 yellow=19 turn=red"), "[".to_owned(), request("red=12 yellow=19 turn=red roll=5-2")];
    let answers = sandbox.feed("engine --agent club", lines.join("\n")).ok();
    let [no_decision, garbled, answer] = answers.lines().collect::<Vec<_>>()[..] else { panic!("{answers}") };
    assert!(no_decision.contains("no one decides") && garbled.contains("not a request"), "{answers}");
    assert_eq!(answer, r#"{"action":"12+7"}"#);
    assert_eq!(sandbox.run("engine --agent mastr").status, 2);
}
