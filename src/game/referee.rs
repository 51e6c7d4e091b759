//! What a reference engine adds to a game: reasons, in the rulebook's terms.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{Dice, Notation};
use crate::random::mix;

/// One clause's objection to an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub(crate) clause: &'static str,
    pub(crate) reason: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (clause `{}`)", self.reason, self.clause)
    }
}

/// Collects what the clauses have against an action. Reasons are put into words only if someone will read them.
#[derive(Default)]
pub(crate) struct Objections {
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
    pub(crate) fn raise(&mut self, broken: bool, clause: &'static str, reason: fmt::Arguments<'_>) -> bool {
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

/// The clause that a wrong result offends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blame {
    pub(crate) clause: &'static str,
    /// How late in the working out of an action the clause applies. An early mistake spoils what follows it.
    pub(crate) stage: usize,
    /// Whether the player's own pieces stand where the action leaves them, so that it is surely the action meant.
    pub(crate) same_move: bool,
}

impl Blame {
    /// The first of these clauses that is offended, or else `turn`.
    pub(crate) fn first(same_move: bool, stages: &[(bool, &'static str)]) -> Blame {
        let stage = stages.iter().position(|&(offended, _)| offended);
        let clause = stage.map_or("turn", |stage| stages[stage].1);
        Blame { clause, stage: stage.unwrap_or(stages.len()), same_move }
    }
}

/// Something that an engine could get wrong on its own, such as a capture on one square. It has no meaning beyond
/// being unlike the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Landmark {
    pub(crate) key: u32,
    /// Whether even a short suite should visit it.
    pub(crate) major: bool,
}

impl Landmark {
    pub(crate) fn major(what: impl Hash) -> Landmark {
        Landmark { major: true, ..Landmark::minor(what) }
    }

    pub(crate) fn minor(what: impl Hash) -> Landmark {
        Landmark { key: mix(FxBuildHasher.hash_one(what)) as u32, major: false }
    }
}

/// An engine that reads like the rulebook and answers by its clauses.
pub(crate) trait Referee: Notation<State: Copy + Eq + Hash + fmt::Debug> {
    /// Puts an action to every clause.
    fn examine(&self, position: &Self::State, action: Self::Action, objections: &mut Objections);

    /// The clauses that are at work when this legal action is played.
    fn clauses_at_work(&self, position: &Self::State, action: Self::Action) -> Vec<&'static str>;

    /// Visits actions that can be spelled, legal or not: every legal one, and all their near misses.
    fn spellings(&self, position: &Self::State, visit: impl FnMut(Self::Action));

    /// A valid position at the start of a turn, placed freely but drawn towards the rarer clauses.
    fn scatter(&self, dice: &mut impl Dice) -> Self::State;

    /// The position as named fields, for comparing a part of it. Fields that the notation leaves out are absent.
    fn fields(&self, position: &Self::State) -> Vec<(String, String)>;

    /// A field's value as [`Referee::fields`] would write it; an error if there is no such field.
    fn read_field(&self, name: &str, value: &str) -> Result<String, String>;

    /// The clauses that each, alone, forbid a move that a careless player might try here.
    fn clauses_in_the_way(&self, position: &Self::State) -> Vec<&'static str>;

    /// Visits what is particular about a position with these legal actions: their squares and their circumstances.
    fn landmarks(&self, position: &Self::State, legal: &[Self::Action], visit: impl FnMut(Landmark));

    /// A position of `other`'s, set up under these options as the start of a turn, if it fits. Dice stay as they lie.
    fn afresh(&self, other: &Self, position: &Self::State) -> Option<Self::State>;

    /// Valid positions like this start of a turn, each with less going on. Repeating this comes to an end.
    fn simpler(&self, position: &Self::State) -> Vec<Self::State>;

    /// What an illegal action would lead to in an engine that allowed it, where that has a meaning.
    fn force(&self, position: &Self::State, action: Self::Action) -> Option<Self::State>;

    /// The clause offended by giving `wrong`, which need not be a valid position, as the result of a legal action.
    /// `None` if the text is not even shaped like a position.
    fn blame(&self, position: &Self::State, action: Self::Action, wrong: &str) -> Option<Blame>;

    /// The clause that settles who acts once the player to decide here has played.
    fn clause_of_succession(&self, _position: &Self::State) -> &'static str {
        "turn"
    }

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
        objections.first.filter(|_| !objections.several)
    }

    /// The first objection to an action, in words.
    fn explain(&self, position: &Self::State, action: Self::Action) -> String {
        self.refusals(position, action).first().map_or_else(|| "no clause forbids it".to_owned(), Refusal::to_string)
    }
}
