//! What a study's folder holds is never lost, or mixed with something else.

use crate::support::Sandbox;

const TINY: &str = "parquet -r size=4 -r piece-rows=1 -r stack=2";
const AUTO: &str =
    "balance parquet -r size=4 -r piece-rows=1 -r stack=2 --vary leaps=any,none --agents random --margin 1";

fn games(sandbox: &Sandbox, command: &str) -> u64 {
    sandbox.run(&format!("{command} --out s --json")).json()["games"].as_u64().unwrap()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, command: &str, words: &str) {
    let before = sandbox.read("s/results.json");
    let ran = sandbox.run(&format!("{command} --out s"));
    assert!(ran.status == 2 && ran.err.contains(words), "{command}: {ran:?}");
    assert!(sandbox.read("s/results.json") == before && !sandbox.path("s/results.partial.json").exists());
}

#[test]
fn no_change_of_budget_discards_games() {
    let sandbox = Sandbox::new();
    let played = games(&sandbox, &format!("{AUTO} --seed 1 --budget 6000"));
    for seed in ["--seed 1", ""] {
        assert_refused(&sandbox, &format!("{AUTO} {seed} --budget 2000"), "more than this budget has room for");
    }
    // Taking the budget away goes on as well, and so does setting one that has room.
    let unlimited = sandbox.run(&format!("{AUTO} --out s --json"));
    assert!(unlimited.err.contains("goes on  from") && unlimited.json()["seed"] == 1, "{unlimited:?}");
    assert!(unlimited.json()["games"].as_u64().unwrap() > played);
    assert_refused(&sandbox, &format!("{AUTO} --budget 6000"), "--restart");
    assert!(games(&sandbox, &format!("{AUTO} --seed 1 --budget 2000 --restart")) <= 2000);

    let other = sandbox.run(&format!("{AUTO} --seed 2 --budget 2000 --out s"));
    assert!(other.err.contains("replaces the finished study in s, which has seed 1, not seed 2"), "{other:?}");
}

