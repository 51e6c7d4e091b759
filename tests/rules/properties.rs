//! Properties of both engines, over random options.

use fairboard::unstable::{
    Choices, candidates_suffice, engines_agree, first_player_counts, lists_are_exact, roll_counts,
};
use libtest_mimic::Trial;
use proptest::collection::vec;
use proptest::prelude::{TestCaseError, any};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{GAMES, case};

/// A case that tries a property on so many seeded strings of choices, and shrinks any that fails.
pub(crate) fn property(
    name: String,
    cases: u32,
    holds: impl Fn(Choices<'_>) -> Result<(), String> + Send + 'static,
) -> Trial {
    case(name, move || {
        let max_shrink_iters = if std::env::var_os("FAIL_FAST").is_some() { 0 } else { 2000 };
        let config = Config {
            cases,
            max_shrink_iters,
            failure_persistence: None,
            rng_seed: RngSeed::Fixed(1),
            ..Config::default()
        };
        let result = TestRunner::new(config)
            .run(&vec(any::<u8>(), 200), |bytes| holds(Choices(&bytes)).map_err(TestCaseError::fail));
        result.unwrap_or_else(|error| panic!("{error}"));
    })
}

pub(crate) fn cases() -> Vec<Trial> {
    let mut cases = vec![case("properties::parques::dice_are_fair", dice_are_fair)];
    for game in GAMES {
        cases.extend([
            case(format!("properties::{game}::every_seat_is_as_likely_to_begin"), move || first_player_is_fair(game)),
            property(format!("properties::{game}::lockstep_and_invariants"), 600, move |choices| {
                engines_agree(game, choices)
            }),
            property(format!("properties::{game}::listed_actions_are_the_accepted_ones"), 150, move |choices| {
                lists_are_exact(game, choices)
            }),
            property(format!("properties::{game}::a_search_can_reach_every_end_of_a_turn"), 5000, move |choices| {
                candidates_suffice(game, choices)
            }),
        ]);
    }
    cases
}

/// Of the 36 ways that two dice fall, a double has one and any other roll two. A single die has six ways.
fn dice_are_fair() {
    for by_reference in [false, true] {
        let two = roll_counts(
            "parques",
            "players=2 tokens=1 one-die=home-row",
            "red=1 yellow=h1 turn=red",
            360,
            by_reference,
        );
        assert_eq!(two.len(), 21);
        for (roll, count, weight) in two {
            let ways = if roll[..1] == roll[2..] { 1 } else { 2 };
            assert_eq!((count, weight), (10 * ways, ways), "{roll}");
        }
        let one = roll_counts(
            "parques",
            "players=2 tokens=1 one-die=home-row",
            "red=1 yellow=h1 turn=yellow",
            360,
            by_reference,
        );
        assert_eq!(one, (1..=6).map(|die| (die.to_string(), 60, 1)).collect::<Vec<_>>());
    }
}

fn first_player_is_fair(game: &str) {
    const DRAWS: u32 = 10_000;
    let tables: &[&str] = if game == "parquet" { &[""] } else { &["players=2", "players=3", "players=8"] };
    for rules in tables {
        let counts = first_player_counts(game, rules, DRAWS);
        let expected = f64::from(DRAWS) / counts.len() as f64;
        // Four standard deviations.
        let allowed = 4.0 * (expected * (1.0 - expected / f64::from(DRAWS))).sqrt();
        assert!(counts.iter().all(|&count| (f64::from(count) - expected).abs() < allowed), "{rules}: {counts:?}");
    }
}
