//! Counting action sequences, the usual check on a move generator.

use crate::game::Game;

/// The deepest count. Either game passes 2⁶⁴ sequences long before.
pub(crate) const MAX_DEPTH: u32 = 64;

/// The number of action sequences of exactly this length. The last action of each is counted, not played.
pub(crate) fn perft<G: Game>(game: &G, state: &G::State, depth: u32) -> u64 {
    let mut total = 0;
    let after = |action| {
        let mut after = state.clone();
        game.apply(&mut after, action);
        after
    };
    match depth {
        0 => total = 1,
        1 => total = game.count_actions(state).into(),
        2 => game.actions(state, |action| total += u64::from(game.count_actions(&after(action)))),
        _ => game.actions(state, |action| total += perft(game, &after(action), depth - 1)),
    }
    total
}
