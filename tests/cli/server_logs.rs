//! Logs as servers write them, their dialects, and the audit page.

use serde_json::json;

use crate::logs::{check, simulated};
use crate::support::{Sandbox, snapshot};

/// The log of a game of Red's and Yellow's from a position, with these rows of Red's.
fn from_position(position: &str, rows: &str) -> String {
    let row = |action: &str| {
        format!(
            "1,{},\"{}\",\"{position} turn=red\"\n",
            if action.starts_with('y') { "yellow" } else { "red" },
            action.trim_start_matches('y')
        )
    };
    format!("game_id,player,action,start_position\n{}", rows.split(' ').map(row).collect::<String>())
}

const JAILED: &str = "red=jail,jail,jail,jail yellow=jail,jail,jail,jail";
const CHASING: &str = "red=12,30,home,home yellow=17,home,home,home";

#[test]
fn a_play_may_take_a_row_for_each_die_or_token() {
    for (rules, position, rows) in [
        ("", JAILED, "3-3 out 5-2 1+5 1+2 y6-1"),
        ("", JAILED, "3-3 out 5-2 1+2 1+5"),
        ("", JAILED, "3-3 out 5-2 1+5 6+2 y6-1 y6-1 y6-1 2-1 8+1 1+2"),
        ("", JAILED, "3-3 out out 2-2 out out 5-2 1+7"),
        ("", JAILED, "6-6 out out out out 5-2 1+5"),
        ("", JAILED, "3-3 jail>1 cárcel>1 5-2 1>3 3>8"),
        ("-r release=one -r spare-die=on", JAILED, "3-3 out 1+3 2-2 4+2 out 2-1 6+3"),
        // The sum passes over 17, unless it is a stopover. Only Yellow's next row can tell.
        ("-r missed-capture=ignore", CHASING, "5-2 12+5 17+2 y2-1 y17+3"),
        ("-r missed-capture=ignore -r stopover=on", CHASING, "5-2 12+5 17+2 y2-1 y17+3"),
        ("-r missed-capture=ignore -r stopover=on", CHASING, "5-2 12+5 17+2 y2-2 yout"),
        ("", CHASING, "1-1 30>32 2-2 32>34 34>36 3-3 36>home"),
        ("", CHASING, "5-2 30>37 y12>jail y2-1 y17>20"),
    ] {
        let (status, case) = check(from_position(position, rows), &format!("-r players=2 {rules}"));
        assert_eq!(status, 0, "{rows}: {case}");
    }
}

#[test]
fn a_violation_among_such_rows_is_given_with_its_line() {
    let near_home = "red=h4,home,home,30 yellow=17,home,home,home";
    for (position, rows, line, clause) in [
        (JAILED, "3-3 out 5-2 1+5 y6-1", 5, "use-both"),
        (JAILED, "3-3 out 5-2 1+5", 5, "use-both"),
        (JAILED, "3-3 out 5-2 1+5 1+5", 6, "move"),
        (JAILED, "3-3 out 5-2 1+5 6+3", 6, "move"),
        (JAILED, "3-3 out 5-2 1+5 7+2", 6, "move"),
        (JAILED, "3-3 out 5-2 1+5 1+2 1+2", 7, "turn"),
        (JAILED, "3-3 out 5-2 1+5 y35+2", 5, "use-both"),
        (JAILED, "3-3 out out out", 5, "turn"),
        (JAILED, "6-6 out out 5-2", 4, "release"),
        (near_home, "5-2 30+2 h4+5", 4, "exact"),
        (CHASING, "5-2 30>25", 3, "move"),
        (CHASING, "5-2 12+5 17+2 y2-2 yout", 6, "release"),
    ] {
        let (status, case) = check(from_position(position, rows), "-r players=2");
        let found = json!([status, case["violations"][0]["line"], case["violations"][0]["clause"]]);
        assert_eq!(found, json!([1, line, clause]), "{rows}: {case}");
    }
}

