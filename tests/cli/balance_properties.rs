//! Studies under random options, starts, restrictions and agents: the summary is held to the games, and the terminal,
//! the JSON and the pages are held to the summary and to each other.

use fairboard::unstable::Case;
use serde_json::Value;

use crate::balance_figures::{Row, number, rows};
use crate::support::Sandbox;

/// So few that no luck is subtracted, and a share is exactly wins divided by games.
const GAMES: usize = 24;

/// `summary.csv` has six decimals.
const ROUNDING: f64 = 2e-6;

#[test]
fn studies_of_parquet_agree_with_their_games() {
    (0..5).for_each(|seed| check(Case::draw("parquet", seed)));
    check(Case::draw_where("parquet", 100, |case| case.has("equaliser", "on") && case.max_turns >= 100));
    check(Case::draw_where("parquet", 200, |case| case.has("swap", "on") && case.agents.len() > 1));
}

#[test]
fn studies_of_parques_agree_with_their_games() {
    let ends_soon = |case: &Case| case.position.is_some() && case.max_turns <= 30;
    (0..4).for_each(|seed| check(Case::draw("parques", seed)));
    check(Case::draw_where("parques", 100, |case| case.has("teams", "on") && case.agents.len() > 1 && ends_soon(case)));
    check(Case::draw_where("parques", 200, |case| case.has("finish", "places") && ends_soon(case)));
}

/// More cases than `cargo test` has time for.
#[test]
#[ignore = "slow"]
fn many_studies_agree_with_their_games() {
    let cases = (1000..1030).flat_map(|seed| ["parquet", "parques"].map(|game| Case::draw(game, seed)));
    let failures = cases.filter(|case| std::panic::catch_unwind(|| check(case.clone())).is_err()).count();
    assert_eq!(failures, 0);
}

fn check(case: Case) {
    let sandbox = Sandbox::new();
    let level = case.agents.join("+");
    let levels = if level == "random" { level } else { format!("random,{level}") };
    // Two variants of the same rules leave something to compare and to advise, whatever the rules are.
    let variants = ["[[variant]]\nname = 'one'\n", "[[variant]]\nname = 'other'\n"];
    let variants = variants[..1 + case.seed as usize % 2].concat();
    sandbox.write("study.toml", format!("game = '{}'\n{variants}", case.game));
    let rules = case.rule_flags().replacen(case.game, "study.toml", 1);
    // A wide margin lets so few games settle some verdicts.
    let margin = [2, 15, 35][case.seed as usize % 3];
    let command = format!(
        "balance {rules} --agents {levels} --games {GAMES} --margin {margin} --max-turns {} --seed {} --game-csvs --out s",
        case.max_turns, case.seed
    );
    // The harness shows this if the test fails.
    println!("{}: {command}", case.game);
    let english = sandbox.run(&command).ok();
    let summary = rows(&sandbox, "s/summary.csv");
    let json = sandbox.run("report s --json").json();

    let cells = json["cells"].as_array().unwrap();
    assert_eq!(cells.len(), variants.matches("name").count() * levels.split(',').count());
    for cell in cells {
        let is_own = |row: &&Row| cell["variant"] == row["variant"] && cell["level"] == row["level"];
        let figures = Figures(summary.iter().filter(is_own).collect());
        check_figures(&case, &figures, &games_of(&sandbox, cell));
        check_cell(cell, &figures, f64::from(margin) / 100.0);
    }
    summary.iter().for_each(check_intervals);

    let english = Report::read(&sandbox, english, ENGLISH);
    let spanish = Report::read(&sandbox, sandbox.run("report s --lang es").ok(), SPANISH);
    for report in [&english, &spanish] {
        report.check_table(cells, &summary);
        report.check_advice(&json);
        report.check_pages();
    }
    assert_eq!(english.percentages(&english.markdown), spanish.percentages(&spanish.markdown));
    let page = letters(&english.markdown);
    for sentence in json["findings"].as_array().unwrap().iter().take(1) {
        assert!(page.contains(&letters(sentence.as_str().unwrap())), "{sentence}");
    }
    assert_eq!(rows(&sandbox, "s/summary.csv"), summary);
}

/// The rows of the CSV of a variant and level.
fn games_of(sandbox: &Sandbox, cell: &Value) -> Vec<Row> {
    let variant = if cell["variant"] == "one" { 1 } else { 2 };
    let level = cell["level"].as_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    rows(sandbox, &format!("s/games/{variant}-{level}.csv"))
}

