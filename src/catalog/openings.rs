//! The first turns of a game without dice.

use crate::game::{Batch, Game, Next, Notation, play_out};

/// The most first turns that are tried. A game with more has none tried.
const MAX_TURNS: usize = 2000;

/// Whether chance acts in any of a few games at random.
fn has_dice<G: Game>(game: &G) -> bool {
    let batch = Batch::new(0, 0..10, 200);
    let mut chance = false;
    for index in batch.games.clone() {
        let watch = |state: &G::State, _| chance |= game.next(state) == Next::Chance;
        play_out(game, batch.deal(game, index), |state, _, stream| game.random_action(state, stream.draw()), watch);
    }
    chance
}

/// One way to each position in which seat 0, or the seat that must begin, can leave its first turn, in words and as actions.
pub(super) fn first_turns<G: Notation<State: Eq>>(game: &G) -> Vec<(String, Vec<G::Action>)> {
    let first = game.fixed_first().unwrap_or(0);
    let mut begun = if has_dice(game) { Vec::new() } else { vec![(game.start(first), Vec::new())] };
    let mut ends = Vec::new();
    let mut turns = Vec::new();
    let mut next = 0;
    while let Some((state, path)) = begun.get(next).cloned() {
        next += 1;
        for action in game.legal(&state) {
            let mut after = state.clone();
            let path = [&path[..], &[action]].concat();
            if !game.apply(&mut after, action).ends_turn() && game.next(&after) == Next::Seat(first) {
                begun.push((after, path));
            } else if !ends.contains(&after) {
                ends.push(after);
                let words: Vec<String> = path.iter().map(|&action| game.write_action(action)).collect();
                turns.push((words.join(" "), path));
            }
        }
        if turns.len().max(begun.len()) > MAX_TURNS {
            return Vec::new();
        }
    }
    turns
}
