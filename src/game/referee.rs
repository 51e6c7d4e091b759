//! What a reference engine adds to a game: reasons, in the rulebook's terms.

use std::fmt;
use std::hash::Hash;

use super::Notation;

/// One clause's objection to an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub(crate) clause: &'static str,
    pub(crate) reason: String,
}

impl Refusal {
    /// How the reason begins where a user's restriction objects. That counts as `turn`, the clause that every game has.
    pub(super) const RESTRICTION: &str = "the restriction";

    /// The text of the restriction that objects, if it is one and not the clause's own text.
    pub(crate) fn restriction(&self) -> Option<&str> {
        self.reason.strip_prefix(Refusal::RESTRICTION)?.split('`').nth(1)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (clause `{}`)", self.reason, self.clause)
    }
}

/// Collects what the clauses have against an action. Reasons are put into words only if someone will read them.
#[derive(Debug, Default)]
pub struct Objections {
    first: Option<&'static str>,
    /// Whether another clause has objected too.
    several: bool,
    wording: Option<Vec<Refusal>>,
}

impl Objections {
    /// Whether `examine` raises no objection.
    pub(crate) fn none(examine: impl FnOnce(&mut Objections)) -> bool {
        let mut objections = Objections::default();
        examine(&mut objections);
        !objections.any()
    }

    /// Has `clause` object if `broken`, and returns `broken`.
    pub fn raise(&mut self, broken: bool, clause: &'static str, reason: fmt::Arguments<'_>) -> bool {
        if broken {
            self.several |= *self.first.get_or_insert(clause) != clause;
            if let Some(refusals) = &mut self.wording {
                refusals.push(Refusal { clause, reason: reason.to_string() });
            }
        }
        broken
    }

    pub(crate) fn any(&self) -> bool {
        self.first.is_some()
    }
}

/// An engine that reads like the rulebook and answers by its clauses.
pub trait Referee: Notation<State: Copy + Eq + Hash + fmt::Debug> {
    /// Puts an action to every clause.
    fn examine(&self, position: &Self::State, action: Self::Action, objections: &mut Objections);

    /// Whether no clause objects to an action.
    fn accepts(&self, position: &Self::State, action: Self::Action) -> bool {
        Objections::none(|objections| self.examine(position, action, objections))
    }

    /// Every objection to an action: none if it is legal.
    fn refusals(&self, position: &Self::State, action: Self::Action) -> Vec<Refusal> {
        let mut objections = Objections { wording: Some(Vec::new()), ..Objections::default() };
        self.examine(position, action, &mut objections);
        objections.wording.unwrap_or_default()
    }

    /// The clause that forbids an action, if exactly one does.
    fn sole_objection(&self, position: &Self::State, action: Self::Action) -> Option<&'static str> {
        let mut objections = Objections::default();
        self.examine(position, action, &mut objections);
        if objections.several { None } else { objections.first }
    }

    /// The first objection to an action, in words.
    fn explain(&self, position: &Self::State, action: Self::Action) -> String {
        self.refusals(position, action).first().map_or_else(|| "no clause forbids it".to_owned(), Refusal::to_string)
    }
}
