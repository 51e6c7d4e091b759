//! The agent that looks to the end of its own turn or play, and no further.

use super::{Agent, HAS_ACTION, chances};
use crate::game::{Dice, Evaluate, Next, Stream};

/// How many of its own decisions in a row the agent weighs together.
const LONGEST_RUN: u32 = 3;

pub(super) struct Greedy;

impl<G: Evaluate> Agent<G> for Greedy {
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        let (mut best, mut chosen, mut ties) = (f32::MIN, None, 0);
        game.actions(state, |action| {
            let value = value_of(game, state, action, seat, LONGEST_RUN);
            if value >= best {
                ties = if value > best { 1 } else { ties + 1 };
                best = value;
                if ties == 1 || stream.below(ties) == 0 {
                    chosen = Some(action);
                }
            }
        });
        chosen.expect(HAS_ACTION)
    }
}

fn value_of<G: Evaluate>(game: &G, state: &G::State, action: G::Action, seat: usize, run: u32) -> f32 {
    let mut after = state.clone();
    let ends_turn = game.apply(&mut after, action).ends_turn();
    match game.next(&after) {
        Next::Seat(next) if next == seat && !ends_turn && run > 1 => {
            let mut best = f32::MIN;
            game.actions(&after, |action| best = best.max(value_of(game, &after, action, seat, run - 1)));
            best
        }
        // A win in hand beats a chance that has rounded up to 1.
        Next::Over(outcome) if outcome.winner() == Some(seat) => 2.0,
        _ => chances(game, &after)[seat],
    }
}
