//! A Parqués position in 224 bits, at any table.

use super::fast::{Parques, State};
use super::rules::ThreeDoubles;
use crate::game::{Keyed, choose, fingerprint};

/// A Parqués position, less whatever cannot affect play: the turn's fields, and then each seat's tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key([u32; 7]);

const TURN_BITS: usize = 24;
const HAND_BITS: usize = 25;

/// A sorted hand's place among all hands, in the combinatorial number system.
#[inline]
fn rank(hand: [u8; 4]) -> u64 {
    let [a, b, c, d] = hand.map(u64::from);
    a + choose(b + 1, 2) + choose(c + 2, 3) + choose(d + 3, 4)
}

impl Keyed for Parques {
    type Key = Key;

    #[inline]
    fn key(&self, state: &State) -> Key {
        if !self.shortcuts.key {
            let bits = fingerprint(state);
            return Key([bits as u32, (bits >> 32) as u32, (bits >> 64) as u32, (bits >> 96) as u32, 0, 0, 0]);
        }
        let last_matters = matches!(self.rules.three_doubles, ThreeDoubles::Home | ThreeDoubles::Jail);
        let last = state.hand().iter().position(|&token| last_matters && token != 0 && token == state.last);
        let fields = [
            (state.turn, 3),
            // No one fails three tries and keeps the turn, so that value is free to mean a win.
            (if state.won { 3 } else { state.failed }, 2),
            (state.marks, 4),
            (state.doubles, 2),
            (state.uncounted.into(), 1),
            (last.map_or(0, |token| token as u8 + 1), 3),
            (state.high, 3),
            (state.low, 3),
            (state.ask, 3),
        ];
        let mut words = [0; 7];
        words[0] = fields.into_iter().fold(0, |word, (field, bits)| word << bits | u32::from(field));
        for (seat, &hand) in state.tokens.iter().enumerate().take(self.players()) {
            let start = TURN_BITS + HAND_BITS * seat;
            let shifted = rank(hand) << (start % 32);
            words[start / 32] |= shifted as u32;
            words[(start + HAND_BITS - 1) / 32] |= (shifted >> 32) as u32;
        }
        Key(words)
    }

    fn surely_exceeds(&self, positions: u64) -> bool {
        self.shortcuts.lower_bound && self.lower_bound_exceeds(positions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Solver;

    #[test]
    fn without_the_shortcut_the_value_is_the_same() {
        let mut game = Parques::new(&[("players", "2"), ("tokens", "1"), ("three-doubles", "choose")]).unwrap();
        let [short, whole] = [true, false].map(|key| {
            game.shortcuts.key = key;
            let solution = Solver::new(&game).solve().unwrap();
            (solution.positions(), solution.value().random.wins_by_order[0])
        });
        assert!(short.0 <= whole.0 && (short.1 - whole.1).abs() < 1e-9, "{short:?} {whole:?}");
    }

    /// Eight arms give a token 141 places, and there are 144 choose 4 ways to put four like tokens in them.
    #[test]
    fn the_largest_board_fits_in_a_key() {
        let last = rank([Parques::new(&[("arms", "8")]).unwrap().track.home; 4]);
        assert_eq!(last + 1, 17_178_876);
        assert!(last < 1 << HAND_BITS);
    }
}
