//! What `check` and `conform` must not let through, and flags of theirs that would have no effect.

use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::logs::check;
use crate::support::Sandbox;

#[test]
fn dice_and_squares_are_held_to_the_action_beside_them() {
    let opening = "game_id,player,action,die1,die2,from,to\n1,red,out,3,3,jail,1\n";
    let rolled = "game_id,player,action,die1,die2,from,to\n1,red,3-3,3,3,,\n1,red,out,,,,\n";
    for (start, rows, status) in [
        (opening, "1,red,1+7,5,2,1,8", 0),
        (opening, "1,red,1+7,5,2,1,40", 1),
        (opening, "1,red,1+7,5,2,1,6", 1),
        (opening, "1,red,1+7,5,2,2,9", 1),
        (opening, "1,red,1+7,5,2,1,nowhere", 2),
        (opening, "1,red,1+7,5,2,,8", 0),
        (opening, "1,red,1+7,5,2,,9", 1),
        (opening, "1,red,1+7,5,2,2,", 1),
        (opening, "1,red,1+5,5,2,1,6\n1,red,6+2,2,5,6,8", 0),
        (opening, "1,red,1+5,5,2,1,6\n1,red,6+2,5,2,6,9", 1),
        (opening, r#"1,red,"1+5,1+2",5,2,1,3"#, 0),
        (opening, r#"1,red,"1+5,1+2",5,2,"1,1","6,3""#, 0),
        (opening, r#"1,red,"1+5,1+2",5,2,"1,1","6,4""#, 1),
        (opening, "1,red,1+7,5,2,1,8\n1,green,pass,1,2,18,21", 1),
        (rolled, "1,red,5-2,2,5,,\n1,red,1+7,5,2,1,8", 0),
        (rolled, "1,red,5-2,6,1,,", 1),
        (rolled, "1,red,5-2,7,7,,", 2),
        (rolled, "1,red,5-2,,,1,8", 1),
        (rolled, "1,red,5-2,,,,\n1,red,1+7,6,1,,", 1),
        (rolled, "1,red,5-2,0,0,,\n1,red,1+5,5,,,\n1,red,1+2,2,,,", 0),
    ] {
        let (found, case) = check(format!("{start}{rows}\n"), "--game parques");
        assert_eq!(found, status, "{rows}: {case}");
    }
    let midway = "red=12 yellow=19 turn=red roll=5-2";
    for (log, arguments, status) in [
        ("game_id,die1,die2,from,to\n1,3,3,jail,1\n1,7,7,,\n", "", 2),
        ("game_id,die1,die2,from,to\n1,3,3,jail,1\n2,7,7,,\n", "", 2),
        ("game_id,die1,die2,from,to\n1,3,3,jail,1\nTotal,7,7,,40\n", "", 0),
        ("game_id,die1,die2,dice\n1,5,2,2-5\n", "", 0),
        ("game_id,die1,die2,dice\n1,5,2,6-1\n", "", 2),
        ("game_id,action,roll\n1,5-2,6-1\n", "", 1),
        ("game_id,action,player_name\n1,3-3,Ana\n1,out,Luis\n", "", 1),
        ("game_id,action,from,to\n1,a3-b4,A3,b4\n", "", 0),
        ("game_id,action,from,to\n1,a3-b4,a3,b3\n", "", 1),
        ("game_id,action,from,to\n1,a3-b4,,b3\n", "", 1),
        ("game_id,action,dice\n1,a3-b4,5-2\n", "", 2),
        ("game_id,action,from,to\n1,a3-b4,Cali,Pasto\n", "--column from= --column to=", 0),
        (&format!("game_id,action,dice,start_position\n1,12+7,2-5,{midway}\n"), "-r players=2 -r tokens=1", 0),
        (&format!("game_id,action,dice,start_position\n1,12+7,6-1,{midway}\n"), "-r players=2 -r tokens=1", 1),
    ] {
        let (found, case) = check(log, arguments);
        assert_eq!(found, status, "{log}: {case}");
    }
}

/// Games of one roll each by twelve accounts. One die in five of the account `loaded` is a six, whatever it rolled.
fn twelve_accounts(seed: u64, loaded: &str) -> String {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut log = "game_id,colour,player,die1,die2\n".to_owned();
    for game in 0..12 * 200 {
        let (colour, account) = (["red", "green", "yellow", "blue"][game / 12 % 4], format!("user{}", game % 12));
        let mut die = || if account == loaded && random.random_bool(0.2) { 6 } else { random.random_range(1..=6) };
        log += &format!("{game},{colour},{account},{},{}\n", die(), die());
    }
    log
}

#[test]
fn one_account_with_loaded_dice_among_twelve_fails_the_log_and_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("fair.csv", twelve_accounts(1, ""));
    sandbox.write("loaded.csv", twelve_accounts(1, "user7"));
    sandbox.run("check fair.csv --html fair.html").ok();
    let ran = sandbox.run("check loaded.csv --json --html loaded.html");
    let tests = ran.json()["cases"][0]["dice"]["tests"].take();
    let accused = tests.as_array().unwrap().iter().filter(|test| test["biased"] == true);
    assert_eq!(json!([ran.status, accused.map(|test| &test["player"]).collect::<Vec<_>>()]), json!([1, ["user7"]]));
    assert!(sandbox.read("loaded.html").contains("chance does not explain the faces that came for user7"));
    assert!(sandbox.run("check loaded.csv --fair-dice=false").ok().contains("BIASED"));

    let fair = sandbox.read("fair.html");
    assert!(fair.contains("The dice of 12 players were also tested one by one"), "{fair}");
    let luck = fair.split("Each player’s luck</h2>").nth(1).unwrap();
    assert!(!luck.contains("<td>+") && luck.find("user10").unwrap() < luck.find("user2").unwrap(), "{luck}");
}

#[test]
fn a_page_does_not_call_a_few_rolls_fair_and_fails_logs_that_are_biased_together() {
    let sandbox = Sandbox::new();
    // Too few for any test, and all sixes.
    for day in 0..4 {
        let rows: String = (0..10).map(|game| format!("{day}.{game},red,6-6\n")).collect();
        sandbox.write(&format!("logs/{day}.csv"), format!("game_id,player,action\n{rows}"));
    }
    assert_eq!(sandbox.run("check logs --html audit.html").status, 1);
    sandbox.write("few.csv", twelve_accounts(1, "").lines().take(40).collect::<Vec<_>>().join("\n"));
    sandbox.run("check few.csv --html audit.html").ok();
    assert!(sandbox.read("audit.html").contains("It is too soon to judge the dice"));
}

#[test]
fn a_flag_without_effect_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("log.jsonl", r#"{"mesa": 1, "game": "parques", "actions": [{"quien": "red", "action": "5-2"}]}"#);
    sandbox.write("log.csv", "game_id,action,notes\n1,5-2,\n");
    sandbox.write("a.scenario", "game parquet\nexpect next blue\n");
    sandbox.run("check log.jsonl --column game_id=mesa --column player=quien").ok();
    for (arguments, words) in [
        ("check log.jsonl --column winner=ganador", "unknown key `ganador`"),
        ("check log.jsonl --column game_id=x --column game_id=mesa", "given twice"),
        ("check log.jsonl --column game_id=mesa --column first=mesa", "two fields"),
        ("check log.csv --column actions=notes", "only JSON"),
        ("check log.jsonl --game parquet", "another game"),
        ("check log.jsonl --coverage", "no file is one"),
        ("check a.scenario --fair-dice=false", "no file is one"),
        ("lockstep parquet --random-rules --forbid leap", "cannot be used with"),
    ] {
        let ran = sandbox.run(arguments);
        assert!(ran.status == 2 && ran.err.contains(words), "{arguments}: {ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn conform_does_not_pass_without_checking_a_move() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.run(&format!("conform parques --ignore roll --positions 100 -- '{}' engine", crate::support::BINARY));
    assert!(ran.status == 2 && ran.err.contains("no move would be checked"), "{ran:?}");

    sandbox.write("engine.sh", r#"while read -r line; do echo '{"error": "no such rule"}'; done"#);
    let conform = "conform parquet -r leaps=forward --positions 30";
    let ran = sandbox.run(&format!("{conform} --save cases --junit results.xml -- sh engine.sh"));
    assert!(ran.status == 1 && ran.out.contains("refuses these rules (leaps=forward)"), "{ran:?}");
    assert!(ran.out.contains("no such rule") && !ran.out.contains("`turn`"), "{ran:?}");
    // Only the protocol and the options pass: every clause is skipped.
    let xml = sandbox.read("results.xml");
    assert_eq!(xml.matches("<testcase").count(), 2 + xml.matches("<skipped").count() + xml.matches("<failure").count());
    assert_eq!(sandbox.run(&format!("{conform} --known cases/known.txt -- sh engine.sh")).status, 2);
}
