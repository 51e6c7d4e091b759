//! How a reply differs from the rules, and which clause each difference offends.

use std::cell::LazyCell;

use serde::Serialize;

use super::reply::Reply;
use crate::game::{Next, Probe};
use crate::text::{fold, quote};
use crate::verify::protocol::actor;

/// The most differences that are worked out for one reply.
const MAX_DIFFERENCES: usize = 64;

/// The kinds of difference. Where a reply has several, the earlier kind tells most about the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Error,
    WrongNext,
    ExtraAction,
    MissingAction,
    WrongResult,
}

impl Kind {
    pub(super) const ALL: [Kind; 5] =
        [Kind::Error, Kind::WrongNext, Kind::ExtraAction, Kind::MissingAction, Kind::WrongResult];

    pub(crate) fn name(self) -> &'static str {
        ["error", "wrong-next", "extra-action", "missing-action", "wrong-result"][self as usize]
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Difference {
    pub(crate) kind: Kind,
    /// Its action, if the engine named it or it is the one that leads to the engine's position.
    pub(crate) action: Option<String>,
    /// The same, or else the legal action that comes nearest.
    #[serde(skip)]
    pub(super) meant: Option<String>,
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
    /// Why the action is illegal, or the position impossible.
    pub(crate) reason: Option<String>,
    /// The clauses that may be at fault, the most particular first. There is at least one.
    #[serde(skip)]
    pub(super) suspects: Vec<&'static str>,
    #[serde(skip)]
    stage: usize,
}

impl Difference {
    /// Where no clause is a suspect, as may be once a game is over, `turn` is.
    fn new(kind: Kind, mut suspects: Vec<&'static str>) -> Difference {
        if suspects.is_empty() {
            suspects.push("turn");
        }
        Difference { kind, action: None, meant: None, expected: None, actual: None, reason: None, suspects, stage: 0 }
    }
}

/// A legal action and the position after it.
type Successor<R> = (<R as crate::game::Game>::Action, <R as crate::game::Game>::State);

pub(super) fn successors<R: Probe>(reference: &R, position: &R::State) -> Vec<Successor<R>> {
    let play = |action| {
        let mut after = *position;
        reference.apply(&mut after, action);
        (action, after)
    };
    reference.legal(position).into_iter().map(play).collect()
}

/// The clauses that shape the right answer, each once: those at work in a legal action, then those that forbid another.
pub(super) fn clauses_exercised<R: Probe>(reference: &R, position: &R::State) -> Vec<&'static str> {
    if let Next::Over(_) = reference.next(position) {
        let mut ending = None;
        reference.spellings(position, |action| ending = ending.or_else(|| reference.sole_objection(position, action)));
        return ending.into_iter().collect();
    }
    let at_work = reference.legal(position).into_iter().flat_map(|action| reference.clauses_at_work(position, action));
    distinct(at_work.chain(reference.clauses_in_the_way(position)))
}

fn distinct(clauses: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    clauses.fold(Vec::new(), |mut kept, clause| {
        if !kept.contains(&clause) {
            kept.push(clause);
        }
        kept
    })
}

