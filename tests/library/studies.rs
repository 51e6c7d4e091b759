//! The statistics of a study, on games whose true shares are known.

#![allow(deprecated, reason = "the released forms are tested too")]

use fairboard::agent::{Agent, Player};
use fairboard::balance::{Findings, Study, Verdict};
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
    let (mut differences, mut verdicts, mut uncorrected) = (0, 0, 0);
    for seed in 0..300 {
        // On the very edge of the margin, where a wrong verdict is likeliest.
        let findings = study(&names.map(|name| (name, coin(520))), 400, seed);
        let shares = [("win_share_by_order", "1"), ("win_share_by_colour", "left")];
        let differs = |name: &&str| {
            shares
                .iter()
                .any(|(measure, subject)| !findings.difference(name, "random", measure, subject).unwrap().covers(0.0))
        };
        differences += u32::from(names[1..].iter().any(differs));
        verdicts += u32::from(names.iter().any(|name| findings.verdict(name, "random") != Some(Verdict::Undecided)));
        uncorrected += names
            .iter()
            .filter(|name| !findings.estimate(name, "random", "win_share_by_order", "1").unwrap().covers(0.52))
            .count();
    }
    assert!(differences <= 27 && verdicts <= 27, "{differences} and {verdicts} of 300");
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
    let difference = findings.difference("even", "random", "win_share_by_order", "1").unwrap();
    assert!(difference.covers(-0.04) && !difference.covers(0.0), "{difference:?}");
    assert!(
        report(&findings).contains("Recommended: **even**, the fairest. In 40,000 games on fresh seeds it is **fair**")
    );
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
        "the share of the 1st player is above the players' average at strong level, and below it at weak level"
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
    assert!(study(100.0).contains("**long**, the fairest within 100 turns"));
    assert!(study(10.0).contains("Not good enough to recommend: **short**"));
    assert!(study(0.5).contains("none is recommended"));
}
