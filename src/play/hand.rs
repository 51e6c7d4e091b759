//! Making one action by pointing: a thing is picked up and put down, once for each carry of some gesture.

use super::table::Table;
use crate::game::Carry;
use crate::game::scene::{Kind, Point, Scene};

#[derive(Default)]
pub(crate) struct Hand {
    /// Each legal action, once for each of its gestures.
    gestures: Vec<(String, Vec<Carry>)>,
    /// The legal actions that have none.
    pub(crate) others: Vec<String>,
    made: Vec<Carry>,
    pub(crate) held: Option<Point>,
}

/// What comes of pointing at a spot.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    Unfinished,
    Action(String),
    /// No legal action is made so. These are the carries that were tried.
    Astray(Vec<(Point, Point)>),
}

impl Hand {
    /// For the decision at a table.
    pub(crate) fn new(table: &dyn Table) -> Hand {
        let mut hand = Hand::default();
        for action in table.legal() {
            let gestures = table.gestures(&action);
            if gestures.is_empty() {
                hand.others.push(action.clone());
            }
            hand.gestures.extend(gestures.into_iter().map(|gesture| (action.clone(), gesture)));
        }
        hand
    }

    /// The carries that could come next.
    fn open(&self) -> impl Iterator<Item = Carry> {
        self.gestures.iter().filter_map(|(_, gesture)| gesture.strip_prefix(&self.made[..])?.first().copied())
    }

    /// Where to point next, each with whose piece would be carried: from there, or to there if one is held.
    pub(crate) fn offers(&self) -> Vec<(Point, Option<usize>)> {
        let offer = |carry: Carry| match self.held {
            None => Some((carry.from, carry.owner)),
            Some(held) => (carry.from == held).then_some((carry.to, carry.owner)),
        };
        let mut offers = Vec::new();
        for offer in self.open().filter_map(offer) {
            if !offers.contains(&offer) {
                offers.push(offer);
            }
        }
        offers
    }

    /// The action that the carries so far make, if they make one.
    pub(crate) fn finished(&self) -> Option<&str> {
        self.gestures.iter().find(|(_, gesture)| *gesture == self.made).map(|(action, _)| action.as_str())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.held.is_none() && self.made.is_empty()
    }

    /// Takes back the last thing that it did.
    pub(crate) fn put_back(&mut self) {
        if self.held.take().is_none() {
            self.made.pop();
        }
    }

    pub(crate) fn touch(&mut self, at: Point) -> Touch {
        let Some(from) = self.held.take() else {
            self.held = Some(at);
            return Touch::Unfinished;
        };
        let found = self.open().find(|carry| (carry.from, carry.to) == (from, at));
        if let Some(carry) = found {
            self.made.push(carry);
            let finished = self.finished().filter(|_| self.open().next().is_none());
            return finished.map_or(Touch::Unfinished, |action| Touch::Action(action.to_owned()));
        }
        // To point at another thing of the same sort is to change one's mind.
        let owner = |spot| self.open().find(|carry| carry.from == spot).map(|carry| carry.owner);
        if at == from || owner(at).is_some() && owner(at) == owner(from) {
            self.held = Some(at).filter(|_| at != from);
            return Touch::Unfinished;
        }
        Touch::Astray(self.made.iter().map(|carry| (carry.from, carry.to)).chain([(from, at)]).collect())
    }

    /// Shows the carries so far. Nothing else happens until the action is whole.
    pub(crate) fn show(&self, scene: &mut Scene) {
        if !self.made.is_empty() {
            scene.trails.clear();
        }
        for &Carry { from, to, owner } in &self.made {
            let own = scene.figures.iter_mut().filter(|(kind, _)| *kind == owner.map_or(Kind::Tile, Kind::PieceOf));
            if let Some((_, figure)) = own.min_by_key(|(_, figure)| figure.at.squared_distance(from)) {
                figure.at = to;
            }
            scene.trails.extend((from != to).then(|| vec![from, to]));
        }
    }
}
