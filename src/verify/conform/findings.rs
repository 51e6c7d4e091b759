//! Disagreements, grouped by clause and kind, each group with one example.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::compare::{Difference, Kind, differences};
use super::hearing::Exchange;
use super::question::Question;
use super::reply::Reply;
use crate::game::{Game, Notation, Refereed};
use crate::options::Settings;
use crate::verify::protocol::{Request, actor};
use crate::verify::scenario::{Script, citable_clauses};

/// A clause takes the blame for a kind of disagreement if it is a suspect in this share of them.
const CONSENSUS: f64 = 0.8;

/// The disagreements of one kind that are put down to one clause.
pub(super) struct Group<G: Refereed> {
    pub(super) clause: &'static str,
    pub(super) kind: Kind,
    positions: u64,
    pub(super) example: (Question<G>, Reply),
}

/// A group, in words.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Finding {
    pub(crate) clause: &'static str,
    pub(crate) kind: Kind,
    pub(crate) positions: u64,
    /// The simplest position found that shows it.
    pub(crate) position: String,
    pub(crate) board: String,
    pub(crate) request: String,
    pub(crate) differences: Vec<Difference>,
    /// A scenario file that says what the rules require there.
    pub(crate) scenario: String,
}

pub(super) fn group<G: Refereed>(exchanges: &[Exchange<G>]) -> Vec<Group<G>> {
    let wrong = || exchanges.iter().filter_map(|exchange| Some((&exchange.question, exchange.wrong.as_deref()?)));
    let mut of_kind = BTreeMap::<_, f64>::new();
    let mut suspected = BTreeMap::<_, f64>::new();
    for (_, (_, chief)) in wrong() {
        *of_kind.entry(chief.kind).or_default() += 1.0;
        chief.suspects.iter().for_each(|&clause| *suspected.entry((chief.kind, clause)).or_default() += 1.0);
    }
    let mut groups = BTreeMap::new();
    let mut of_clause = BTreeMap::<_, u64>::new();
    for (question, (reply, Difference { kind, suspects, .. })) in wrong() {
        // A missing move may happen to capture, or to win. What counts is what the missing moves have in common.
        let shared = suspects.iter().find(|&&clause| suspected[&(*kind, clause)] >= CONSENSUS * of_kind[kind]);
        // An error names no action, so its position alone singles out no clause.
        let own = if *kind == Kind::Error { "turn" } else { suspects[0] };
        let clause = shared.copied().unwrap_or(own);
        let kind = *kind;
        let new = || Group { clause, kind, positions: 0, example: (question.clone(), reply.clone()) };
        groups.entry((clause, kind)).or_insert_with(new).positions += 1;
        *of_clause.entry(clause).or_default() += u64::from(kind != Kind::Error);
    }
    let mut groups: Vec<Group<G>> = groups.into_values().collect();
    groups.sort_by_key(|group| (Reverse(of_clause[group.clause]), group.clause, Reverse(group.positions)));
    groups
}

impl<G: Refereed> Group<G> {
    pub(super) fn explain(&self, reference: &G::Reference, settings: &Settings) -> Finding {
        let (Question { position, .. }, reply) = &self.example;
        let differences = differences(reference, position, reply);
        let comment = format!("An engine disagreed with the clause `{}` here.", self.clause);
        let mut script = Script::new(G::ABOUT, settings, &comment);
        if citable_clauses(G::ABOUT).contains(&self.clause) {
            script.line(format!("shows {}", self.clause));
        }
        script.position(reference, position);
        let next = match actor(reference, position) {
            "chance" => "dice",
            "over" => "nobody",
            colour => colour,
        };
        script.line(format!("expect next {next}"));
        script.expect_legal(reference, position);
        let named = differences.first().and_then(|chief| reference.read_action(chief.action.as_deref()?).ok());
        match named.map(|action| (action, reference.play(position, action))) {
            Some((action, Ok(after))) => {
                script.action(reference, position, action);
                script.expect_position(reference, &after);
            }
            Some((action, Err(_))) => script.line(format!("expect refused {}", reference.write_action(action))),
            None => {}
        }
        Finding {
            clause: self.clause,
            kind: self.kind,
            positions: self.positions,
            position: reference.write_position(position),
            board: reference.picture(position),
            request: Request::line(G::ABOUT, settings, reference.write_position(position)),
            differences,
            scenario: script.text(),
        }
    }
}
