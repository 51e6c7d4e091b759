//! The browser's table, as its page talks to it. `tests/python/test_table.py` has the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::pig::pig;
use crate::support::Sandbox;

const SMALL: &str = "parques -r players=2 -r tokens=1";

/// A running table, which is killed when this is dropped.
struct Table {
    child: Child,
    host: String,
    path: String,
    view: Value,
}

impl Table {
    fn open(sandbox: &Sandbox, arguments: &str) -> Table {
        let mut child = sandbox.command(&format!("play {arguments} --browser --no-open")).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let (host, path) = address.trim().strip_prefix("http://").and_then(|rest| rest.split_once('/')).unwrap();
        let mut table = Table { child, host: host.to_owned(), path: format!("/{path}"), view: Value::Null };
        table.send(json!({"do": "look"}));
        table
    }

    /// The status and the body of the answer to a request, which is given without its version and its length.
    fn http(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{start} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn page(&self) -> String {
        self.http(&format!("GET {}", self.path), &format!("Host: {}", self.host), "").1
    }

    /// Sends a command, and waits for a view.
    fn send(&mut self, mut command: Value) -> &Value {
        command["seen"] = self.view["version"].clone();
        let (status, body) =
            self.http(&format!("POST {}table", self.path), &format!("Host: {}", self.host), &command.to_string());
        assert_eq!(status, 200, "{body}");
        let answer: Value = serde_json::from_str(&body).unwrap();
        if answer["busy"] == true {
            return self.send(json!({"do": "look"}));
        }
        self.view = answer;
        &self.view
    }

    /// Takes the first thing on offer, or else waits, so many times or until the game ends.
    fn play(&mut self, commands: usize) {
        for _ in 0..commands {
            let command = match &self.view {
                view if view["is_over"] == true => return,
                view if view["is_asking"] == false => json!({"do": "wait"}),
                view if view["offers"][0].is_null() => json!({"do": "press", "button": 0}),
                view => json!({"do": "touch", "spot": view["offers"][0]["spot"]}),
            };
            self.send(command);
        }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn only_the_printed_address_is_served_and_only_to_its_own_page() {
    let sandbox = Sandbox::new();
    let mut table = Table::open(&sandbox, "parquet --first blue");
    let (host, path) = (table.host.clone(), table.path.clone());
    assert!(host.starts_with("127.0.0.1:") && path.len() == 34 && path != Table::open(&sandbox, "parquet").path);
    let own = format!("Host: {host}");
    let [page, post] = [format!("GET {path}"), format!("POST {path}table")];
    let look = r#"{"do": "look"}"#;
    for (start, headers, body, status) in [
        (&*page, own.clone(), "", 200),
        (&*post, format!("{own}\r\nOrigin: http://{host}"), look, 200),
        ("GET /", own.clone(), "", 403),
        ("POST /table", own.clone(), look, 403),
        (&*format!("GET /{}/", "0".repeat(32)), own.clone(), "", 403),
        (&*page, "Host: example.test".to_owned(), "", 403),
        (&*page, "Accept: */*".to_owned(), "", 403),
        (&*post, format!("{own}\r\nOrigin: http://example.test"), look, 403),
        (&*post, format!("{own}\r\nOrigin: null"), look, 403),
        (&*format!("GET {path}../Cargo.toml"), own.clone(), "", 404),
        (&*post, own.clone(), &*" ".repeat(16 * 1024 + 1), 413),
        (&*post, own.clone(), r#"{"do": "save", "path": "x"}"#, 400),
        (&*post, own.clone(), &*"[".repeat(10_000), 400),
    ] {
        assert_eq!(table.http(start, &headers, body).0, status, "{start} {headers}");
    }
    let before = table.view["version"].clone();
    table.send(json!({"do": "touch", "spot": 9999}));
    table.send(json!({"do": "press", "button": 9999}));
    for options in [json!({"leaps": 200}), json!({"forbid": 1}), json!({"stack": 9})] {
        let view = table.send(json!({"do": "start", "agents": [99], "options": options, "kept": [7]}));
        assert!(view["is_refusal"] == true && view["version"] == before, "{view}");
    }
}

#[test]
fn a_killed_table_goes_on_and_each_game_is_a_record_that_passes() {
    let sandbox = Sandbox::new();
    let command = format!("{SMALL} --agents human,random --seed 3");
    let mut table = Table::open(&sandbox, &command);
    table.send(json!({"do": "start", "agents": [0, 1], "options": {"tokens": 2, "bounce": 1}, "kept": []}));
    table.play(60);
    table.send(json!({"do": "put-back"}));
    let log = table.view["log"].clone();
    assert_eq!(Table::open(&sandbox, &command).view["log"], json!([]), "a second table has a game of its own");
    std::fs::remove_file(sandbox.path("fairboard-games/parques-2.record")).unwrap();
    drop(table);

    let mut table = Table::open(&sandbox, &command);
    assert!(table.view["log"] == log && log.as_array().unwrap().len() > 20);
    table.play(10_000);
    assert!(table.view["status"].as_str().unwrap().contains(" wins after "), "{}", table.view);
    drop(table);
    assert_eq!(Table::open(&sandbox, &command).view["log"], json!([]));
    assert!(sandbox.read("fairboard-games/parques.record").contains("rules players=2 tokens=2 bounce=on\n"));
    assert!(sandbox.read("fairboard-games/parques-2.record").contains("rules players=2 tokens=1\n"));
    sandbox.run("check fairboard-games").ok();

    sandbox.write("mine.record", "notes");
    for (arguments, cause) in [
        ("parquet --save mine.record", "is not this game"),
        ("parquet --agents human,nobody", "a seat takes"),
        ("parquet --first green", "unknown player"),
        ("parquet --variant a", "folder of a study"),
    ] {
        let ran = sandbox.run(&format!("play {arguments} --browser --no-open"));
        assert!(ran.status == 2 && ran.err.contains(cause) && ran.out.is_empty(), "{ran:?}");
    }
}

#[test]
fn a_record_is_never_lost_to_a_new_game_or_to_a_stale_copy() {
    let sandbox = Sandbox::new();
    let play_on = |lines: &str| sandbox.feed("play ours.record --agents human --save ours.record", lines).ok();
    sandbox.write("ours.record", "game parquet\nfirst blue\n");
    sandbox.write("ours-7.record", "notes");
    play_on("1\n");
    let actions = |arguments: &str| Table::open(&sandbox, arguments).view["log"].as_array().unwrap().len();
    assert_eq!(actions("ours.record --agents human"), 1);
    play_on("1\n");
    assert_eq!(actions("ours.record --agents human"), 2);

    let watching = "ours.record --agents random --save ours.record";
    Table::open(&sandbox, watching).send(json!({"do": "start", "agents": [1], "options": {}, "kept": []}));
    assert!(actions(watching) == 2 && sandbox.path("ours-2.record").exists());
    sandbox.write("new-7.record", "notes");
    drop(Table::open(&sandbox, "parquet --save new.record"));
    assert!(sandbox.path("new.record").exists());
}

#[test]
fn a_starting_position_is_among_the_rules_until_the_panel_drops_it() {
    let sandbox = Sandbox::new();
    let command = format!("{SMALL} --position 'red=h5 yellow=12 turn=red roll=2-1' --agents human");
    drop(Table::open(&sandbox, &command));
    let mut table = Table::open(&sandbox, &command);
    let sheet = table.http(&format!("GET {}sheet", table.path), &format!("Host: {}", table.host), "").1;
    assert!(sheet.contains("It is red’s turn") && sheet.contains("have been rolled"));
    let view = table.send(json!({"do": "start", "agents": [0], "options": {"bounce": 1}, "kept": [0]}));
    assert_eq!(view["offers"][0]["name"], "h5");
    assert_eq!(table.send(json!({"do": "start", "agents": [0], "options": {}, "kept": []}))["is_asking"], false);
}

#[test]
fn a_game_without_a_drawn_board_is_played_by_buttons() {
    let sandbox = pig();
    let mut table = Table::open(&sandbox, "pig -r goal=10 --agents human,random --seed 1 --save pig.record");
    assert!(!table.page().contains("id=\"sheet\""));
    table.play(10_000);
    assert!(table.view["is_over"] == true && table.view["sketch"] != "", "{}", table.view);
    sandbox.run("check pig.record").ok();
    assert!(sandbox.run("rules pig --sheet pig.html").err.contains("has no rule sheet"));
}

#[test]
fn a_studys_advice_can_be_printed_and_played_and_peoples_games_stand_apart() {
    let sandbox = Sandbox::new();
    let study = "balance parques -r players=2 -r tokens=2 --vary seating=adjacent,spread --agents random --games 20000";
    sandbox.run(&format!("{study} --seed 1 --out s")).ok();
    sandbox.run("rules parques -r players=2 -r tokens=2 --sheet advised.html").ok();
    assert!(sandbox.read("s/sheet.html").starts_with(&sandbox.read("advised.html")));
    let (summary, before) = (sandbox.read("s/summary.csv"), sandbox.read("s/report.md"));
    assert!(before.contains("(sheet.html)") && before.contains("--browser"), "{before}");

    let mut table = Table::open(&sandbox, "s --agents human --seed 1");
    assert!(table.page().contains("<b>yellow</b>"));
    let mut firsts_wins = 0;
    for game in ["game", "game-2", "game-3"] {
        table.play(10_000);
        let played = sandbox.run(&format!("replay s/playtests/{game}.record --json")).json();
        firsts_wins += u32::from(played["first"] == played["winner"]);
        table.send(json!({"do": "start", "agents": [0, 0], "options": {}, "kept": []}));
    }
    table.send(json!({"do": "start", "agents": [0, 0], "options": {"bounce": 1}, "kept": []}));
    assert!(table.page().contains("will not count this game"));
    drop(table);
    drop(Table::open(&sandbox, "s/playtests/game.record --save s/playtests/game.record"));
    for lines in ["hint random\n1\n1\n".to_owned(), "1\n".repeat(2000)] {
        let played = sandbox.feed("play s --variant Seating=Adjacent --agents human,random --seed 1", lines).ok();
        assert!(played.contains("game-5.record"), "{played}");
    }

    let report = sandbox.read("s/report.md");
    let rows: Vec<&str> =
        report.lines().filter(|line| line.contains("| people ") || line.contains("| 1 person ")).collect();
    // The exact binomial intervals for 0 to 3 wins in 3.
    let share = ["0% (0% to 71%)", "33% (1% to 91%)", "67% (9% to 99%)", "100% (29% to 100%)"][firsts_wins as usize];
    assert!(rows.len() == 2 && rows[1].contains("| people alone | 3 | 0 |") && rows[1].contains(share), "{rows:?}");
    assert!(rows[0].contains("| 1 person with players who move at random | 1 | 1 |"), "{rows:?}");
    assert_eq!(sandbox.read("s/summary.csv"), summary);

    sandbox.write("s/playtests/game-9.record", "game parques\n");
    let again = sandbox.run("report s");
    assert!(again.err.contains("game-9.record") && sandbox.read("s/report.md") == report, "{again:?}");
    sandbox.run("rules parques --sheet s/sheet.html").ok();
    assert!(sandbox.run("report s").err.contains("not as fairboard wrote it"));
    assert!(sandbox.run("play s --variant seating=sprad").err.contains("Did you mean `seating=spread`?"));
}
