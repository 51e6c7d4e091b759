//! The edges that leave one position.
//!
//! The decision that answers a roll gets no node, but is a branch of the node before the roll. In a game of two
//! dice that leaves one position in twenty-two to be stored.

use super::graph::Edge;
use super::index::Hashed;
use crate::game::{Keyed, Next};

/// How many edges back a forced branch looks for its like.
const MERGE_WINDOW: usize = 32;

/// An edge, and the state that it leads to.
pub(super) struct Successor<G: Keyed> {
    pub(super) edge: Edge,
    pub(super) key: Hashed<G::Key>,
    pub(super) state: G::State,
    /// Whether it is the only edge of its branch.
    forced: bool,
}

/// Appends the successors of a state to an empty list.
pub(super) fn expand<G: Keyed>(game: &G, state: &G::State, successors: &mut Vec<Successor<G>>) {
    match game.next(state) {
        Next::Over(_) => {}
        Next::Seat(seat) => branch(game, state, seat, 1, successors),
        Next::Chance => game.actions(state, |action| {
            let weight = game.weight(state, action);
            let mut after = state.clone();
            let before = successors.len();
            let ends_turn = game.apply(&mut after, action).ends_turn();
            match game.next(&after) {
                _ if weight == 0 => {}
                Next::Seat(seat) if !ends_turn => branch(game, &after, seat, weight, successors),
                _ => successors.push(Successor::new(game, after, Edge::new(weight, false, ends_turn))),
            }
            if successors.len() == before + 1 {
                merge_forced(successors);
            }
        }),
    }
}

#[inline]
fn branch<G: Keyed>(game: &G, state: &G::State, seat: usize, mut weight: u32, successors: &mut Vec<Successor<G>>) {
    let seat = game.began_in(state, seat);
    game.actions(state, |action| {
        let mut after = state.clone();
        let ends_turn = game.apply(&mut after, action).ends_turn();
        successors.push(Successor::new(game, after, Edge::new(std::mem::take(&mut weight), seat == 0, ends_turn)));
    });
}

/// Joins the last branch, which has one edge, to an earlier one that comes to the same: 6-1 and 5-2 often do.
#[inline]
fn merge_forced<G: Keyed>(successors: &mut Vec<Successor<G>>) {
    let Some((last, earlier)) = successors.split_last_mut() else { return };
    let alike = |other: &&mut Successor<G>| {
        other.forced && other.key == last.key && other.edge.ends_turn() == last.edge.ends_turn()
    };
    if let Some(other) = earlier.iter_mut().rev().take(MERGE_WINDOW).find(alike)
        && let Some(weight) = other.edge.weight.checked_add(last.edge.weight)
    {
        other.edge.weight = weight;
        successors.pop();
    } else {
        last.forced = true;
    }
}

impl<G: Keyed> Successor<G> {
    #[inline]
    fn new(game: &G, state: G::State, edge: Edge) -> Self {
        Successor { edge, key: Hashed::new(game.key(&state)), state, forced: false }
    }
}
