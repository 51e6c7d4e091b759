//! A game as numbered positions and the links between them, with nothing left of its rules.
//!
//! A seat here is a side: the seat in which a player began, or the lowest of a team.

use super::memory::make_room;
use crate::game::{Ending, Game, MAX_SEATS, Outcome, side_of};

/// A position's number.
pub(super) type Node = u32;

/// The most nodes that a [`Link`] can tell apart.
pub(super) const MAX_NODES: usize = 1 << 30;

/// A way from one node to another.
///
/// A node's links come in *branches*. Chance picks a branch by its weight, and then a seat picks one of its links.
/// Where no dice are rolled there is just one branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    /// The target, below two flags.
    packed: u32,
    /// The weight of the branch that this link opens, or 0 if it continues one.
    pub(super) weight: u32,
}

impl Link {
    const ENDS_TURN: u32 = 1 << 31;
    const BY_SEAT_0: u32 = 1 << 30;

    /// A link that has no target yet.
    #[inline]
    pub(super) fn new(weight: u32, by_seat_0: bool, ends_turn: bool) -> Link {
        Link { packed: (Link::ENDS_TURN * u32::from(ends_turn)) | (Link::BY_SEAT_0 * u32::from(by_seat_0)), weight }
    }

    /// A link that stands for a node: it has the node's value.
    pub(super) fn alias(node: Node) -> Link {
        Link::new(1, false, false).to(node)
    }

    /// The same link, aimed at a node.
    #[inline]
    pub(super) fn to(self, target: Node) -> Link {
        Link { packed: self.packed & (Link::ENDS_TURN | Link::BY_SEAT_0) | target, ..self }
    }

    #[inline]
    pub(super) fn target(self) -> usize {
        self.packed as usize % MAX_NODES
    }

    #[inline]
    pub(super) fn ends_turn(self) -> bool {
        self.packed & Link::ENDS_TURN != 0
    }

    /// Whether seat 0 picks among this branch's links. Only games for two ask who does.
    #[inline]
    pub(super) fn by_seat_0(self) -> bool {
        self.packed & Link::BY_SEAT_0 != 0
    }
}

/// A node's links, branch by branch.
#[inline]
pub(super) fn branches(links: &[Link]) -> impl Iterator<Item = &[Link]> {
    links.chunk_by(|_, next| next.weight == 0)
}

/// One way in which a game to be valued may begin.
pub(super) struct Opening {
    pub(super) chance: f64,
    /// The seat that is first in the order of play.
    pub(super) first: usize,
    /// Links that stand for the position, which need not be a node itself.
    pub(super) links: Vec<Link>,
    /// The side of each of the position's seats.
    pub(super) sides: [usize; MAX_SEATS],
}

impl Opening {
    pub(super) fn new<G: Game>(game: &G, state: &G::State, first: usize, chance: f64, links: Vec<Link>) -> Opening {
        let sides = std::array::from_fn(|seat| if seat < game.seats() { side_of(game, state, seat) } else { seat });
        Opening { chance, first, links, sides }
    }
}

/// What a node has come to, if no action can change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Won(u8),
    Drawn,
    Blocked,
    /// Play goes on, but can never finish.
    Endless,
}

impl End {
    pub(super) fn of<G: Game>(game: &G, state: &G::State, outcome: Outcome) -> End {
        match outcome.winner() {
            Some(seat) => End::Won(side_of(game, state, seat) as u8),
            None if outcome.ending() == Ending::Blocked => End::Blocked,
            None => End::Drawn,
        }
    }
}

pub(super) struct Graph {
    /// Every node's links, end to end.
    pub(super) links: Vec<Link>,
    /// Where each node's links begin, and then where the last one's end.
    pub(super) offsets: Vec<usize>,
    pub(super) ends: Vec<Option<End>>,
    /// Whether chance acts anywhere.
    pub(super) has_chance: bool,
}

impl Graph {
    /// What a node takes, besides its links.
    pub(super) const BYTES_PER_NODE: usize = size_of::<usize>() + size_of::<Option<End>>();

    pub(super) fn new() -> Graph {
        Graph { links: Vec::new(), offsets: vec![0], ends: Vec::new(), has_chance: false }
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Adds the nodes of another part of the same graph.
    pub(super) fn append(&mut self, part: &Graph) {
        make_room(&mut self.links, part.links.len());
        make_room(&mut self.offsets, part.len());
        self.offsets.extend(part.offsets[1..].iter().map(|offset| self.links.len() + offset));
        self.links.extend_from_slice(&part.links);
        self.ends.extend_from_slice(&part.ends);
        self.has_chance |= part.has_chance;
    }

    #[inline]
    pub(super) fn links_of(&self, node: Node) -> &[Link] {
        &self.links[self.offsets[node as usize]..self.offsets[node as usize + 1]]
    }
}
