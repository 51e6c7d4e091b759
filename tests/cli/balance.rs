//! `balance` and `report`.

use crate::support::{Sandbox, snapshot};

#[test]
fn a_study_from_flags_and_its_report() {
    let sandbox = Sandbox::new();
    let shown = sandbox.transcript(&["balance parques -r players=2 -r tokens=2 --vary seating=spread,adjacent --agents random --games 8000 --seed 1 --out study"]);
    snapshot("balance", &shown);
    let (report, summary) = (sandbox.read("study/report.md"), sandbox.read("study/summary.csv"));
    snapshot("balance-report", &report);
    snapshot(
        "balance-summary",
        &summary.lines().filter(|row| !row.contains("confirmation_")).collect::<Vec<_>>().join("\n"),
    );

    // The commands that the report gives must work, and give what it says.
    let mut commands = report.lines().filter_map(|line| line.strip_prefix("    fairboard "));
    let again = Sandbox::new();
    again.run(commands.next().unwrap()).ok();
    assert_eq!(again.read("study/report.html"), sandbox.read("study/report.html"));
    let median = summary.lines().find(|row| row.contains(",median_turns,")).unwrap().split(',').nth(4).unwrap();
    assert!(again.run(commands.next().unwrap()).ok().contains(&format!("after {median} turns")));

    std::fs::remove_file(sandbox.path("study/summary.csv")).unwrap();
    let results: serde_json::Value = serde_json::from_str(&sandbox.read("study/results.json")).unwrap();
    sandbox.write("study/results.json", format!("{results:#}").replace('\n', "\r\n"));
    sandbox.run("report study").ok();
    assert_eq!(sandbox.read("study/summary.csv"), summary);

    sandbox.run("balance parquet --agents random --games 9 --out study").ok();
    assert!(!sandbox.path("study/plots/length-change.svg").exists(), "a plot of the earlier study is left");
}

#[test]
fn plans() {
    let sandbox = Sandbox::new();
    let study = "Title = \"Reglas de la señora\"\nGAME = \"Parqués\"\nseed = 1\nagents = [\"random\", \"Club\"]\ngames = [1_000, 10]\ngroup = \"players\"\nconfirm = \"expert\"\n\n\
        [rules]\narms = 4\n\n[grid]\nplayers = [2, 5, 4]\n\n[[variant]]\nname = \"written\"\n\n[[variant]]\nname = \"at home\"\nspare_die = false\npreset = \"traditional\"\n";
    sandbox.write("study.toml", format!("\u{feff}{}", study.replace('\n', " \r\n").replace(" = ", "\u{a0}= ")));
    snapshot("balance-plans", &sandbox.transcript(&["balance study.toml --out x --dry-run"]));

    // Options that are declared later add their own variants after these.
    let plan = sandbox.run("balance parquet --each-option --seed 1 --out x --dry-run").ok();
    let rows = |kind| Vec::from_iter(plan.lines().filter_map(|line| line.trim().strip_prefix(kind)).map(str::trim));
    let variants = "base size=4 size=5 size=7 size=8 piece-rows=3 stack=1 stack=2 stack=4 stack=5 leaps=no-backward \
        leaps=forward leaps=none leap-over=own leap-over=opponent stacked=locked own-corner=closed corner-tiles=fixed \
        no-return=off half-turn=play order=piece-first order=tile-first first-turn=slide first-turn=move equaliser=on";
    assert!(rows("variant").join(" ").starts_with(variants), "{plan}");
    assert_eq!(rows("skipped")[0], "piece-rows=1: stack=3 is more than the 2 pieces of piece-rows=1: lower `stack`");
    assert!(rows("skipped")[4].starts_with("stack=9: "), "{plan}");
    let master = "master (10,000 games among 6 learners)";
    assert_eq!(
        rows("levels"),
        [format!("random (200,000 games), novice (30,000 games), club (10,000 games), {master}")]
    );
    assert_eq!(rows("then")[0], format!("1 confirmation on fresh seeds, at {master}"));
    assert!(rows("then")[1].starts_with("every first turn, at master"), "{plan}");
    // Each level's games, a tenth as many against the level below, and one and a half times the last for first turns.
    let games = (250_000 + 5000 + 15_000) * rows("variant").len() + 10_000;
    assert!(plan.replace(',', "").starts_with(&format!("The balance of Parquet: {games} games")), "{plan}");
    assert!(!sandbox.path("x").exists());
}

