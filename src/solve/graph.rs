//! A game as numbered positions and the edges between them, with nothing left of its rules.
//!
//! A seat here is a side: the seat in which a player began, or the lowest of a team.

use super::memory::make_room;
use crate::game::{Ending, Game, MAX_SEATS, Outcome, side_of};

/// A position's number.
pub(super) type Node = u32;

/// The most nodes that an [`Edge`] can tell apart.
pub(super) const MAX_NODES: usize = 1 << 30;

/// A way from one node to another.
///
/// A node's edges come in *branches*. Chance picks a branch by its weight, and then a seat picks one of its edges.
/// Where no dice are rolled there is just one branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    /// The target, below two flags.
    packed: u32,
    /// The weight of the branch that this edge opens, or 0 if it continues one.
    pub(super) weight: u32,
}

impl Edge {
    const ENDS_TURN: u32 = 1 << 31;
    const BY_SEAT_0: u32 = 1 << 30;

    /// An edge that has no target yet.
    #[inline]
    pub(super) fn new(weight: u32, by_seat_0: bool, ends_turn: bool) -> Edge {
        Edge { packed: (Edge::ENDS_TURN * u32::from(ends_turn)) | (Edge::BY_SEAT_0 * u32::from(by_seat_0)), weight }
    }

    /// An edge that stands for a node: it has the node's value.
    pub(super) fn alias(node: Node) -> Edge {
        Edge::new(1, false, false).to(node)
    }

    /// The same edge, aimed at a node.
    #[inline]
    pub(super) fn to(self, target: Node) -> Edge {
        Edge { packed: self.packed & (Edge::ENDS_TURN | Edge::BY_SEAT_0) | target, ..self }
    }

    #[inline]
    pub(super) fn target(self) -> usize {
        self.packed as usize % MAX_NODES
    }

    #[inline]
    pub(super) fn ends_turn(self) -> bool {
        self.packed & Edge::ENDS_TURN != 0
    }

    /// Whether seat 0 picks among this branch's edges. Only games for two ask who does.
    #[inline]
    pub(super) fn by_seat_0(self) -> bool {
        self.packed & Edge::BY_SEAT_0 != 0
    }
}

/// A node's edges, branch by branch.
#[inline]
pub(super) fn branches(edges: &[Edge]) -> impl Iterator<Item = &[Edge]> {
    edges.chunk_by(|_, next| next.weight == 0)
}

/// One way in which a game to be valued may begin.
pub(super) struct Root {
    pub(super) chance: f64,
    /// The seat that is first in the order of play.
    pub(super) first: usize,
    /// Edges that stand for the position, which need not be a node itself.
    pub(super) edges: Vec<Edge>,
    /// The side of each of the position's seats.
    pub(super) sides: [usize; MAX_SEATS],
}

impl Root {
    pub(super) fn new<G: Game>(game: &G, state: &G::State, first: usize, chance: f64, edges: Vec<Edge>) -> Root {
        let sides = std::array::from_fn(|seat| if seat < game.seats() { side_of(game, state, seat) } else { seat });
        Root { chance, first, edges, sides }
    }
}

/// What a node has come to, if no action can change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Terminal {
    Won(u8),
    Drawn,
    Blocked,
    /// Play goes on, but can never finish.
    Endless,
}

impl Terminal {
    pub(super) fn of<G: Game>(game: &G, state: &G::State, outcome: Outcome) -> Terminal {
        match outcome.winner() {
            Some(seat) => Terminal::Won(side_of(game, state, seat) as u8),
            None if outcome.ending() == Ending::Blocked => Terminal::Blocked,
            None => Terminal::Drawn,
        }
    }
}

pub(super) struct Graph {
    /// Every node's edges, end to end.
    pub(super) edges: Vec<Edge>,
    /// Where each node's edges begin, and then where the last one's end.
    pub(super) offsets: Vec<usize>,
    pub(super) ends: Vec<Option<Terminal>>,
    /// Whether chance acts anywhere.
    pub(super) has_chance: bool,
}

impl Graph {
    /// What a node takes, besides its edges.
    pub(super) const BYTES_PER_NODE: usize = size_of::<usize>() + size_of::<Option<Terminal>>();

    pub(super) fn new() -> Graph {
        Graph { edges: Vec::new(), offsets: vec![0], ends: Vec::new(), has_chance: false }
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Adds the nodes of another part of the same graph.
    pub(super) fn append(&mut self, part: &Graph) {
        make_room(&mut self.edges, part.edges.len());
        make_room(&mut self.offsets, part.len());
        self.offsets.extend(part.offsets[1..].iter().map(|offset| self.edges.len() + offset));
        self.edges.extend_from_slice(&part.edges);
        self.ends.extend_from_slice(&part.ends);
        self.has_chance |= part.has_chance;
    }

    #[inline]
    pub(super) fn edges_of(&self, node: Node) -> &[Edge] {
        &self.edges[self.offsets[node as usize]..self.offsets[node as usize + 1]]
    }
}
