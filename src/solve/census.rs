//! Telling in a moment that a game is far too large, instead of filling the memory to find out.
//!
//! Two independent random games, stopped after as many actions, are in the same position with a probability of at
//! least one in the number of positions. So if many games hardly ever meet, there are very many positions.

use rayon::prelude::*;

use super::index::{Hashed, Index};
use crate::game::{Keyed, Next, Stream};

/// Enough games are played for this many pairs to meet on average, were the positions few enough.
const EXPECTED: usize = 100;

/// With so many expected, fewer than this meet less than once in 10¹⁸ times.
const TOO_FEW: usize = 25;

/// The actions that each game plays before each count.
const STRETCHES: [u32; 5] = [16, 16, 32, 64, 128];

/// Whether there are surely more than `room` nodes to be reached from the roots. `false` proves nothing.
pub(super) fn outnumbers<G: Keyed>(game: &G, roots: &[G::State], room: usize) -> bool {
    let games = (2 * EXPECTED as u64 * room as u64).isqrt() + 2;
    let mut walks: Vec<_> =
        (0..games).zip(roots.iter().cycle()).map(|(index, root)| (root.clone(), Stream::new(index))).collect();
    STRETCHES.into_iter().any(|actions| {
        walks.par_iter_mut().for_each(|(state, stream)| walk(game, state, stream, actions));
        let (mut index, mut visitors, mut meetings) = (Index::new(), vec![0; walks.len()], 0);
        for (state, _) in &walks {
            let node = index.insert(Hashed::new(game.key(state))).0 as usize;
            meetings += visitors[node];
            visitors[node] += 1;
        }
        meetings < TOO_FEW
    })
}

/// Plays some actions at random, and then the answer to a roll if one is due, since only nodes are to be counted.
fn walk<G: Keyed>(game: &G, state: &mut G::State, stream: &mut Stream, actions: u32) {
    let mut rolled = false;
    for played in 0..=actions {
        let next = game.next(state);
        if played == actions && !(rolled && matches!(next, Next::Seat(_))) {
            return;
        }
        let Some(action) = game.random_action(state, stream.draw()) else { return };
        game.apply(state, action);
        rolled = next == Next::Chance;
    }
}