/// The rows of `summary.csv` for one variant and level.
struct Figures<'a>(Vec<&'a Row>);

impl Figures<'_> {
    fn of(&self, measure: &str) -> Vec<&Row> {
        self.0.iter().copied().filter(|row| row["measure"] == measure).collect()
    }

    /// Asserts that a figure is the mean of these values, or is left out if there are none.
    #[track_caller]
    fn assert_mean(&self, measure: &str, subject: &str, values: impl Iterator<Item = f64>) {
        let values: Vec<f64> = values.collect();
        let Some(row) = self.of(measure).into_iter().find(|row| row["subject"] == subject) else {
            return assert!(values.is_empty(), "there is no {measure} {subject}");
        };
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        assert!((number(row, "estimate") - mean).abs() < ROUNDING, "the games give {mean}: {row:?}");
        assert_eq!(row["games"], values.len().to_string(), "{row:?}");
    }
}

fn check_figures(case: &Case, figures: &Figures<'_>, games: &[Row]) {
    assert_eq!(games.len(), GAMES);
    let seats = case.seats.len();
    // Partners sit opposite.
    let sides = if case.has("teams", "on") { seats / 2 } else { seats };
    let seat_of = |colour: &str| case.seats.iter().position(|own| own == colour);
    let has_won = |game: &Row, seat: usize| seat_of(&game["winner"]).is_some_and(|own| own % sides == seat % sides);
    let not_drawn = || games.iter().filter(|game| game["outcome"] != "draw");
    let won = not_drawn().filter(|game| !game["winner"].is_empty()).count() as f64 / not_drawn().count() as f64;

    for (seat, colour) in case.seats.iter().enumerate() {
        let by_order =
            |game: &Row| game["winner_order"].parse::<usize>().is_ok_and(|own| (own - 1) % sides == seat % sides);
        figures.assert_mean(
            "win_share_by_order",
            &(seat + 1).to_string(),
            not_drawn().map(|game| by_order(game).into()),
        );
        // Where the seats are alike, the wins are divided evenly among the colours.
        let colours = figures.of("win_share_by_colour");
        let is_even = colours.iter().all(|row| (number(row, "estimate") - won / sides as f64).abs() < ROUNDING);
        if !is_even || case.position.is_some() {
            figures.assert_mean("win_share_by_colour", colour, not_drawn().map(|game| has_won(game, seat).into()));
        }
    }
    for measure in ["win_share_by_order", "win_share_by_colour"] {
        let sum: f64 = figures.of(measure).iter().map(|row| number(row, "estimate")).sum();
        assert!(won.is_nan() || (sum - won * (seats / sides) as f64).abs() < 1e-5, "{measure} adds up to {sum}");
    }
    if games[0].contains_key("winner_agent") {
        for agent in &case.agents {
            let share = |game: &Row| {
                let own = (0..seats).filter(|&seat| game[&format!("agent_{}", case.seats[seat])] == *agent);
                match case.has("swap", "on") {
                    true => f64::from(game["winner_agent"] == *agent) / own.count() as f64,
                    false => own.clone().filter(|&seat| has_won(game, seat)).count() as f64 / own.count() as f64,
                }
            };
            figures.assert_mean("win_share_by_agent", agent, not_drawn().map(share));
        }
    }

    let ended = |outcome: &'static str| games.iter().map(move |game| f64::from(game["outcome"] == outcome));
    figures.assert_mean("blocked_share", "", ended("blocked"));
    figures.assert_mean("unfinished_share", "", ended("unfinished"));
    if not_drawn().count() < GAMES {
        figures.assert_mean("draw_share", "", ended("draw"));
    }
    let column = |name: &'static str| games.iter().map(move |game| number(game, name));
    figures.assert_mean("mean_turns", "", column("turns"));
    for (event, name) in [("roll", "rolls"), ("capture", "captures"), ("huff", "huffs")] {
        if games[0].contains_key(name) {
            figures.assert_mean("events_per_game", event, column(name));
        }
    }
    if !case.forbid.is_empty() {
        figures.assert_mean("events_per_game", "yield", column("yields"));
    }
    let mut turns: Vec<f64> = column("turns").collect();
    turns.sort_by(f64::total_cmp);
    assert_eq!(number(figures.of("median_turns")[0], "estimate"), turns[GAMES / 2 - 1]);

    if case.has("finish", "places") && sides == seats && seats > 2 {
        let orders = games.iter().map(|game| Vec::from_iter(game["places"].split('+')));
        let is_cut_off = |game: &Row| !game["winner"].is_empty() && game["places"].split('+').count() < seats;
        if games.iter().any(is_cut_off) {
            figures.assert_mean("cut_off_share", "", games.iter().map(|game| is_cut_off(game).into()));
        }
        let played_out: Vec<Vec<&str>> = orders.filter(|order| order.len() == seats).collect();
        for colour in &case.seats {
            let places = || played_out.iter().map(|order| 1 + order.iter().position(|own| own == colour).unwrap());
            figures.assert_mean("mean_place_by_colour", colour, places().map(|place| place as f64));
            for place in 1..=seats {
                let measure = format!("place_{place}_share_by_colour");
                figures.assert_mean(&measure, colour, places().map(|own| f64::from(own == place)));
            }
        }
    }
}

