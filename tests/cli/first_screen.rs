//! The first screen of a report and its brief, for each kind of advice and in each language: few words, and plain ones.

use crate::pig::pig;
use crate::support::{Sandbox, snapshot};

const SMALL: &str = "parquet -r size=4 -r piece-rows=1";
const RACE: &str = "parques -r players=2 -r tokens=1";
const SEATS: &str = "parques -r players=2 -r tokens=2";

/// About sixty, with room for a change that is a long sentence.
const MOST_WORDS: usize = 70;

/// Words that the English pages have, or that name an option, a value or an agent, and that Spanish has no use for.
const ENGLISH: &str = "the and with wins games player players first second turn turns rules fair unfair of to by on \
    leap leaps round rounds forbid setup position layout seating spread adjacent random novice tokens none forward";

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn without(text: &str, start: &str, end: &str) -> String {
    text.replace(&format!("{start}{}{end}", between(text, start, end)), "")
}

/// What a reader sees of some HTML that has one picture.
fn visible(html: &str) -> String {
    let html = without(html, "<style>", "</style>");
    let pieces = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    pieces.collect::<Vec<_>>().join(" ")
}

/// Holds a study's pages to the limits, and gives the words of its first screen in each language.
fn first_screens(sandbox: &Sandbox, command: &str, advice: &str) -> String {
    let json = sandbox.run(&format!("{command} --seed 1 --out s --json")).json();
    assert!(json["recommendations"].as_array().unwrap().iter().any(|own| own["advice"] == advice), "{command}: {json}");
    let mut screens = format!("# {advice}: {command}\n");
    for language in ["en", "es"] {
        sandbox.run(&format!("report s --brief --lang {language}")).ok();
        let [report, markdown, brief] = ["s/report.html", "s/report.md", "s/brief.html"].map(|name| sandbox.read(name));
        let screen = between(&report, "<main>", "<nav>");
        assert_eq!(screen.matches("<svg").count(), 1);
        for text in [visible(screen), visible(between(&brief, "<main>", "</main>"))] {
            assert!(!text.contains(['=', '~', '`', '/']) && !text.contains("--"), "{command}: {text}");
            assert!(!text.contains(" by first") && !text.contains(" on round"), "{command}: {text}");
            // A game of a user's own describes its options in its own language.
            if language == "es" && !command.contains(" pig ") {
                let text = text.to_lowercase();
                let is_english = |word: &&str| ENGLISH.split_whitespace().any(|own| own == *word);
                assert_eq!(text.split(|c: char| !c.is_alphanumeric()).find(is_english), None, "{command}: {text}");
            }
        }
        let lines = between(&markdown, "\n## ", "\n## ").lines().filter(|line| !line.is_empty()).collect::<Vec<_>>();
        let picture = lines.iter().position(|line| line.starts_with("![")).unwrap();
        let words = [&lines[..picture], &lines[picture + 2..]].concat().join(" ").replace("### ", "");
        let count = words.split(' ').count();
        assert!(count <= MOST_WORDS && !words.contains("% ("), "{command}: {count} words: {words}");
        screens += &format!("({count}) {words}\n");
    }
    screens + "\n"
}

#[test]
fn every_kind_of_advice_is_told_in_about_sixty_plain_words() {
    let setup = "--setup '..yy/._../.._./bb..'";
    let no_leap = "--forbid 'leap by first on rounds 1-3'";
    let studies = [
        ("change", format!("balance {SEATS} --vary seating=adjacent,spread --games 12000 --margin 3")),
        ("keep-unbeaten", format!("balance {SEATS} --vary seating=spread,adjacent --vary bounce=off,on --games 200")),
        ("keep-fair", format!("balance {RACE} --games 400 --margin 20")),
        ("keep-undecided", format!("balance {SMALL} -r stack=2 {no_leap} {setup} --games 20")),
        ("keep-looking", format!("balance {RACE} --position 'red=h5 yellow=12 turn=red' --games 200")),
        ("keep-undone", format!("balance {SMALL} -r stack=1 --vary leaps=none,forward --games 499 --margin 12")),
        ("more-turns", format!("balance {RACE} --games 20 --max-turns 3")),
        ("nothing", format!("balance {RACE} --games 200 --margin 20 --max-length 5")),
        ("within-limits", "balance parques -r players=2 --vary tokens=4,1 --games 100 --max-length 60".to_owned()),
        ("change", "balance tables.toml --games 12000 --margin 3".to_owned()),
    ];
    let tables = "game = 'parques'\ngroup = 'players'\n[rules]\ntokens = 2\n\
        [grid]\nseating = ['adjacent', 'spread']\nplayers = [2, 4]\n";
    let mut screens = String::new();
    for (advice, command) in studies {
        let sandbox = Sandbox::new();
        sandbox.write("tables.toml", tables);
        screens += &first_screens(&sandbox, &format!("{command} --agents random"), advice);
    }
    let lopsided = format!("repair {RACE} --position 'red=h5 yellow=12 turn=red' --except all");
    let ideas = "--try bounce=on --try one-die=home-row";
    screens += &first_screens(&Sandbox::new(), &format!("{lopsided} {ideas} --agents random"), "none-found");
    screens += &first_screens(&pig(), "repair pig -r goal=16 --agents perfect", "change");
    snapshot("first-screens", &screens);
}

#[test]
fn a_return_to_a_default_and_a_lifted_restriction_have_words() {
    let sandbox = Sandbox::new();
    let variants = "[[variant]]\nname = 'ours'\nleaps = 'forward'\nhead-start = 1\nforbid = ['leap after leap']\n\
        [[variant]]\nname = 'theirs'\nforbid = ['leap on round 1']\n";
    sandbox.write("study.toml", format!("game = 'parquet'\n{variants}"));
    sandbox.run("balance study.toml --agents random --games 10 --seed 1 --out s").ok();
    let report = sandbox.read("s/report.md");
    let theirs = "**theirs** (no one may leap in their first turn; leaps go in any diagonal direction; \
        no one has a head start; without the rule that no one may leap if they used their previous turn to leap)";
    assert!(report.contains(theirs), "{report}");
}

#[test]
fn skill_is_told_as_the_stronger_players_wins_and_stays_luck_in_the_summary() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("balance {SEATS} --agents novice --games 1000 --seed 1 --out s")).ok();
    let summary = crate::balance_figures::rows(&sandbox, "s/summary.csv");
    let luck: f64 = summary.iter().find(|row| row["measure"] == "luck_share").unwrap()["estimate"].parse().unwrap();
    let report = sandbox.read("s/report.md");
    let wins: f64 = between(&report, "The stronger player wins ", "%").parse().unwrap();
    assert!(luck < 1.0 && (wins - (100.0 - 50.0 * luck)).abs() <= 0.5, "{luck}: {report}");
    assert!(!report.contains("% luck") && !report.contains("| luck"), "{report}");
}