/// Everything wrong with a reply, the most telling first. Empty if it is right.
pub(crate) fn differences<R: Probe>(reference: &R, position: &R::State, reply: &Reply) -> Vec<Difference> {
    let (next, results) = match reply {
        Reply::Answered { next, results } => (next, results),
        Reply::Declined(error) => {
            let suspects = clauses_exercised(reference, position);
            return vec![Difference { actual: Some(error.clone()), ..Difference::new(Kind::Error, suspects) }];
        }
    };
    let comparison = Comparison { reference, position, due: successors(reference, position) };
    let mut found = Vec::from_iter(next.as_deref().and_then(|next| comparison.wrong_next(next)));
    let mut given = vec![false; comparison.due.len()];
    let mut strays = Vec::new();
    for (name, text) in results {
        let result = reference.read_position(text).ok();
        let action = name.as_deref().map(|name| reference.read_action(name).ok());
        let is_meant = |&(legal, after): &Successor<R>| action.map_or(result == Some(after), |it| it == Some(legal));
        let meant: Vec<usize> = (0..given.len()).filter(|&at| is_meant(&comparison.due[at])).collect();
        for &at in &meant {
            given[at] = true;
        }
        match (meant.first(), action.flatten()) {
            _ if found.len() + strays.len() >= MAX_DIFFERENCES => {}
            (Some(&at), _) if result == Some(comparison.due[at].1) => {}
            (Some(&at), _) => found.push(comparison.wrong_result(at, text)),
            (None, Some(action)) => found.push(comparison.extra(action, text)),
            (None, None) => strays.push((name.as_deref(), text.as_str())),
        }
    }
    comparison.account_for(strays, &mut given, &mut found);
    found.extend(comparison.missing(&given));
    found.sort_by_key(|difference| (difference.kind, difference.stage));
    found
}

struct Comparison<'a, R: Probe> {
    reference: &'a R,
    position: &'a R::State,
    due: Vec<Successor<R>>,
}

