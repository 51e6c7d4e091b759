//! The statistics of a study, on games whose true shares are known.

use fairboard::agent::{Agent, Player};
use fairboard::balance::{Findings, Measure, Study, Verdict};
use fairboard::game::{Effects, Game, Next, Outcome, Stream};

use crate::pig::{Pig, Rules};

/// The first player picks one of two coins, and the toss decides: so many thousandths for the first player with each.
/// A game with a `rut` falls into an endless loop that often.
#[derive(Clone, Copy, Debug)]
struct Coins {
    odds: [u32; 2],
    rut: u32,
}

#[derive(Clone, Copy)]
enum Stage {
    Picking,
    Tossing(usize),
    Stuck,
    Won(usize),
}

impl Game for Coins {
    type State = (usize, Stage);
    type Action = usize;

    fn seats(&self) -> usize {
        2
    }

    fn seat_name(&self, seat: usize) -> &str {
        ["left", "right"][seat]
    }

    fn start(&self, first: usize) -> Self::State {
        (first, Stage::Picking)
    }

    fn next(&self, &(first, stage): &Self::State) -> Next {
        match stage {
            Stage::Picking | Stage::Stuck => Next::Seat(first),
            Stage::Tossing(_) => Next::Chance,
            Stage::Won(order) => Next::Over(Outcome::win((first + order) % 2)),
        }
    }

    fn actions(&self, (_, stage): &Self::State, visit: impl FnMut(usize)) {
        let count = match stage {
            Stage::Won(_) => 0,
            Stage::Tossing(_) => 3,
            _ => 2,
        };
        (0..count).for_each(visit);
    }

    fn weight(&self, (_, stage): &Self::State, result: usize) -> u32 {
        let &Stage::Tossing(coin) = stage else { return 1 };
        [self.odds[coin], 1000 - self.odds[coin] - self.rut, self.rut][result]
    }

    fn apply(&self, (_, stage): &mut Self::State, action: usize) -> Effects {
        *stage = match *stage {
            Stage::Picking => Stage::Tossing(action),
            Stage::Tossing(_) if action < 2 => Stage::Won(action),
            _ => Stage::Stuck,
        };
        Effects::END_TURN
    }
}

/// Always picks the same coin.
struct Picks(usize);

impl Agent<Coins> for Picks {
    fn choose(&mut self, _: &Coins, _: &(usize, Stage), _: usize, _: &mut Stream) -> usize {
        self.0
    }
}

fn coin(odds: u32) -> Coins {
    Coins { odds: [odds; 2], rut: 0 }
}

fn study(variants: &[(&str, Coins)], games: u64, seed: u64) -> Findings {
    let study = variants.iter().fold(Study::new("Coins"), |study, &(name, game)| study.variant(name, game));
    study.level(Player::random(), games).seed(seed).max_turns(5).threads(1).run().unwrap()
}

fn report(findings: &Findings) -> String {
    let folder = tempfile::tempdir().unwrap();
    findings.write_report(folder.path()).unwrap();
    std::fs::read_to_string(folder.path().join("report.md")).unwrap()
}

/// At 5%, 300 studies would raise 15 alarms, and over 27 less than once in a thousand tries.
#[test]
fn identical_variants_raise_no_more_false_alarms_than_stated() {
    let names = ["a", "b", "c", "d", "e", "f"];
    let (mut changes, mut verdicts, mut uncorrected, mut differences) = (0, 0, 0, 0);
    for seed in 0..300 {
        // On the very edge of the margin, where a wrong verdict is likeliest.
        let findings = study(&names.map(|name| (name, coin(520))), 400, seed);
        let first = |name: &str, measure| findings.figures(name, "random", measure)[0];
        changes += u32::from(findings.recommendation().unwrap().0 != "a");
        differences += u32::from(!first("b", Measure::WinShareByOrder).difference.unwrap().covers(0.0));
        verdicts += u32::from(names.iter().any(|name| findings.verdict(name, "random") != Some(Verdict::Undecided)));
        uncorrected += names.iter().filter(|name| !first(name, Measure::WinShareByOrder).own.covers(0.52)).count();
    }
    assert!(changes <= 27 && verdicts <= 27 && differences <= 27, "{changes}, {verdicts} and {differences} of 300");
    // Each figure's own interval misses 5% of 1,800 times: 90, give or take 9.
    assert!((60..=120).contains(&uncorrected), "{uncorrected}");
}

