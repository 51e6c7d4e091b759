//! The order in which to value positions: the graph's strongly connected components, by Tarjan's algorithm.

use super::graph::{End, Graph, Link, Node};

/// The nodes whose values are still to be found, each after all that it leads to, but for those that lead back.
pub(super) struct Components {
    order: Vec<Node>,
    /// Where each component with a cycle begins and ends in the order.
    cycles: Vec<(u32, u32)>,
}

/// A node on the path of the depth-first search.
struct Step {
    node: Node,
    /// How many of its links have been followed.
    followed: u32,
    /// Its place, from 1, among the nodes that have no component yet.
    height: u32,
}

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

impl Components {
    /// What a node takes at most, once placed and on top of that during the search.
    pub(super) const BYTES_PER_NODE: usize = size_of::<Node>() + size_of::<(u32, u32)>();
    pub(super) const SCRATCH_PER_NODE: usize = size_of::<Step>() + 2 * size_of::<u32>();

    /// Orders a graph, and marks as endless the components that play cannot leave.
    pub(super) fn find(graph: &mut Graph) -> Components {
        let mut components = Components { order: Vec::with_capacity(graph.len()), cycles: Vec::new() };
        // For each node, the least height that it is known to reach.
        let mut lowest = vec![UNSEEN; graph.len()];
        let mut path = Vec::<Step>::new();
        let mut unplaced = Vec::<Node>::new();
        for root in 0..graph.len() as Node {
            let mut entering = (lowest[root as usize] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    unplaced.push(node);
                    lowest[node as usize] = unplaced.len() as u32;
                    path.push(Step { node, followed: 0, height: unplaced.len() as u32 });
                }
                let Some(step) = path.last_mut() else { break };
                let node = step.node as usize;
                for link in &graph.links_of(step.node)[step.followed as usize..] {
                    if lowest[link.target()] == UNSEEN {
                        // The search comes back to this link, to learn how low its target reaches.
                        entering = Some(link.target() as Node);
                        break;
                    }
                    lowest[node] = lowest[node].min(lowest[link.target()]);
                    step.followed += 1;
                }
                if let Some(step) = path.pop_if(|_| entering.is_none())
                    && lowest[node] == step.height
                {
                    let bottom = step.height as usize - 1;
                    components.place(graph, &mut unplaced[bottom..], &lowest);
                    unplaced.drain(bottom..).for_each(|member| lowest[member as usize] = PLACED);
                }
            }
        }
        components
    }

    fn place(&mut self, graph: &mut Graph, members: &mut [Node], lowest: &[u32]) {
        let links = || members.iter().flat_map(|&member| graph.links_of(member));
        let leaves = |link: &Link| lowest[link.target()] == PLACED;
        if !links().any(leaves) {
            for &member in &*members {
                graph.ends[member as usize].get_or_insert(End::Endless);
            }
            return;
        }
        if !links().all(leaves) {
            // Values flow backwards, and the positions found last are for the most part the latest in the game.
            members.sort_unstable_by(|a, b| b.cmp(a));
            self.cycles.push((self.order.len() as u32, (self.order.len() + members.len()) as u32));
        }
        self.order.extend_from_slice(members);
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    /// The order in stretches, each with whether it is a component with a cycle.
    pub(super) fn stretches(&self) -> impl Iterator<Item = (&[Node], bool)> {
        let len = self.order.len() as u32;
        let mut done = 0;
        self.cycles.iter().copied().chain([(len, len)]).flat_map(move |(start, end)| {
            let before = std::mem::replace(&mut done, end as usize)..start as usize;
            [(&self.order[before], false), (&self.order[start as usize..end as usize], true)]
        })
    }
}