/// Red's or Yellow's square, so many steps on.
fn onwards(colour: &str, square: &str, steps: u32) -> String {
    let start = if colour == "red" { 0 } else { 34 };
    let progress = square
        .strip_prefix('h')
        .map_or_else(|| (square.parse::<u32>().unwrap() + 67 - start) % 68, |row| 63 + row.parse::<u32>().unwrap());
    match progress + steps {
        71 => "home".to_owned(),
        row @ 64.. => format!("h{}", row - 63),
        track => ((track + start) % 68 + 1).to_string(),
    }
}

/// Simulated games of two, with a row for each die, the dice on every row, and squares in place of actions.
fn by_squares(games: u32) -> (String, serde_json::Value) {
    let (log, summary) = simulated(&format!("parques -r players=2 --games {games}"), "log.csv");
    let mut text = "Mesa;Quién;Dado A;Dado B;Sale de;Llega a\n".to_owned();
    let mut dice = (0, 0);
    for row in csv_rows(&log) {
        let [id, colour, action] = &row;
        let mut write = |dice: String, from: &str, to: &str| text += &format!("{id};{colour};{dice};{from};{to}\n");
        let shown = format!("{};{}", dice.0, dice.1);
        match action.split_once(['-', ':']) {
            Some(("huff", square)) => write(";".to_owned(), square, "jail"),
            Some(("crown", square)) => write(shown, square, "home"),
            Some((high, low)) => dice = (high.parse().unwrap(), low.parse().unwrap()),
            None if action == "waive" => {}
            None if action == "pass" => write(shown, "", ""),
            None if action == "out" => write(shown, "jail", if colour == "red" { "1" } else { "35" }),
            None => {
                for (from, steps) in action.split(',').filter_map(|part| part.split_once('+')) {
                    let steps: u32 = steps.parse().unwrap();
                    let first = if steps == dice.0 + dice.1 { dice.1 } else { steps };
                    let midway = onwards(colour, from, first);
                    write(shown.clone(), from, &midway);
                    if first < steps {
                        write(shown.clone(), &midway, &onwards(colour, from, steps));
                    }
                }
            }
        }
    }
    (text, summary)
}

/// The id, the player and the action of each row that `simulate` wrote.
fn csv_rows(log: &str) -> Vec<[String; 3]> {
    let mut reader = csv::Reader::from_reader(log.as_bytes());
    reader.records().map(Result::unwrap).map(|row| [0, 1, 2].map(|cell| row[cell].to_owned())).collect()
}

const COLUMNS: &str = "--column game_id=mesa --column player=quien --column 'die1=Dado A' --column die2=dado_b \
    --column 'from=sale de' --column 'to=llega a' -r players=2";

#[test]
fn columns_may_have_any_names_and_hold_dice_and_squares() {
    let (log, _) = by_squares(12);
    let (plain, _) = simulated("parques -r players=2 --games 12", "log.csv");
    let (status, case) = check(&log, COLUMNS);
    assert_eq!(json!([status, case["counts"]["games"], case["counts"]["unfinished"]]), json!([0, 12, 0]), "{case}");
    assert_eq!(case["dice"], check(plain, "").1["dice"]);
    let known = format!("game_id;player;die1;die2;from;to\n{}", log.split_once('\n').unwrap().1);
    assert_eq!(check(known, "-r players=2").1["counts"], case["counts"]);
    let (status, case) = check(&log, &COLUMNS.replace("llega a", "llega"));
    assert!(status == 2 && case["message"].as_str().unwrap().contains("unknown column `llega`"), "{case}");
    let totalled = "game_id,player,action,roll\n1,red,3-3,1\n1,red,out,one\nTotal,,,17\n";
    assert_eq!(check(totalled, "").0, 0);
    let slid = "game_id,from,to\n1,a3,b3\n1,d2,e2\n";
    assert_eq!(check(slid, "").1["counts"]["actions"], 2);
}

#[test]
fn names_follow_their_players_through_a_swap() {
    let log = |third| format!("game_id,player,action\n1,Ana,a3-b3\n1,Ana,d2~e2\n1,Luis,swap\n1,{third},f4-e4\n");
    assert_eq!(["Ana", "Luis"].map(|third| check(log(third), "-r swap=on").0), [0, 1]);
}