/// An end that is left empty is unbounded.
fn interval(row: &Row, prefix: &str) -> (f64, f64) {
    let end = |name: &str, unbounded| row[&format!("{prefix}{name}")].parse().unwrap_or(unbounded);
    (end("low", f64::NEG_INFINITY), end("high", f64::INFINITY))
}

fn check_intervals(row: &Row) {
    let (estimate, (low, high)) = (number(row, "estimate"), interval(row, ""));
    assert!(low <= estimate && estimate <= high, "{row:?}");
    if row["measure"].contains("share") && low.is_finite() {
        assert!(0.0 <= low && high <= 1.0, "{row:?}");
    }
    if !row["verdict"].is_empty() {
        let (verdict_low, verdict_high) = interval(row, "verdict_");
        assert!(verdict_low <= low && high <= verdict_high, "{row:?}");
    }
    if !row["difference"].is_empty() {
        let (low, high) = interval(row, "difference_");
        assert!((low..=high).contains(&number(row, "difference")), "{row:?}");
    }
}

/// A cell of the JSON has the summary's verdict, which follows from its interval.
fn check_cell(cell: &Value, figures: &Figures<'_>, margin: f64) {
    let row = figures.of("largest_imbalance")[0];
    let (low, high) = interval(row, "verdict_");
    let verdict = if high < margin {
        "fair"
    } else if low > margin {
        "unfair"
    } else {
        "undecided"
    };
    assert!(cell["verdict"] == verdict && row["verdict"] == verdict, "{cell} {row:?}");
    for (key, value) in [("estimate", number(row, "estimate")), ("low", low), ("high", high)] {
        assert!((cell["largest_imbalance"][key].as_f64().unwrap() - value).abs() < ROUNDING, "{cell} {row:?}");
    }
    for (key, column) in [("estimate", "difference"), ("low", "difference_low"), ("high", "difference_high")] {
        let [json, summary] = [cell["imbalance_change"][key].as_f64(), row[column].parse().ok()];
        assert!(json.is_some() == summary.is_some() && (json.unwrap_or(0.0) - summary.unwrap_or(0.0)).abs() < ROUNDING);
    }
    let drawn = figures.of("draw_share").first().map_or(0.0, |row| number(row, "estimate"));
    assert!((cell["draw_share"].as_f64().unwrap() - drawn).abs() < ROUNDING, "{cell}");
}

/// What a language calls the things that are checked.
struct Words {
    decimal_mark: char,
    /// Fair, unfair and undecided.
    verdicts: [&'static str; 3],
    /// For each `advice` of the JSON that keeps the baseline, words that only its sentence has.
    advice: [(&'static str, &'static str); 6],
}

const ENGLISH: Words = Words {
    decimal_mark: '.',
    verdicts: ["fair", "unfair", "undecided"],
    advice: [
        ("keep-fair", "the game is already fair"),
        ("keep-unbeaten", "none of the changes tried is shown"),
        ("keep-undone", "one opening wins too often"),
        ("keep-undecided", "nothing here shows that a change is needed"),
        ("keep-looking", "Look for a change"),
        ("more-turns", "Let the games run longer"),
    ],
};

const SPANISH: Words = Words {
    decimal_mark: ',',
    verdicts: ["justo", "injusto", "sin decidir"],
    advice: [
        ("keep-fair", "el juego ya es justo"),
        ("keep-unbeaten", "ninguno de los cambios probados demostró"),
        ("keep-undone", "una apertura que gana demasiado"),
        ("keep-undecided", "nada de esto demuestra que haga falta"),
        ("keep-looking", "Busque un cambio"),
        ("more-turns", "Deje que duren más"),
    ],
};

/// A study as it is told in one language.
struct Report {
    printed: String,
    markdown: String,
    html: String,
    words: Words,
}

/// Only the letters and digits of a text, which no markup changes.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// A text without what stands between two characters.
fn without(text: &str, open: char, close: char) -> String {
    let mut pieces = text.split(open);
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once(close).unwrap().1)).collect()
}

