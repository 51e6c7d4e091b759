//! A lower bound on the positions that the setup leads to.
//!
//! Call the squares from a player's start up to the next player's their *stretch*. Tokens that keep to their own
//! stretches never meet, and a player can wait in jail for as many turns as need be. So if each player alone can end a
//! turn with some hand, then all can have those hands at once, with any of them to roll.

use std::collections::{HashSet, VecDeque};

use super::fast::{Parques, State};
use crate::game::Game;

impl Parques {
    /// Whether more than so many positions at the start of a turn can be reached, by that count.
    pub(super) fn lower_bound_exceeds(&self, positions: u64) -> bool {
        let mut seats: Vec<usize> = (0..self.players()).collect();
        seats.sort_by_key(|&seat| self.stretch(seat));
        let mut counted = self.players() as u64;
        for (done, &seat) in seats.iter().enumerate() {
            // The shorter stretches come first, so that the longer can make up for them.
            let fair_share = (positions as f64 / counted as f64).powf(1.0 / (seats.len() - done) as f64);
            counted = counted.saturating_mul(self.hands_alone(seat, fair_share as usize + 1).len() as u64);
        }
        counted > positions
    }

    /// The number of squares in a seat's stretch.
    fn stretch(&self, seat: usize) -> u8 {
        let next_start = if seat + 1 < self.players() {
            self.track.offsets[seat + 1]
        } else {
            self.track.offsets[0] + self.track.length
        };
        next_start - self.track.offsets[seat]
    }

    /// Hands that a seat can hold between its turns while the others wait in jail: all, or `enough` of them.
    fn hands_alone(&self, seat: usize, enough: usize) -> HashSet<[u8; 4]> {
        let setup = self.start(seat);
        let in_stretch = |state: &State| {
            state.tokens[seat][..self.rules.tokens.into()].iter().all(|&progress| progress <= self.stretch(seat))
        };
        let mut hands = HashSet::from([setup.hand()]);
        let mut seen = HashSet::from([setup]);
        let mut to_roll = VecDeque::from([setup]);
        while hands.len() < enough
            && let Some(state) = to_roll.pop_front()
        {
            self.actions(&state, |roll| {
                let mut rolled = state;
                self.apply(&mut rolled, roll);
                self.actions(&rolled, |play| {
                    let mut after = rolled;
                    let ends_turn = self.apply(&mut after, play).ends_turn();
                    if !in_stretch(&after) {
                        return;
                    }
                    if ends_turn {
                        after = State { tokens: after.tokens, ..setup };
                        hands.insert(after.hand());
                    }
                    // A second double adds much work and few hands.
                    if after.doubles < 2 && seen.insert(after) {
                        to_roll.push_back(after);
                    }
                });
            });
        }
        hands
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Keyed;
    use crate::solve::Solver;

    #[test]
    fn every_position_that_is_counted_is_one_that_the_solver_reaches() {
        let options = [("players", "2"), ("tokens", "1"), ("seating", "adjacent"), ("preset", "traditional")];
        let game = Parques::new(&options).unwrap();
        let solution = Solver::new(&game).solve().unwrap();
        let mut counted = 0;
        for red in game.hands_alone(0, usize::MAX) {
            for green in game.hands_alone(1, usize::MAX) {
                for first in 0..2 {
                    let mut state = game.start(first);
                    state.tokens[..2].copy_from_slice(&[red, green]);
                    assert!(solution.value_at(&state).is_some(), "{state:?}");
                    counted += 1;
                }
            }
        }
        assert!(counted > 1000 && game.surely_exceeds(counted - 1) && !game.surely_exceeds(counted), "{counted}");
    }

    /// Of a stretch of 17 squares, a token can end a turn on the last 14, since a roll is at least 3; or it is in jail.
    #[test]
    fn eight_lone_tokens_have_fifteen_places_each() {
        let game = Parques::new(&[("players", "8"), ("tokens", "1")]).unwrap();
        let positions = 8 * 15u64.pow(8);
        assert!(game.surely_exceeds(positions - 1) && !game.surely_exceeds(positions));
    }
}
