//! Looking ahead with a model: a best-first search over whole turns, for any number of seats, with or without dice.
//!
//! The tree grows at the end of the line that looks best for whoever decides on it, with a bonus for lines that have
//! had little attention. A decision is worth its best choice, and a roll the mean of its results.

use std::ops::Range;

use super::judge::{Choice, Desk, Judge, Way, next_side, pick, reach};
use super::math::{ln, uniform};
use super::model::Model;
use super::standings::{Shares, Standings, WON};
use crate::game::{Inputs, MAX_SEATS, Next, Stake, Stream, side_of};

/// The most positions that a search keeps, whatever its budget.
const MAX_POSITIONS: u32 = 20_000_000;

/// The longest line, in ways and rolls.
const MAX_DEPTH: usize = 200;

/// A decision at first lists only the choices within this many log-odds of its best. Few ever need the others.
const FIRST_REACH: f32 = 0.6;

/// What is held against a choice that has had no search, when the search is over.
const DOUBT: f32 = 0.3;

/// What a search makes of the temperature. Its own findings already make games differ.
const COOLING: f32 = 0.6;

/// A search, with its room to work in. It keeps nothing that bears on the next decision.
pub(crate) struct Search<A> {
    desk: Desk<A>,
    tree: Tree<A>,
}

impl<A> Default for Search<A> {
    fn default() -> Self {
        Search { desk: Desk::default(), tree: Tree { nodes: Vec::new(), choices: Vec::new(), luck: Vec::new() } }
    }
}

impl<A: Copy> Search<A> {
    /// How the deciding seat goes on, after valuing about `budget` positions beyond its own choices.
    pub(crate) fn choose<G: Inputs<Action = A>>(
        &mut self,
        model: &Model,
        game: &G,
        state: &G::State,
        seat: usize,
        budget: u32,
        stream: &mut Stream,
    ) -> Way<A> {
        let tree = &mut self.tree;
        let temperature = game.temperature(state) * if budget == 0 { 1.0 } else { COOLING };
        let seat = side_of(game, state, seat);
        let judge = &mut model.judge(game, seat, Stake::at(game, state), &mut self.desk);
        tree.clear();
        let margin = if budget == 0 { reach(temperature) } else { game.tuning().margin };
        let best = judge.choices(state, seat, margin, &mut tree.choices).odds(seat, game.seats());
        tree.choices.retain(|choice| choice.odds + margin >= best);
        if budget == 0 || tree.choices.len() == 1 || best >= WON {
            return pick(&tree.choices, best, temperature, stream).way;
        }
        // The best choice after this noise is a softmax's pick, and the search need only find that one.
        tree.luck.extend(tree.choices.iter().map(|_| -temperature * ln(-ln(uniform(stream.draw())))));
        tree.nodes.push(Node { waiting: 0..tree.choices.len(), visits: 1, ..Node::leaf(None, Standings::LEVEL) });
        tree.promote(judge, ROOT, state, seat);
        tree.grow(judge, state, budget);
        tree.decision()
    }

    /// The chance that `seat` wins after one of its actions, by a search of about `budget` positions.
    pub(crate) fn chance_after<G: Inputs<Action = A>>(
        &mut self,
        model: &Model,
        game: &G,
        state: &G::State,
        seat: usize,
        action: A,
        budget: u32,
    ) -> f32 {
        let tree = &mut self.tree;
        let seat = side_of(game, state, seat);
        let judge = &mut model.judge(game, seat, Stake::at(game, state), &mut self.desk);
        let mut after = state.clone();
        let goes_on = !game.apply(&mut after, action).ends_turn() && game.next(&after) == game.next(state);
        tree.clear();
        tree.nodes.push(Node::leaf(None, judge.value(&after)));
        tree.grow(judge, &after, budget.max(goes_on.into()));
        tree.nodes[ROOT].standings.chances(game.seats())[seat]
    }
}

const ROOT: usize = 0;

