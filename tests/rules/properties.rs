//! Properties of both engines, over random options.

use fairboard::unstable::{candidates_suffice, engines_agree_along, first_player_counts, lists_are_exact, roll_counts};
use libtest_mimic::Trial;

use crate::strategies::{property, samples};
use crate::{GAMES, case};

pub(crate) fn cases() -> Vec<Trial> {
    let mut cases = vec![case("properties::parques::dice_are_fair", dice_are_fair)];
    for game in GAMES {
        let name = |what| format!("properties::{game}::{what}");
        cases.extend([
            case(name("every_seat_is_as_likely_to_begin"), move || first_player_is_fair(game)),
            property(name("lockstep_and_invariants"), 600, samples(game, 60), engines_agree_along),
            property(name("listed_actions_are_the_accepted_ones"), 150, samples(game, 7), lists_are_exact),
            property(name("a_search_can_reach_every_end_of_a_turn"), 5000, samples(game, 7), candidates_suffice),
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
