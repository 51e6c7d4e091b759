//! A setting takes effect, or the command stops with status 2 and says why.

use fairboard::game::{Configurable, Next, Occasion, Stream};
use fairboard::parques::Parques;
use fairboard::parquet::Parquet;
use fairboard::unstable::Case;

use crate::support::Sandbox;

const SMALL: &str = "parquet -r size=4 -r piece-rows=1 -r stack=2";
const BOARD: &str = "..y./._.y/b._./.b..";

#[track_caller]
fn assert_refused(sandbox: &Sandbox, command: &str, reason: &str) {
    let ran = sandbox.run(command);
    assert!(ran.status == 2 && ran.err.contains(reason), "{command}: {ran:?}");
}

#[test]
fn an_option_of_the_opening_needs_a_position_that_has_it_to_come() {
    let sandbox = Sandbox::new();
    for (option, field) in
        [("swap=on", "swap=soon"), ("first-turn=move", "opening=1"), ("first-turn=slide", "opening=1")]
    {
        let rules = format!("{SMALL} -r {option} --position '{BOARD} turn=blue'");
        for command in
            ["simulate", "match --agents random,greedy", "train --out m", "solve", "play", "analyse", "balance --out s"]
        {
            assert_refused(&sandbox, &format!("{command} {rules}"), &format!("{option} has no effect"));
        }
        sandbox.run(&format!("moves {rules}")).ok();
        sandbox.run(&format!("perft {rules} 1")).ok();
        sandbox.run(&format!("simulate {SMALL} -r {option} --position '{BOARD} turn=blue {field}' --games 1")).ok();
    }
}

#[test]
fn a_count_must_agree_with_the_setup_that_takes_its_place() {
    let sandbox = Sandbox::new();
    let parques = "parques -r players=2 --setup 'red=jail,jail yellow=jail,jail'";
    let parquet = format!("parquet -r size=4 -r stack=2 --setup '{BOARD}'");
    for (game, option, agreeing, other) in [(parques, "tokens", 2, 4), (&parquet, "piece-rows", 1, 2)] {
        let reason = format!("{option}={other} has no effect");
        assert_refused(&sandbox, &format!("simulate {game} -r {option}={other}"), &reason);
        assert_refused(&sandbox, &format!("balance {game} --vary {option}={agreeing},{other} --dry-run"), &reason);
        sandbox.run(&format!("simulate {game} -r {option}={agreeing} --games 1")).ok();
        let plan = sandbox.run(&format!("balance {game} --each-option --agents random --dry-run")).ok();
        assert!(plan.contains(&format!("skipped  {option}=3")), "{plan}");
    }
}

#[test]
fn a_restriction_that_can_never_apply_is_refused() {
    let sandbox = Sandbox::new();
    let never = [
        ("parquet", "leap by first on turn 2", "turns are 1, 3, 5"),
        ("parquet -r swap=on", "step by second on turn 41", "turns are 2, 4, 6"),
        ("parques", "capture by third on turns 4-6", "turns are 3, 7, 11"),
        ("parquet", "leap after leap on round 1", "previous turn"),
        ("parquet -r leaps=none", "leap", "never happens"),
        ("parquet -r leaps=forward", "step after unstack", "`after` never happens"),
        ("parquet", "swap", "never happens"),
        ("parquet", "a1-f6", "never happens"),
        ("parquet", "stack on turn 1", "however the game goes"),
        ("parques", "roll", "chance"),
        ("parques -r missed-capture=ignore", "huff", "never happens"),
        ("parques -r players=2 -r tokens=1", "capture on turn 1", "however the game goes"),
    ];
    for (game, restriction, reason) in never {
        assert_refused(&sandbox, &format!("simulate {game} --forbid '{restriction}'"), reason);
    }
    let possible = [
        ("parquet", "step by first on turns 2-3"),
        ("parquet -r leaps=forward", "leap or swap"),
        ("parquet -r swap=on", "swap by second on turn 2"),
        // A huff is made in another player's turn.
        (
            "parques -r players=2 -r tokens=2 --position 'red=12,30 yellow=19,jail turn=red roll=5-2'",
            "huff by second on turn 1",
        ),
        ("parques", "out"),
    ];
    for (game, restriction) in possible {
        sandbox.run(&format!("rules {game} --forbid '{restriction}'")).ok();
    }
}

#[test]
fn what_is_stored_or_sent_need_only_be_playable() {
    let sandbox = Sandbox::new();
    let position = format!("{BOARD} turn=blue");
    sandbox.run(&format!("simulate {SMALL} --position '{position}' --games 1 --seed 1 --csv games.csv")).ok();
    let mut manifest: serde_json::Value = serde_json::from_str(&sandbox.read("games.csv.manifest.json")).unwrap();
    manifest["rules"]["swap"] = "on".into();
    sandbox.write("games.csv.manifest.json", manifest.to_string());
    assert!(sandbox.run("replay games.csv 0").ok().contains("swap=on"));

    sandbox.write("idle.scenario", "game parquet\nforbid swap\nplay a3-b4\nexpect next blue\n");
    sandbox.run("check idle.scenario").ok();
    let request = serde_json::json!({"game": "parquet", "rules": manifest["rules"], "position": position});
    assert_eq!(sandbox.feed("engine", format!("{request}\n")).json()["next"], "blue");
}

