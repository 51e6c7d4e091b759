//! Parqués actions that the notation cannot spell, but a program can build.

use fairboard::game::Game;
use fairboard::parques::{Action, Parques, Roll};
use libtest_mimic::Trial;

use crate::case;

pub(crate) fn cases() -> Vec<Trial> {
    vec![case("refusals::parques::impossible_dice", || {
        let game = Parques::default();
        for roll in [Roll::Two(7, 1), Roll::Two(2, 5), Roll::Two(3, 0), Roll::One(7)] {
            let refusal = game.play(&game.start(0), Action::Roll(roll)).unwrap_err().to_string();
            assert!(refusal.contains("dice show 1 to 6"), "{roll:?}: {refusal}");
        }
    })]
}
