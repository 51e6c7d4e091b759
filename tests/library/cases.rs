//! The random cases on which the tests of outputs rest must reach what those tests are for.

use fairboard::unstable::Case;

#[test]
fn cases_have_every_kind_of_start_restrictions_and_mixed_tables() {
    for game in ["parquet", "parques"] {
        let cases: Vec<Case> = (0..12).map(|seed| Case::draw(game, seed)).collect();
        assert!(cases.iter().any(|case| case.setup.is_some()), "{game}");
        assert!(cases.iter().any(|case| case.position.is_some()), "{game}");
        assert!(cases.iter().any(|case| case.setup.is_none() && case.position.is_none()), "{game}");
        assert!(cases.iter().any(|case| !case.forbid.is_empty()), "{game}");
        assert!(cases.iter().any(|case| case.agents.len() > 1), "{game}");
        for case in &cases {
            assert_eq!(case.open().seats(), case.seats);
            let replayed = case.replay(&case.seats[0], &[]);
            assert!(replayed.outcome.is_none(), "{}", case.run_flags());
        }
    }
}