impl Report {
    fn read(sandbox: &Sandbox, printed: String, words: Words) -> Report {
        Report { printed, markdown: sandbox.read("s/report.md"), html: sandbox.read("s/report.html"), words }
    }

    /// Each percentage of a text, in order, as a fraction, with the most that its rounding can have moved it.
    fn percentages(&self, text: &str) -> Vec<(f64, f64)> {
        let mark = self.words.decimal_mark;
        let before_signs = text.split_inclusive('%').filter_map(|piece| piece.strip_suffix('%'));
        let numbers = before_signs.filter_map(|piece| {
            let digits = piece.trim_end().rsplit(|c: char| !c.is_ascii_digit() && c != mark).next()?;
            let decimals = digits.split_once(mark).map_or(0, |(_, fraction)| fraction.len());
            let percent: f64 = digits.replace(mark, ".").parse().ok()?;
            Some((percent / 100.0, 0.005 * 0.1f64.powi(decimals as i32) + ROUNDING))
        });
        numbers.collect()
    }

    /// Each row of the terminal's table has the verdict, the highest share with its verdict's interval, and the draws.
    /// The pages say the same.
    fn check_table(&self, cells: &[Value], summary: &[Row]) {
        for (cell, line) in cells.iter().zip(self.printed.lines().skip(1)) {
            let columns: Vec<&str> = line.split("  ").map(str::trim).filter(|column| !column.is_empty()).collect();
            let verdict = ENGLISH.verdicts.iter().position(|word| cell["verdict"] == *word).unwrap();
            assert_eq!(columns[2], self.words.verdicts[verdict], "{line}");
            assert!(letters(&self.markdown).contains(&letters(&columns[2..4].concat())), "{line}");

            let is_share = |row: &&Row| ["win_share_by_order", "win_share_by_colour"].contains(&&*row["measure"]);
            let is_own = |row: &&Row| cell["variant"] == row["variant"] && cell["level"] == row["level"];
            let shares: Vec<&Row> = summary.iter().filter(is_share).filter(is_own).collect();
            let shown = self.percentages(columns[3]);
            if shares.iter().all(|row| number(row, "estimate") == 0.0) {
                assert!(shown.is_empty(), "{line}");
                continue;
            }
            let is_shown = |row: &&Row| {
                let (low, high) = interval(row, "verdict_");
                let drawn = cell["draw_share"].as_f64().filter(|&drawn| drawn > 0.0);
                let due: Vec<f64> = [number(row, "estimate"), low, high].into_iter().chain(drawn).collect();
                due.len() == shown.len() && due.iter().zip(&shown).all(|(due, (shown, off))| (due - shown).abs() < *off)
            };
            assert!(shares.iter().any(is_shown), "{line}");
            let by_order = shares.iter().filter(|row| row["measure"] == "win_share_by_order");
            assert!(by_order.into_iter().all(|row| number(row, "estimate") < shown[0].0 + shown[0].1), "{line}");
        }
    }

    fn check_advice(&self, json: &Value) {
        let [advised] = &json["recommendations"].as_array().unwrap()[..] else { panic!("{json}") };
        for (advice, words) in self.words.advice {
            let is_due = advised["advice"] == advice && advised["variant"] == advised["baseline"];
            assert_eq!(self.printed.contains(words), is_due, "{advised}\n{}", self.printed);
        }
    }

    /// The sentences of the terminal are in `report.md`, and all the text of that is in `report.html`.
    fn check_pages(&self) {
        let markdown = letters(&self.markdown);
        let (_, sentences) = self.printed.split_once("\n\n").unwrap();
        for line in sentences.lines().filter(|line| !line.contains("report.html")) {
            assert!(markdown.contains(&letters(line)), "report.md lacks: {line}");
        }
        let (_, body) = self.html.split_once("<body>").unwrap();
        let html = letters(&without(&without(body, '<', '>'), '&', ';'));
        for line in self.markdown.lines().filter(|line| !line.contains("](") && !line.starts_with("<!--")) {
            assert!(html.contains(&letters(line)), "report.html lacks: {line}");
        }
        assert!(!self.markdown.contains("NaN") && !self.html.contains("NaN"));
    }
}