#[test]
fn a_dialect_is_found_beside_a_bug_in_every_game_and_only_the_bug_is_reported() {
    let (log, _) = simulated("parques -r players=2 -r spare-die=on -r release=one --games 4", "log.csv");
    let mut text = "game_id,player,action\n".to_owned();
    for game in csv_rows(&log).chunk_by(|one, other| one[0] == other[0]) {
        let last = game.iter().rposition(|row| row[2].contains('-')).unwrap();
        let rows = game[..=last].iter().map(|[id, colour, action]| format!("{id},{colour},\"{action}\"\n"));
        text.extend(rows.chain([format!("{},{},h7+13\n", game[last][0], game[last][1])]));
    }
    let (status, case) = check(&text, "-r players=2");
    assert_eq!(json!([status, case["dialect"]["options"]]), json!([1, ["release=one", "spare-die=on"]]), "{case}");
    let rest = case["dialect"]["violations"].as_array().unwrap();
    assert!(rest.len() == 4 && rest.iter().all(|it| it["message"].as_str().unwrap().contains("h7+13")), "{case}");
    let sandbox = Sandbox::new();
    sandbox.write("server.csv", text);
    snapshot("logs_dialect", &sandbox.transcript(&["check server.csv -r players=2"]));
}

fn page(log: &str, arguments: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", log);
    sandbox.run(&format!("check log.csv --html audit.html {arguments}")).ok();
    sandbox.read("audit.html")
}

const SMALL: &str = "parques -r players=2 -r tokens=1";

#[test]
fn the_audit_of_a_fair_site_accuses_no_one_and_keeps_names_as_text() {
    let (log, summary) = simulated(&format!("{SMALL} --games 300"), "log.csv");
    let html = page(&log.replace(",red,", ",<b>Ana</b>,").replace(",yellow,", ",José,"), "");
    let first = format!("The first player won {:.1}%", summary["wins_by_order"][0].as_f64().unwrap() / 3.0);
    for words in ["no sign that the dice are rigged", "No colour or turn is shown", &first, "José", "&#60;b&#62;Ana"] {
        assert!(html.contains(words), "{words}: {html}");
    }
    assert!(!html.contains("<b>") && !html.contains("beyond chance"));
    assert!(page(&log, "--lang es").contains("No hay señales de que los dados estén cargados"));
}

#[test]
fn the_audit_finds_a_site_that_keeps_only_the_games_of_one_lucky_colour() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("simulate {SMALL} --games 600 --seed 1 --log log.csv --csv games.csv")).ok();
    let won: Vec<bool> = sandbox.read("games.csv").lines().skip(1).map(|row| row.contains("win,red")).collect();
    let is_kept =
        |row: &&str| row.split(',').next().unwrap().parse().map_or(true, |id: usize| won[id] || id.is_multiple_of(4));
    let html = page(&Vec::from_iter(sandbox.read("log.csv").lines().filter(is_kept)).join("\n"), "--fair-dice=false");
    assert!(html.contains("not as the rules alone would give them.</strong> Red won"), "{html}");
    let luck = html.split("<td>red</td><td>").nth(1).unwrap();
    assert!(luck.starts_with('+') && luck.split("</td>").next().unwrap().contains("beyond chance"), "{luck}");
}

#[test]
fn the_audit_finds_loaded_dice_and_a_colour_that_always_begins() {
    let game = |id| format!("{id},red,6-6\n{id},red,out\n{id},red,6-5\n");
    let html = page(&format!("game_id,player,action\n{}", (0..60).map(game).collect::<String>()), "--fair-dice=false");
    assert!(html.contains("The dice are not fair.") && html.contains("Too few games were finished"), "{html}");

    let (log, _) = simulated("parquet -r size=4 -r piece-rows=1 -r stack=1 --games 200", "log.jsonl");
    let html = page(&Vec::from_iter(log.lines().filter(|game| game.contains(r#""first":"blue""#))).join("\n"), "");
    assert!(html.contains("blue began 100.0% of games") && !html.contains("rigged"), "{html}");
}

#[test]
fn a_log_that_cannot_be_read_leaves_the_earlier_page() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", "name,score\n");
    sandbox.write("audit.html", "earlier");
    assert_eq!(
        (sandbox.run("check log.csv --html audit.html").status, sandbox.read("audit.html").as_str()),
        (2, "earlier")
    );
}
