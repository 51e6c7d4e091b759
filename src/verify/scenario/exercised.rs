//! What a scenario's run shows of the rules.

use std::collections::BTreeSet;

use crate::game::Probe;

/// The clauses that a run really exercised.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exercised {
    /// At work in an action that was played or asserted to be legal, or alone in keeping another off such a list.
    pub(crate) in_play: BTreeSet<&'static str>,
    /// Alone in forbidding an action that was asserted to be refused.
    pub(crate) refusing: BTreeSet<&'static str>,
    /// Clauses named with `by` for an action that another clause forbids too.
    pub(crate) not_alone: BTreeSet<String>,
}

impl Exercised {
    pub(super) fn note_list<R: Probe>(&mut self, reference: &R, position: &R::State, listed: &[R::Action]) {
        self.in_play.extend(listed.iter().flat_map(|&action| reference.clauses_at_work(position, action)));
        reference.spellings(position, |action| self.in_play.extend(reference.sole_objection(position, action)));
    }

    pub(super) fn note_refusal(&mut self, cited: Option<&str>, clauses: &[&'static str]) {
        if clauses.iter().all(|clause| *clause == clauses[0]) {
            self.refusing.insert(clauses[0]);
        } else {
            self.not_alone.extend(cited.map(str::to_owned));
        }
    }
}