#[test]
fn a_report_keeps_its_language_until_another_is_asked_for() {
    let sandbox = Sandbox::new();
    let is_spanish = |page: &str| sandbox.read(&format!("s/{page}")).contains(r#"<html lang="es-CO">"#);
    let all_spanish = || ["report.html", "brief.html", "examples/typical.html"].map(is_spanish);
    sandbox.run(&format!("{AUTO} --seed 1 --budget 400 --lang es --out s")).ok();
    let report = sandbox.read("s/report.md");
    sandbox.run("report s --brief").ok();
    assert!(all_spanish() == [true; 3] && sandbox.read("s/report.md") == report);
    sandbox.run("report s --lang en").ok();
    assert_eq!(all_spanish(), [false; 3]);
    sandbox.run("report s --lang es").ok();
    sandbox.run(&format!("{AUTO} --budget 600 --out s")).ok();
    assert!(is_spanish("report.html"));

    // A shard writes no page, so the language is for `merge`.
    let shard = format!("{AUTO} --seed 1 --games 40 --shard 1/1 --out part");
    assert_eq!(sandbox.run(&format!("{shard} --lang es")).status, 2);
    sandbox.run(&shard).ok();
    sandbox.run("merge part --lang es --out joined").ok();
    assert!(is_spanish("../joined/report.html"));
}

#[test]
fn a_report_writes_the_replay_pages_of_an_earlier_release_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{AUTO} --seed 1 --games 20 --out s")).ok();
    let page = sandbox.read("s/examples/typical.html");
    let older: String = page.split_inclusive('\n').filter(|line| !line.contains(r#"name="generator""#)).collect();
    assert_ne!(older, page);
    sandbox.write("s/examples/typical.html", older);
    sandbox.run("report s").ok();
    assert_eq!(sandbox.read("s/examples/typical.html"), page);
}

#[test]
fn a_confirmation_needs_variants_to_choose_between() {
    let sandbox = Sandbox::new();
    for flag in ["--confirm greedy", "--confirm-games 9"] {
        let ran = sandbox.run(&format!("balance parquet --agents random,novice {flag} --dry-run"));
        assert!(ran.status == 2 && ran.err.contains("no variants to choose between"), "{flag}: {ran:?}");
    }
}

#[cfg(unix)]
mod bots {
    use super::*;

    const FIRST: &str = r#"sed -u -E 's/.*"actions":\["([^"]*)".*/{"action":"\1"}/'"#;
    const STUDY: &str = "balance parques -r players=2 -r tokens=1 --seed 1";

    fn with_bots() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write("one.sh", FIRST);
        sandbox.write("other.sh", FIRST);
        sandbox
    }

    #[test]
    fn the_games_of_two_commands_are_never_pooled() {
        let sandbox = with_bots();
        let study = |script: &str, rest: &str| format!("{STUDY} --agents b --bot 'b=sh {script}.sh' {rest}");
        let played = games(&sandbox, &study("one", "--budget 30"));
        assert_refused(&sandbox, &study("other", "--budget 60"), "another command for the bot `b`");
        assert!(games(&sandbox, &study("one", "--budget 60")) > played);
        assert!(!sandbox.read("s/results.json").contains("one.sh"));

        for (script, part, folder) in [("one", 1, "a"), ("other", 2, "b"), ("one", 2, "c")] {
            sandbox.run(&study(script, &format!("--games 4 --shard {part}/2 --out {folder}"))).ok();
        }
        for (shards, script, status) in [("a b", "one", 2), ("a c", "other", 2), ("a c", "one", 0)] {
            let ran = sandbox.run(&format!("merge {shards} --bot 'b=sh {script}.sh' --out joined"));
            assert!(ran.status == status && ran.err.contains("another command") == (status == 2), "{ran:?}");
        }
    }

    #[test]
    fn a_bot_needs_a_seat_and_must_make_a_move() {
        let sandbox = with_bots();
        let seatless = sandbox.run(&format!("{STUDY} --agents random --bot 'b=sh one.sh' --out s"));
        assert!(seatless.status == 2 && seatless.err.contains("takes no seat"), "{seatless:?}");

        let study = |script| format!("{STUDY} --agents random,b --games 6 --bot 'b=sh {script}' --out s");
        let silent = sandbox.run(&study("missing.sh"));
        assert!(silent.status == 3 && silent.out.is_empty() && !sandbox.path("s/report.md").exists(), "{silent:?}");
        // Its forfeits do not count against the bot that is mended.
        sandbox.run(&study("one.sh")).ok();
        assert!(!sandbox.read("s/summary.csv").contains("forfeits"));
    }
}

/// The rows of a summary that count wins and turns, up to their estimates.
fn counts(summary: &str) -> Vec<String> {
    let rows = summary.lines().filter(|row| [",win_share_by_", ",mean_turns,"].iter().any(|name| row.contains(name)));
    rows.map(|row| row.split(',').take(5).collect::<Vec<_>>().join(",")).collect()
}

/// A shard that is played now has more to it: judges, the luck of the dice, and games among beginners.
#[test]
fn a_shard_of_the_first_release_joins_one_of_today_into_what_that_release_gave() {
    let sandbox = Sandbox::with_stored("1/shards");
    for (name, study) in [
        ("leaps", &*format!("{TINY} --vary leaps=any,none --agents random,novice --games 500,40 --max-turns 100")),
        ("dice", "parques -r players=2 -r tokens=1 --vary exit-capture=off,on --agents random,novice,club --games 40"),
    ] {
        sandbox.run(&format!("balance {study} --seed 8 --shard 2/2 --out {name}-2")).ok();
        sandbox.run(&format!("merge {name}-2 {name}-1.json --out {name}")).ok();
        let then = counts(&sandbox.read(&format!("{name}-summary.csv")));
        assert!(then.len() >= 20);
        assert_eq!(counts(&sandbox.read(&format!("{name}/summary.csv"))), then);
    }
}

/// The first release played 200,000 random games where today's plays until it is settled.
#[test]
fn a_study_that_was_begun_under_other_defaults_resumes_by_its_own_command() {
    let sandbox = Sandbox::with_stored("1/interrupted");
    sandbox.write("s/results.partial.json", sandbox.read("defaults.partial.json"));
    assert_eq!(games(&sandbox, "balance parques -r players=2 -r tokens=1 --agents random"), 200_000);
}