#[test]
fn a_planted_bias_is_found_and_the_fair_variant_is_confirmed() {
    let findings = study(&[("biased", coin(540)), ("even", coin(500))], 40_000, 1);
    assert_eq!(
        ["biased", "even"].map(|name| findings.verdict(name, "random")),
        [Some(Verdict::Unfair), Some(Verdict::Fair)]
    );
    assert_eq!(findings.recommendation(), Some(("even", Verdict::Fair)));
    let difference = findings.figures("even", "random", Measure::WinShareByOrder)[0].difference.unwrap();
    assert!(difference.covers(-0.04) && !difference.covers(0.0), "{difference:?}");
    let report = report(&findings);
    assert!(report.contains("Change to **even**") && report.contains("A check in 40,000 games more"), "{report}");
}

#[test]
fn unfinished_games_withhold_the_verdict() {
    let findings = study(&[("stuck", Coins { odds: [475; 2], rut: 50 })], 100_000, 1);
    assert_eq!(findings.verdict("stuck", "random"), Some(Verdict::Undecided));
    assert!(report(&findings).contains("unfinished games could overturn it"));
}

#[test]
fn a_finding_that_reverses_with_skill_is_flagged() {
    let with = |odds| {
        let study = Study::new("Coins").variant("game", Coins { odds, rut: 0 });
        report(
            &study
                .level(Player::custom("weak", || Picks(0)), 3000)
                .level(Player::custom("strong", || Picks(1)), 3000)
                .run()
                .unwrap(),
        )
    };
    assert!(with([400, 600]).contains(
        "first player wins is above the players’ average between “strong” players, and below it between “weak” players"
    ));
    assert!(!with([550, 650]).contains("Reverses"));
}

#[test]
fn the_recommendation_keeps_to_the_limit_on_length() {
    let study = |limit| {
        let study = Study::new("Pig")
            .variant("short", Pig(Rules { goal: 6, head_start: 0 }))
            .variant("long", Pig(Rules { goal: 60, head_start: 0 }));
        report(&study.level(Player::random(), 3000).max_length(limit).run().unwrap())
    };
    assert!(study(100.0).contains("**long**: it is fairer than **short**"));
    assert!(study(10.0).contains("Keep **short**") && study(10.0).contains("at most 10 turns rules out **long**"));
    assert!(study(0.5).contains("none is recommended"));
}

fn first_share(findings: &Findings, variant: &str) -> (fairboard::Estimate, u64) {
    let figure = findings.figures(variant, "random", Measure::WinShareByOrder)[0];
    (figure.estimate, figure.games)
}

#[test]
fn a_study_gives_games_only_to_what_is_open_and_pins_the_edge() {
    let variants = [("plain", 600), ("even", 500), ("edge", 520)];
    let study = variants.iter().fold(Study::new("Coins"), |study, &(name, odds)| study.variant(name, coin(odds)));
    let findings = study.level(Player::random(), 5_000_000).until_settled().seed(1).run().unwrap();
    let [plain, even, edge] = variants.map(|(name, _)| first_share(&findings, name));
    assert_eq!(
        variants.map(|(name, _)| findings.verdict(name, "random").unwrap()),
        [Verdict::Unfair, Verdict::Fair, Verdict::Undecided]
    );
    // The first player's 60% shows at once, but the colours of a game that is not known to be symmetric take longer.
    assert!(
        plain.1 < 50_000 && even.1 < 50_000 && (200_000..1_000_000).contains(&edge.1),
        "{plain:?} {even:?} {edge:?}"
    );
    assert!(edge.0.covers(0.52) && edge.0.high - edge.0.low <= 0.006, "{edge:?}");
    assert_eq!(findings.recommendation(), Some(("even", Verdict::Fair)));
}

#[test]
fn the_advice_is_to_keep_the_rules_unless_a_change_is_shown_to_be_fairer() {
    let advised = |written, change, seed| {
        let findings = study(&[("written", coin(written)), ("change", coin(change))], 20_000, seed);
        findings.recommendation().unwrap().0.to_owned()
    };
    assert!((0..10).all(|seed| advised(560, 560, seed) == "written" && advised(505, 500, seed) == "written"));
    assert_eq!(advised(600, 560, 1), "change");
}

