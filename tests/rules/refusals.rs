//! Refusals that no scenario can state.

use fairboard::game::Game;
use fairboard::parques::{Action, Parques, Roll};
use fairboard::parquet::Parquet;
use fairboard::unstable::rulebook_and_options;
use libtest_mimic::Trial;

use crate::case;

pub(crate) fn cases() -> Vec<Trial> {
    vec![
        case("refusals::parques::impossible_dice", impossible_dice),
        case("refusals::an_unknown_option_is_answered_with_all_of_them", unknown_option),
    ]
}

/// The notation cannot spell these, but a program can build them.
fn impossible_dice() {
    let game = Parques::default();
    for roll in [Roll::Two(7, 1), Roll::Two(2, 5), Roll::Two(3, 0), Roll::One(7)] {
        let refusal = game.play(&game.start(0), Action::Roll(roll)).unwrap_err().to_string();
        assert!(refusal.contains("dice show 1 to 6"), "{roll:?}: {refusal}");
    }
}

fn unknown_option() {
    let unknown = &[("nonsense", "on")];
    for (game, error) in
        [("parquet", Parquet::new(unknown).unwrap_err()), ("parques", Parques::new(unknown).unwrap_err())]
    {
        let (_, table) = rulebook_and_options(game);
        let names = Vec::from_iter(table.lines().filter_map(|row| row.split('`').nth(1)));
        assert!(error.to_string().ends_with(&format!("Valid: {}", names.join(", "))), "{error}");
    }
}
