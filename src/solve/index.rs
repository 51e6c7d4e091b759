//! From keys to the numbers of their positions.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::graph::Node;
use super::memory::make_room;
use crate::random::mix;

/// Keys, numbered in the order in which they came. The table holds only numbers, so that its slack costs little.
pub(super) struct Index<K> {
    keys: Vec<K>,
    nodes: HashTable<Node>,
}

/// A key with its hash, which can be worked out on another thread.
#[derive(PartialEq, Eq)]
pub(super) struct Hashed<K> {
    hash: u64,
    key: K,
}

impl<K: Hash> Hashed<K> {
    #[inline]
    pub(super) fn new(key: K) -> Self {
        Hashed { hash: hash(&key), key }
    }
}

#[inline]
fn hash(key: &impl Hash) -> u64 {
    mix(FxBuildHasher.hash_one(key))
}

impl<K: Eq + Hash> Index<K> {
    /// What a key takes at most. The table has 5 bytes a slot, and is 7/16 full just after it has doubled.
    pub(super) const BYTES_PER_NODE: usize = size_of::<K>() + 12;

    pub(super) fn new() -> Self {
        Index { keys: Vec::new(), nodes: HashTable::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub(super) fn find(&self, sought: &Hashed<K>) -> Option<Node> {
        self.nodes.find(sought.hash, |&node| self.keys[node as usize] == sought.key).copied()
    }

    /// A key's number, and whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, Hashed { hash: sought, key }: Hashed<K>) -> (Node, bool) {
        if self.nodes.len() == self.nodes.capacity() {
            self.grow();
        }
        let keys = &mut self.keys;
        match self.nodes.entry(sought, |&node| keys[node as usize] == key, |&node| hash(&keys[node as usize])) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(slot) => {
                make_room(keys, 1);
                keys.push(key);
                (*slot.insert((keys.len() - 1) as Node).get(), true)
            }
        }
    }

    /// Doubles the table. Left to itself it would hold both sizes at once, and read the keys in random order.
    #[cold]
    fn grow(&mut self) {
        self.nodes = HashTable::with_capacity(2 * self.keys.len().max(7));
        for (node, key) in self.keys.iter().enumerate() {
            self.nodes.insert_unique(hash(key), node as Node, |&node| hash(&self.keys[node as usize]));
        }
    }
}