impl<R: Probe> Comparison<'_, R> {
    fn wrong_next(&self, next: &str) -> Option<Difference> {
        let due = actor(self.reference, self.position);
        (next != fold(due)).then(|| Difference {
            expected: Some(due.to_owned()),
            actual: Some(next.to_owned()),
            ..Difference::new(Kind::WrongNext, clauses_exercised(self.reference, self.position))
        })
    }

    /// Explains the results that come without a name, or with one that cannot be read.
    ///
    /// Each is taken for a missing action that made the same move, else for an illegal action that leads there, else
    /// for the missing action that is most like it.
    fn account_for(&self, mut strays: Vec<(Option<&str>, &str)>, given: &mut [bool], found: &mut Vec<Difference>) {
        strays.sort_unstable();
        strays.dedup();
        let mut rest = Vec::new();
        for (name, text) in strays {
            match (name, self.nearest_missing(given, text)) {
                (None, Some((at, true))) => found.push(self.pair(at, text, given)),
                _ => rest.push((name, text)),
            }
        }
        let near_misses = LazyCell::new(|| self.near_misses());
        for (name, text) in rest {
            if name.is_some() {
                found.push(self.unexplained(name, text));
            } else if let Ok(result) = self.reference.read_position(text)
                && let Some(&(action, _)) = near_misses.iter().find(|(_, after)| *after == result)
            {
                found.push(self.extra(action, text));
            } else if let Some((at, is_same_move)) = self.nearest_missing(given, text) {
                let mut paired = self.pair(at, text, given);
                if !is_same_move {
                    let nearest = quote(&paired.action.take().unwrap_or_default());
                    paired.reason =
                        Some(format!("no action leads there, and the nearest is {nearest}, whose result is missing"));
                }
                found.push(paired);
            } else {
                found.push(self.unexplained(name, text));
            }
        }
    }

    fn nearest_missing(&self, given: &[bool], text: &str) -> Option<(usize, bool)> {
        self.nearest((0..given.len()).filter(|&at| !given[at]), text)
    }

    /// Takes a result for that of a missing action, and of any others that lead to the same position.
    fn pair(&self, at: usize, text: &str, given: &mut [bool]) -> Difference {
        for (is_given, (_, after)) in given.iter_mut().zip(&self.due) {
            *is_given |= *after == self.due[at].1;
        }
        self.wrong_result(at, text)
    }

    fn about(&self, kind: Kind, at: usize, suspects: Vec<&'static str>) -> Difference {
        Difference {
            action: Some(self.reference.write_action(self.due[at].0)),
            meant: Some(self.reference.write_action(self.due[at].0)),
            expected: Some(self.reference.write_position(&self.due[at].1)),
            ..Difference::new(kind, suspects)
        }
    }

    fn wrong_result(&self, at: usize, text: &str) -> Difference {
        let action = self.due[at].0;
        let result = self.reference.read_position(text);
        let (suspects, stage) = match self.reference.blame(self.position, action, text) {
            Some(blame) => (vec![blame.clause], blame.stage),
            None => (self.reference.clauses_at_work(self.position, action), 0),
        };
        Difference {
            actual: Some(self.canonical(text)),
            reason: result.err().map(|error| format!("that is not a position: {error}")),
            stage,
            ..self.about(Kind::WrongResult, at, suspects)
        }
    }

    fn extra(&self, action: R::Action, text: &str) -> Difference {
        let refusals = self.reference.refusals(self.position, action);
        let suspects = distinct(refusals.iter().map(|refusal| refusal.clause));
        Difference {
            action: Some(self.reference.write_action(action)),
            meant: Some(self.reference.write_action(action)),
            actual: Some(self.canonical(text)),
            reason: refusals.first().map(|refusal| refusal.reason.clone()),
            // An action that several clauses forbid says less about which one the engine lacks.
            stage: suspects.len().max(1),
            ..Difference::new(Kind::ExtraAction, suspects)
        }
    }

    /// A result with a name that cannot be read, or with none and no action to account for it.
    fn unexplained(&self, name: Option<&str>, text: &str) -> Difference {
        let like = self.nearest(0..self.due.len(), text).map(|(at, _)| self.wrong_result(at, text).suspects);
        let unreadable = name.and_then(|name| self.reference.read_action(name).err().map(|error| (name, error)));
        Difference {
            action: name.map(str::to_owned),
            actual: Some(self.canonical(text)),
            reason: Some(unreadable.map_or("no legal action leads there".to_owned(), |(name, error)| {
                format!("{} is not in the notation: {error}", quote(name))
            })),
            stage: usize::MAX,
            ..Difference::new(
                Kind::ExtraAction,
                like.unwrap_or_else(|| clauses_exercised(self.reference, self.position)),
            )
        }
    }

    /// The suspects of a missing action are the clauses that all the missing actions have in common.
    fn missing(&self, given: &[bool]) -> Vec<Difference> {
        let absent: Vec<usize> = (0..given.len()).filter(|&at| !given[at]).collect();
        let at_work = absent.iter().map(|&at| self.reference.clauses_at_work(self.position, self.due[at].0));
        let common = at_work.reduce(|one, other| one.into_iter().filter(|clause| other.contains(clause)).collect());
        let common = common.unwrap_or_default();
        absent.into_iter().map(|at| self.about(Kind::MissingAction, at, common.clone())).collect()
    }

    /// The actions that just one clause forbids, each with where it would lead.
    fn near_misses(&self) -> Vec<Successor<R>> {
        let mut found = Vec::new();
        self.reference.spellings(self.position, |action| {
            if self.reference.sole_objection(self.position, action).is_some() {
                found.extend(self.reference.force(self.position, action).map(|after| (action, after)));
            }
        });
        // Where several lead to one position, the plainest is the likeliest to be meant.
        found.sort_by_cached_key(|&(action, _)| self.reference.write_action(action).len());
        found
    }

    /// The legal action whose result is most like the one given, and whether it makes the same move.
    fn nearest(&self, among: impl Iterator<Item = usize>, text: &str) -> Option<(usize, bool)> {
        let given = self.canonical(text);
        let separators = [' ', ',', '/', '='];
        let likeness = |at: usize| {
            let blame = self.reference.blame(self.position, self.due[at].0, text);
            let due = self.reference.write_position(&self.due[at].1);
            let words = due.split(separators).zip(given.split(separators)).filter(|(due, given)| due == given).count();
            (blame.is_some_and(|blame| blame.same_move), blame.map(|blame| blame.stage), words, at)
        };
        among.map(likeness).max().map(|(same_move, .., at)| (at, same_move))
    }

    fn canonical(&self, text: &str) -> String {
        let read = self.reference.read_position(text);
        read.map_or_else(|_| text.to_owned(), |position| self.reference.write_position(&position))
    }
}
