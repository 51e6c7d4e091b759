//! Files that go to R, pandas and XML parsers, or come back from them.

use crate::support::Sandbox;

#[test]
fn a_runs_csv_replays_after_r_has_saved_it() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate parquet --games 2 --max-turns 5 --seed 1 --csv games.csv").ok();
    assert!(sandbox.read("games.csv").ends_with("\n1,blue,unfinished,,,5,10\n"));
    let names = r#""game_index","first","outcome","winner","winner_order","turns","actions""#;
    let rows = "\"1\",0,\"blue\",\"unfinished\",NA,NA,5,10\n\"2\",1,\"blue\",\"unfinished\",NA,NA,5,10\n";
    // `write.csv` heads the row names with an empty cell, and `write.table` with none.
    for saved in [format!("\"\",{names}\n{rows}"), format!("{names}\n{rows}")] {
        for separator in [",", ";"] {
            sandbox.write("games.csv", saved.replace(',', separator));
            sandbox.run("replay games.csv 1").ok();
        }
        for (right, wrong) in [("NA,NA", "\"blue\",NA"), (",5,", ",NA,")] {
            sandbox.write("games.csv", saved.replace(right, wrong));
            assert_eq!(sandbox.run("replay games.csv 1").status, 1, "{wrong}");
        }
    }
}

fn study_of(sandbox: &Sandbox, names: &[&str]) {
    let variants: String = names.iter().map(|name| format!("[[variant]]\nname = \"{name}\"\n")).collect();
    let heading = format!("game = 'parquet'\ntitle = \"{}\"\nagents = 'random'\ngames = 4\n", names[0]);
    sandbox.write("study.toml", heading + &variants);
    sandbox.run("balance study.toml --out out").ok();
}

#[test]
fn no_variant_is_written_as_a_word_that_pandas_takes_for_a_blank() {
    let sandbox = Sandbox::new();
    let names = ["None", "NA", "N/A", "n/a", "null", "NULL", "nan", "NaN", "<NA>", "#N/A", "1.#IND"];
    study_of(&sandbox, &names);
    let summary = sandbox.read("out/summary.csv");
    assert!(summary.split([',', '\n']).all(|cell| !names.contains(&cell)));
    assert!(names.iter().all(|name| summary.contains(&format!("\n'{name},"))));
}

#[test]
fn characters_that_xml_forbids_reach_no_picture_page_or_test_report() {
    let sandbox = Sandbox::new();
    study_of(&sandbox, &[r"a\uFFFEb\uFFFFc\u0001", "other"]);
    sandbox.write("odd.scenario", "# \u{fffe}\ngame parquet\nexpect turns 1 # \u{ffff}\u{c}\n");
    sandbox.write("odd.csv", "game_id,action\n\u{fffe}\u{1},\u{ffff}\n");
    assert_eq!(sandbox.run("check odd.scenario odd.csv --junit results.xml").status, 2);
    assert_eq!(sandbox.run("replay odd.scenario --html game.html").status, 1);
    for file in ["out/plots/advantage.svg", "out/report.html", "results.xml", "game.html"] {
        let text = sandbox.read(file);
        assert!(text.contains('\u{fffd}') && !text.contains(['\u{fffe}', '\u{ffff}', '\u{1}', '\u{c}']), "{file}");
    }
}