#[test]
fn a_variant_in_which_skill_counts_too_little_is_not_recommended() {
    // The better coin wins 70% for whoever picks, against 50% when picked at random. So one who knows it wins
    // (70 + 50) / 2 = 60% of games against one who does not, and luck is 40 / 50 of the game.
    let study = |least| {
        let study = Study::new("Coins").variant("lot", coin(500)).variant("choice", Coins { odds: [300, 700], rut: 0 });
        study
            .level(Player::random(), 100)
            .level(Player::custom("knows", || Picks(1)), 40_000)
            .min_skill(least)
            .run()
            .unwrap()
    };
    let findings = study(10.0);
    let luck = |name| findings.figures(name, "knows", Measure::LuckShare)[0].estimate;
    assert!(luck("lot").covers(1.0) && luck("choice").covers(0.8) && luck("choice").high < 0.85);
    assert_eq!(findings.recommendation().unwrap().0, "choice");
    assert_eq!(study(0.0).recommendation().unwrap().0, "lot");
    assert_eq!(study(50.0).recommendation(), None);
}

/// A lot gives four seats one of these rankings.
#[derive(Clone, Copy)]
struct Lot {
    rankings: &'static [[u8; 4]],
    has_teams: bool,
}

impl Game for Lot {
    type State = Option<usize>;
    type Action = usize;

    fn seats(&self) -> usize {
        4
    }

    fn seat_name(&self, seat: usize) -> &str {
        ["north", "east", "south", "west"][seat]
    }

    fn team(&self, seat: usize) -> usize {
        if self.has_teams { seat % 2 } else { seat }
    }

    fn start(&self, _: usize) -> Option<usize> {
        None
    }

    fn next(&self, drawn: &Option<usize>) -> Next {
        drawn.map_or(Next::Chance, |drawn| Next::Over(Outcome::ranked(&self.rankings[drawn])))
    }

    fn actions(&self, drawn: &Option<usize>, visit: impl FnMut(usize)) {
        (0..self.rankings.len()).filter(|_| drawn.is_none()).for_each(visit);
    }

    fn apply(&self, drawn: &mut Option<usize>, lot: usize) -> Effects {
        *drawn = Some(lot);
        Effects::END_TURN
    }
}

fn study_of_lots(variants: [(&str, &'static [[u8; 4]]); 2], has_teams: bool) -> Findings {
    let study = variants
        .iter()
        .fold(Study::new("Lots"), |study, &(name, rankings)| study.variant(name, Lot { rankings, has_teams }));
    study.level(Player::random(), 100_000).until_settled().seed(1).run().unwrap()
}

#[test]
fn partners_share_a_win_so_an_even_share_is_one_over_the_teams() {
    let [one, other] = [[1, 2, 1, 2], [2, 1, 2, 1]];
    let [even, uneven] = [vec![one, other], vec![one, one, other]].map(|rankings| &*rankings.leak());
    let findings = study_of_lots([("even", even), ("uneven", uneven)], true);
    assert_eq!(
        ["even", "uneven"].map(|name| findings.verdict(name, "random").unwrap()),
        [Verdict::Fair, Verdict::Unfair]
    );
    let shares = findings.figures("uneven", "random", Measure::WinShareByColour);
    assert!(shares.iter().zip([2.0, 1.0, 2.0, 1.0]).all(|(share, thirds)| share.estimate.covers(thirds / 3.0)));
    assert!(findings.figures("even", "random", Measure::MeanPlaceByColour).is_empty());
}

#[test]
fn a_seat_can_decide_the_place_where_it_does_not_decide_the_win() {
    let round = &[[1, 2, 3, 4], [4, 1, 2, 3], [3, 4, 1, 2], [2, 3, 4, 1]];
    let west_trails = &[[1, 2, 3, 4], [2, 1, 3, 4], [2, 3, 1, 4], [2, 3, 4, 1]];
    let findings = study_of_lots([("round", round), ("west trails", west_trails)], false);
    assert_eq!(findings.verdict("west trails", "random"), Some(Verdict::Fair));
    let places = findings.figures("west trails", "random", Measure::MeanPlaceByColour);
    assert!(places.iter().zip([1.75, 2.25, 2.75, 3.25]).all(|(place, mean)| place.estimate.covers(mean)));
    let last = findings.figures("west trails", "random", Measure::PlaceShareByColour(4));
    assert!(last[0].estimate.value == 0.0 && (last[3].estimate.value - 0.75).abs() < 0.02);

    let folder = tempfile::tempdir().unwrap();
    findings.write_report(folder.path()).unwrap();
    let summary = std::fs::read_to_string(folder.path().join("summary.csv")).unwrap();
    let rows = summary.lines().filter(|row| row.contains(",largest_place_imbalance,"));
    assert_eq!(Vec::from_iter(rows.map(|row| row.split(',').nth(8).unwrap())), ["fair", "unfair"]);
}
