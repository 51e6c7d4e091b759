//! The agent that looks to the end of its own turn or play, and no further.

use std::sync::Arc;

use super::decision::{Agent, HAS_ACTION};
use super::value::values;
use crate::game::{Dice, Evaluation, Game, Next, Stake, Stream, follow};

/// How many of its own decisions in a row the agent weighs together.
const MAX_DEPTH: u32 = 3;

pub(super) struct Greedy<E>(pub(super) Arc<E>);

impl<G: Game, E: Evaluation<G>> Agent<G> for Greedy<E> {
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        let mut best = f32::MIN;
        let mut chosen = None;
        let mut ties = 0;
        game.actions(state, |action| {
            let value = action_value(game, &*self.0, state, action, seat, MAX_DEPTH);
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

fn action_value<G: Game>(
    game: &G,
    evaluation: &impl Evaluation<G>,
    state: &G::State,
    action: G::Action,
    seat: usize,
    depth: u32,
) -> f32 {
    let mut after = state.clone();
    let ends_turn = game.apply(&mut after, action).ends_turn();
    let stake = Stake::at(game, state);
    let seat = follow(game, state, seat, &after);
    match stake.next(game, &after) {
        Next::Seat(next) if next == seat && !ends_turn && depth > 1 => {
            let mut best = f32::MIN;
            game.actions(&after, |action| {
                best = best.max(action_value(game, evaluation, &after, action, seat, depth - 1))
            });
            best
        }
        // A win in hand beats a chance that has rounded up to 1.
        Next::Over(outcome) if outcome.is_won_by(seat) => 2.0,
        _ => values(game, evaluation, &after, stake)[seat],
    }
}
