//! What the evidence says about the options: which would explain the disagreements, and which it cannot tell apart.

use std::cmp::Reverse;

use serde::Serialize;

use super::compare::Successor;
use super::hearing::Exchange;
use super::reply::Reply;
use crate::game::{Notation, Position, Refereed};
use crate::options::Settings;
use crate::text::fold;
use crate::verify::protocol::actor;

/// Each change of one option is tried on so many disagreements, and only the best few on the whole evidence.
const SAMPLE: usize = 80;
const SHORTLIST: usize = 4;

/// Other options, under which the engine is right wherever it was right before, and in at least half of the rest.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Dialect {
    /// The options to change, each as `KEY=VALUE`.
    pub(crate) options: Vec<String>,
    /// The disagreements that remain.
    pub(crate) remaining: u64,
    /// The positions left out of the comparison, because they cannot arise under those options.
    pub(crate) impossible: u64,
}

/// The game under the options given, and under others.
struct Comparison<G: Refereed> {
    given: G,
    other: G,
}

impl<G: Refereed> Comparison<G> {
    fn new(given: &Settings, other: &Settings) -> Self {
        Comparison { given: G::with_settings(given), other: G::with_settings(other) }
    }

    /// Whether the reply is right under the other options. `None` if the position cannot arise under them.
    fn agrees(&self, exchange: &Exchange<G>) -> Option<bool> {
        let position = &exchange.question.position;
        let reference = self.other.reference();
        let here = reference.read_position(&self.given.reference().write_position(position)).ok()?;
        let due = successors(&self.other, &here);
        let Some(wrong) = &exchange.wrong else {
            // The reply was right, so it was the same as ours.
            let ours = successors(&self.given, position).into_iter();
            return Some(same(&due, ours.map(|(action, after)| (exchange.named.then_some(action), after))));
        };
        let Reply::Answered { next, results } = &wrong.0 else { return Some(false) };
        let read = |(name, text): &(Option<String>, String)| {
            let action = name.as_deref().map(|name| reference.read_action(name)).transpose().ok()?;
            Some((action, reference.read_position(text).ok()?))
        };
        let results = results.iter().map(read).collect::<Option<Vec<_>>>();
        let right_next = next.as_ref().is_none_or(|next| *next == fold(actor(&reference, &here)));
        Some(right_next && results.is_some_and(|results| same(&due, results.into_iter())))
    }
}

/// By the fast engine, since this is done for every position under many options.
fn successors<G: Refereed>(game: &G, position: &Position<G>) -> Vec<Successor<G::Reference>> {
    let state = game.pack(position);
    let play = |action| {
        let mut after = state;
        game.apply(&mut after, action);
        (action, game.unpack(&after))
    };
    game.legal(&state).into_iter().map(play).collect()
}

fn same<A: Copy + Eq, P: Eq>(due: &[(A, P)], mut given: impl Iterator<Item = (Option<A>, P)>) -> bool {
    let mut met = vec![false; due.len()];
    let all_due = given.all(|(name, result)| {
        let matches = due.iter().map(|(action, after)| name.is_none_or(|name| name == *action) && result == *after);
        matches.zip(&mut met).filter(|(matches, _)| *matches).map(|(_, met)| *met = true).count() > 0
    });
    all_due && !met.contains(&false)
}

/// Changes one option at a time, for as long as that leaves fewer disagreements.
pub(super) fn diagnose<G: Refereed>(given: &Settings, exchanges: &[Exchange<G>]) -> Option<Dialect> {
    let mut wrong: Vec<&Exchange<G>> = exchanges.iter().filter(|exchange| exchange.wrong.is_some()).collect();
    let mut best = given.clone();
    let mut dialect = None;
    let at_first = wrong.len();
    while !wrong.is_empty() {
        let promise = |other: &Settings| {
            let comparison = Comparison::new(given, other);
            let sample = wrong.iter().step_by(wrong.len().div_ceil(SAMPLE));
            sample.filter(|exchange| comparison.agrees(exchange) == Some(true)).count()
        };
        let others = best.neighbours().map(|(_, other)| other).filter(|other| other.check().is_ok());
        let mut others: Vec<_> = others.map(|other| (promise(&other), other)).filter(|(cured, _)| *cured > 0).collect();
        others.sort_by_key(|(cured, _)| Reverse(*cured));
        let trial = |(_, other): (usize, Settings)| {
            let comparison = Comparison::new(given, &other);
            let mut left = Vec::new();
            let mut impossible = 0;
            for exchange in exchanges {
                match comparison.agrees(exchange) {
                    Some(true) => {}
                    Some(false) if left.len() + 1 == wrong.len() => return None,
                    Some(false) => left.push(exchange),
                    None => impossible += 1,
                }
            }
            Some((other, left, impossible))
        };
        let trials = others.into_iter().take(SHORTLIST).filter_map(trial);
        let Some((other, left, impossible)) = trials.min_by_key(|(_, left, impossible)| (left.len(), *impossible))
        else {
            break;
        };
        if 2 * left.len() <= at_first && left.iter().all(|exchange| exchange.wrong.is_some()) {
            dialect = Some(Dialect { options: other.changes_from(given), remaining: left.len() as u64, impossible });
        }
        (best, wrong) = (other, left);
    }
    dialect
}

/// The changes of one option that would alter none of the right answers.
pub(super) fn idle_options<G: Refereed>(given: &Settings, exchanges: &[Exchange<G>]) -> Vec<String> {
    let is_idle = |other: &Settings| {
        let game = G::with_settings(given);
        let other = G::with_settings(other);
        // The aimed positions come last, and are the likeliest to tell.
        exchanges.iter().rev().map(|exchange| &exchange.question.position).all(|position| {
            let here = other.reference().read_position(&game.reference().write_position(position));
            let ours = successors(&game, position).into_iter().map(|(action, after)| (Some(action), after));
            here.is_ok_and(|here| same(&successors(&other, &here), ours))
        })
    };
    let idle = given.neighbours().filter(|(_, other)| other.check().is_ok() && is_idle(other));
    idle.map(|(option, other)| other.setting(option)).collect()
}
