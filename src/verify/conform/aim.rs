//! Choosing, from many positions, a few that between them visit every square and every rare circumstance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::question::Question;
use crate::game::{Landmark, Next, Position, Probe, Refereed};

/// How many minor landmarks a major one is worth.
const MAJOR: usize = 32;

/// The candidates that add a landmark, the one that adds most coming first: a greedy set cover.
pub(super) fn choose<G: Refereed>(
    game: &G,
    candidates: Vec<Question<G>>,
) -> impl Iterator<Item = Question<G>> + use<G> {
    let reference = game.reference();
    let mut numbers = FxHashMap::default();
    let numbered =
        candidates.iter().map(|question| number(landmarks(game, &reference, &question.position), &mut numbers));
    let numbered: Vec<_> = numbered.collect();
    let mut visited = FxHashSet::default();
    let gain = |numbered: &[Numbered], visited: &FxHashSet<Numbered>| -> usize {
        numbered
            .iter()
            .filter(|landmark_number| !visited.contains(landmark_number))
            .map(|landmark_number| if landmark_number.major { MAJOR } else { 1 })
            .sum()
    };
    let mut queue: BinaryHeap<_> = (0..numbered.len()).map(|at| (gain(&numbered[at], &visited), Reverse(at))).collect();
    std::iter::from_fn(move || {
        loop {
            // Gains only ever fall, so one that has not fallen since it was queued is still the greatest.
            let (queued, Reverse(at)) = queue.pop()?;
            match gain(&numbered[at], &visited) {
                0 => {}
                now if now < queued => queue.push((now, Reverse(at))),
                _ => {
                    visited.extend(&numbered[at]);
                    return Some(candidates[at].clone());
                }
            }
        }
    })
}

fn landmarks<G: Refereed>(game: &G, reference: &G::Reference, position: &Position<G>) -> Vec<Landmark> {
    let state = game.pack(position);
    let legal = game.legal(&state);
    let actor = actor_key(game.next(&state));
    let mut found = vec![Landmark::major(("actor", actor, legal.len().min(4)))];
    reference.landmarks(position, &legal, |landmark| found.push(landmark));
    for action in legal {
        let mut after = state;
        let effects = game.apply(&mut after, action);
        let events = (0..G::EVENTS.len()).fold(0u64, |all, event| 4 * all + u64::from(effects.count(event).min(3)));
        found.push(Landmark::major(("effects", events, effects.ends_turn(), actor, actor_key(game.next(&after)))));
    }
    found
}

/// A landmark by its number, which takes less room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Numbered {
    number: u32,
    major: bool,
}

/// The distinct landmarks among these, numbered in the order in which they were first seen.
fn number(landmarks: Vec<Landmark>, numbers: &mut FxHashMap<Landmark, u32>) -> Box<[Numbered]> {
    let landmark_number = |landmark: Landmark| {
        let next = numbers.len() as u32;
        Numbered { major: landmark.major, number: *numbers.entry(landmark).or_insert(next) }
    };
    let mut numbered: Vec<Numbered> = landmarks.into_iter().map(landmark_number).collect();
    numbered.sort_unstable();
    numbered.dedup();
    numbered.as_slice().into()
}

fn actor_key(next: Next) -> impl std::hash::Hash + Copy {
    match next {
        Next::Seat(seat) => (Some(seat), None),
        Next::Chance => (None, None),
        Next::Over(outcome) => (None, Some(outcome)),
    }
}