#[test]
fn a_rules_file_is_toml() {
    let sandbox = Sandbox::new();
    let chosen = |game: &str, file: &str| {
        sandbox.write("rules.toml", file);
        let page = sandbox.run(&format!("rules {game} --rules rules.toml")).ok();
        page.rsplit_once("Options chosen: ").unwrap().1.trim().to_owned()
    };
    let both = r#"forbid="leap on rounds 1-3" forbid="leap after leap""#;
    for file in [
        r#"forbid = ["leap on rounds 1-3", "leap after leap"]"#,
        "forbid\u{a0}= ['leap on rounds 1-3', 'leap after leap']",
        "[rules]\r\nforbid = [\r\n  'leap on rounds 1-3', # slow\r\n  \"leap after leap\",\r\n]\r\n",
        "forbid = \"leap on rounds 1-3\"\nforbid = leap after leap\n",
    ] {
        assert_eq!(chosen("parquet", file), both, "{file}");
    }
    let drawn = "size = 4\nstack = 2\nswap = true\nsetup = '''\n4 . . y .\n3 . _ . y\n2 b . _ .\n1 . b . .\n'''\n";
    assert_eq!(chosen("parquet", drawn), format!("size=4 stack=2 swap=on setup=\"{BOARD}\""));
    assert_eq!(chosen("parques", "colours = [\n'blue',\n'green']"), "colours=green+blue");

    for (file, reason) in [
        ("forbid = ['leap', 3 4]", "rules.toml:1: is not TOML"),
        ("size = 5\n[grid]\nstack = 2", "rules.toml:2: a rules file has no table"),
        ("size = 5\nforbid = [\n'leap',\n'']", "rules.toml:4: in `forbid`: it is empty"),
    ] {
        sandbox.write("rules.toml", file);
        assert_refused(&sandbox, "rules parquet --rules rules.toml", reason);
    }
}

#[test]
fn a_flag_that_nothing_would_read_is_refused() {
    let sandbox = Sandbox::new();
    for (command, reason) in [
        ("replay parquet 0 --seed 1 --lang es", "--html"),
        ("replay parquet 0 --seed 1 --boards --json", "cannot be used with"),
        ("replay parquet 0 --seed 1 --boards --html page.html", "cannot be used with"),
        ("analyse parquet --games 5", "--games has no effect"),
        ("analyse parquet --agent perfect --seed 5", "--seed has no effect"),
        ("play parques --agents random --clock 5", "--clock has no effect"),
    ] {
        assert_refused(&sandbox, command, reason);
    }
}

#[test]
fn solve_does_not_suggest_the_variant_that_it_was_given() {
    let sandbox = Sandbox::new();
    let advice = |rules: &str| sandbox.run(&format!("solve parques -r players=2 {rules} --memory 1MB")).err;
    assert!(advice("").contains("like `-r players=2 -r tokens=1`"));
    let advice = advice("-r tokens=1");
    assert!(advice.contains("Try an endgame with --position"), "{advice}");
}

#[test]
fn a_bare_engine_refuses_what_it_would_ignore() {
    assert!(Parquet::new(&[("forbid", "leap")]).unwrap_err().to_string().contains("Catalog::game"));
    assert!(Parques::new(&[("position", "red=1 yellow=35 turn=red")]).is_err());
}

/// Holds what a game promises of its events and actions to one random game.
fn check_occasions<G: Configurable>(game: &G, case: &Case) {
    let mut stream = Stream::new(case.seed);
    let mut state = game.start(0);
    let mut turns = 0;
    for _ in 0..3000 {
        let Some(action) = game.random_action(&state, stream.draw()) else { return };
        let needed = match game.next(&state) {
            Next::Seat(seat) if game.began_in(&state, seat) == turns % game.seats() => Occasion::OwnTurn,
            Next::Seat(_) => Occasion::AnyTime,
            _ => Occasion::Chance,
        };
        let effects = game.apply(&mut state, action);
        assert!(game.occasion_of_action(action) >= needed, "{}", case.rule_flags());
        for event in (0..G::EVENTS.len()).filter(|&event| effects.count(event) > 0) {
            assert!(game.occasion_of_event(event) >= needed, "{}: {}", case.rule_flags(), G::EVENTS[event].name());
        }
        turns += usize::from(effects.ends_turn());
    }
}

/// Otherwise a restriction that does apply would be refused.
#[test]
fn nothing_happens_that_a_game_rules_out() {
    for seed in 0..60 {
        let [parquet, parques] = ["parquet", "parques"].map(|game| Case::draw(game, seed));
        check_occasions(&Parquet::new(&parquet.rules()[..parquet.options.len()]).unwrap(), &parquet);
        check_occasions(&Parques::new(&parques.rules()[..parques.options.len()]).unwrap(), &parques);
    }
}