#[test]
fn a_mistake_in_a_study_is_pointed_at() {
    let sandbox = Sandbox::new();
    let studies = [
        "game = \"parquet\"\n\nagnets = [\"random\"]",
        "seed = 1\ngame = \"parket\"",
        "seed = 1",
        "game = \"parquet\"\nagents = [\n  \"random\",\n  \"clubb\",\n]",
        "game = \"parquet\"\ngames = -5",
        "game = \"parquet\"\nagents = [\"random\"]\ngames = [1, 2]",
        "game = \"parquet\"\nmargin = 60",
        "game = \"parquet\"\n[rules]\nleap = \"any\"",
        "game = \"parquet\"\n[grid]\nsize = [4, 9]",
        "game = \"parquet\"\n[[variant]]\nsize = 4",
        "game = \"parquet\"\n[[variant]]\nname = \"a\"\n[[variant]]\nname = \"a\"",
        "game = \"parquet\"\ntitle = \"unclosed",
        "game = \"parquet\"\n[grid]\nsize = [5, 6]\n[[variant]]\nname = \"small\"\nsize = 4",
        "format = 2\ngame = \"parquet\"",
        &format!("game = \"parquet\"\nagents = {}", "[".repeat(10_000)),
    ];
    let mut commands: Vec<String> = (0..studies.len()).map(|index| format!("balance {index}.toml --out x")).collect();
    studies.iter().enumerate().for_each(|(index, text)| sandbox.write(&format!("{index}.toml"), text));
    let flags = [
        "parket",
        "parquet --vary leaps",
        "parquet --vary leaps=any,ANY",
        "parquet --vary piece-rows=1",
        "parquet --agents random,random",
        "parquet --agents nobody",
        "parquet --games 0",
        "parquet --margin 0",
        "parques --vary players=2,3,4,5,6,7,8 --vary arms=4,5,6,7,8 --vary tokens=1,2,3,4 --vary release=all,two,one,standard",
    ];
    commands.extend(flags.map(|flags| format!("balance {flags} --out x")));
    commands.push("balance parquet --out 0.toml/x".to_owned());
    let transcript = sandbox.transcript(&commands.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(transcript.matches("[status 2]").count() == commands.len() && !sandbox.path("x").exists(), "{transcript}");
    snapshot("balance-errors", &transcript);
}

#[test]
fn names_stay_text_and_the_smallest_study_has_no_made_up_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", "game = 'parquet'\nagents = ['random', 'greedy']\ngames = 1\nmax-turns = 3\n[[variant]]\nname = '@SUM(1) <b>|*x*'\n[[variant]]\nname = 'other'\n");
    assert_eq!(sandbox.run("balance study.toml --out . --json --game-csvs").json()["cells"][0]["verdict"], "undecided");
    let [csv, markdown, html] = ["summary.csv", "report.md", "report.html"].map(|name| sandbox.read(name));
    assert!(csv.lines().nth(1).unwrap().starts_with("'@SUM(1) <b>|*x*,") && !csv.contains(",@"));
    assert!(markdown.contains(r"\@SUM(1) \<b\>\|\*x\*") && !markdown.contains("<b>") && !html.contains("<b>"));
    assert!([csv, markdown, html].iter().all(|text| !text.contains("NaN") && !text.contains("inf,")));
    sandbox.run("replay games/2-greedy.csv 0").ok();
}