struct Node<A> {
    /// What leads here from the parent.
    way: Option<Way<A>>,
    standings: Standings,
    /// Below a decision, the log-odds of the seat that took it. Below a roll, the weight of this result.
    merit: f32,
    /// What is added to the merit of a choice at the root.
    luck: f32,
    /// How often the tree has grown here or below.
    visits: u32,
    /// Whether no more search can change the standings.
    settled: bool,
    /// The choices that have no node yet. The best of a decision's unexplored choices always has one.
    waiting: Range<usize>,
    /// The log-odds below which this decision's choices have not been listed.
    floor: Option<f32>,
    /// The newest child, and the next older sibling.
    child: Option<u32>,
    sibling: Option<u32>,
}

impl<A> Node<A> {
    fn leaf(way: Option<Way<A>>, standings: Standings) -> Self {
        Node {
            way,
            standings,
            merit: 0.0,
            luck: 0.0,
            visits: 0,
            settled: false,
            waiting: 0..0,
            floor: None,
            child: None,
            sibling: None,
        }
    }
}

struct Tree<A> {
    nodes: Vec<Node<A>>,
    /// The choices of every decision, the root's first.
    choices: Vec<Choice<A>>,
    /// The luck of each of the root's choices.
    luck: Vec<f32>,
}

impl<A: Copy> Tree<A> {
    fn clear(&mut self) {
        self.nodes.clear();
        self.choices.clear();
        self.luck.clear();
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = (usize, &Node<A>)> {
        let indices = std::iter::successors(self.nodes[parent].child, |&child| self.nodes[child as usize].sibling);
        indices.map(|index| (index as usize, &self.nodes[index as usize]))
    }

    /// The child that scores highest, among those that score at all.
    #[inline(always)]
    fn best_child(&self, parent: usize, score: impl Fn(&Node<A>) -> Option<f32>) -> Option<usize> {
        let scored = self.children(parent).filter_map(|(index, child)| Some((index, score(child)?)));
        scored.reduce(|best, other| if other.1 >= best.1 { other } else { best }).map(|(index, _)| index)
    }

    fn adopt(&mut self, parent: usize, child: Node<A>) -> usize {
        let index = self.nodes.len();
        let sibling = self.nodes[parent].child.replace(index as u32);
        self.nodes.push(Node { sibling, ..child });
        index
    }

    /// Searches until so many positions have been valued, or nothing is left to learn.
    fn grow<G: Inputs<Action = A>>(&mut self, judge: &mut Judge<G>, state: &G::State, positions: u32) {
        let positions = judge.desk.valued + u64::from(positions.min(MAX_POSITIONS));
        while judge.desk.valued < positions && !self.nodes[ROOT].settled {
            self.visit(judge, ROOT, state, 0);
        }
    }

    /// Grows the tree by one step somewhere below a node, and brings the node up to date.
    fn visit<G: Inputs<Action = A>>(&mut self, judge: &mut Judge<G>, node: usize, state: &G::State, depth: usize) {
        let game = judge.game;
        let visits = self.nodes[node].visits;
        self.nodes[node].visits += 1;
        // A step down the tree costs about as much as a position, and counting it ensures an end.
        judge.desk.valued += 1;
        match next_side(game, state, judge.stake) {
            Next::Seat(seat) if visits == 0 && depth < MAX_DEPTH => {
                let start = self.choices.len();
                let floor =
                    judge.choices(state, seat, FIRST_REACH, &mut self.choices).odds(seat, game.seats()) - FIRST_REACH;
                self.keep_from(start, |odds| odds >= floor);
                self.nodes[node].waiting = start..self.choices.len();
                self.nodes[node].floor = Some(floor);
                self.promote(judge, node, state, seat);
                self.take_best(node, seat, game.seats());
            }
            Next::Seat(seat) if visits > 0 => {
                let curiosity = game.tuning().curiosity * (visits as f32).sqrt().sqrt();
                let urge = |child: &Node<A>| child.merit + child.luck + curiosity / (child.visits as f32 + 1.0).sqrt();
                if let Some(child) = self.best_child(node, |child| (!child.settled).then(|| urge(child))) {
                    if self.nodes[child].visits == 0 {
                        self.promote(judge, node, state, seat);
                    }
                    self.descend(judge, child, state, depth);
                    self.nodes[child].merit = self.nodes[child].standings.odds(seat, game.seats());
                }
                self.take_best(node, seat, game.seats());
            }
            Next::Chance if visits == 0 && depth < MAX_DEPTH => {
                game.actions(state, |first| {
                    let way = Way { first, second: None };
                    let after = way.after(game, state);
                    let merit = game.weight(state, first) as f32;
                    let child = self.adopt(node, Node { merit, ..Node::leaf(Some(way), Standings::LEVEL) });
                    match game.next(&after) {
                        Next::Chance => self.nodes[child].standings = judge.value(&after),
                        _ => self.visit(judge, child, &after, depth + 1),
                    }
                });
                self.take_mean(node, game.seats());
            }
            Next::Chance if visits > 0 => {
                let urge = |child: &Node<A>| child.merit / (child.visits as f32 + 1.0);
                if let Some(child) = self.best_child(node, |child| (!child.settled).then(|| urge(child))) {
                    self.descend(judge, child, state, depth);
                }
                self.take_mean(node, game.seats());
            }
            _ => {
                self.nodes[node].standings = judge.value(state);
                self.nodes[node].settled = true;
            }
        }
    }

    fn descend<G: Inputs<Action = A>>(&mut self, judge: &mut Judge<G>, child: usize, state: &G::State, depth: usize) {
        if let Some(way) = self.nodes[child].way {
            self.visit(judge, child, &way.after(judge.game, state), depth + 1);
        }
    }

    /// Drops the choices from `start` on whose log-odds fail a test.
    fn keep_from(&mut self, start: usize, test: impl Fn(f32) -> bool) {
        self.choices.extract_if(start.., |choice| !test(choice.odds)).for_each(drop);
    }

    /// Gives the best waiting choice of a decision a node.
    fn promote<G: Inputs<Action = A>>(&mut self, judge: &mut Judge<G>, node: usize, state: &G::State, seat: usize) {
        if self.nodes[node].waiting.is_empty()
            && let Some(floor) = self.nodes[node].floor.take()
        {
            let start = self.choices.len();
            judge.choices(state, seat, f32::INFINITY, &mut self.choices);
            self.keep_from(start, |odds| odds < floor);
            self.nodes[node].waiting = start..self.choices.len();
        }
        let waiting = self.nodes[node].waiting.clone();
        let Some(front) = self.nodes[node].waiting.next() else { return };
        let luck = |index: usize| self.luck.get(index).copied().unwrap_or(0.0);
        let mut best = (front, f32::MIN);
        for (index, choice) in waiting.clone().zip(&self.choices[waiting]) {
            let merit = choice.odds + luck(index);
            if merit > best.1 {
                best = (index, merit);
            }
        }
        let choice = self.choices[best.0];
        let luck = luck(best.0);
        self.choices.swap(front, best.0);
        if best.0 < self.luck.len() {
            self.luck.swap(front, best.0);
        }
        let leaf = Node::leaf(Some(choice.way), judge.value_of(state, seat, choice));
        self.adopt(node, Node { merit: choice.odds, luck, settled: choice.odds >= WON, ..leaf });
    }

    fn take_best(&mut self, node: usize, seat: usize, seats: usize) {
        let Some(best) = self.best_child(node, |child| Some(child.merit)) else { return };
        let Node { standings, settled, .. } = self.nodes[best];
        let wins = settled && standings.odds(seat, seats) > WON / 2.0;
        self.nodes[node].settled = wins || self.children(node).all(|(_, child)| child.settled);
        self.nodes[node].standings = standings.earlier();
    }

    fn take_mean(&mut self, node: usize, seats: usize) {
        let mut sums: Shares = [0.0; MAX_SEATS];
        let mut total = 0.0;
        for (_, child) in self.children(node) {
            sums.iter_mut().zip(child.standings.chances(seats)).for_each(|(sum, chance)| *sum += child.merit * chance);
            total += child.merit;
        }
        let settled = self.children(node).all(|(_, child)| child.settled);
        self.nodes[node].settled = settled;
        self.nodes[node].standings = Standings::from_chances(sums.map(|sum| sum / total));
    }

    /// The root's best choice. One that has had little search is trusted less.
    fn decision(&self) -> Way<A> {
        let doubt = |child: &Node<A>| if child.settled { 0.0 } else { DOUBT / (child.visits as f32 + 1.0).sqrt() };
        let best = self.best_child(ROOT, |child| Some(child.merit + child.luck - doubt(child)));
        best.and_then(|best| self.nodes[best].way).unwrap_or(self.choices[0].way)
    }
}
