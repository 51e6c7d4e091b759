//! A study's findings in one language. The other files of this module write its parts.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use crate::balance::{Cell, Findings, Plan};
use crate::game::About;
use crate::language::Language;

/// The report of a study, as files, as text for a terminal or as JSON.
pub(crate) struct Report<'a> {
    pub(super) findings: &'a Findings,
    pub(super) plan: &'a Plan,
    pub(crate) language: Language,
    /// The game, if it is one of a catalogue. It has the title, and the game's own words for its options.
    pub(super) about: Option<&'a About>,
    /// Each variant in words.
    pub(super) names: OnceCell<Vec<String>>,
    /// The variants that have been explained so far.
    pub(super) explained: RefCell<BTreeSet<usize>>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(findings: &'a Findings, language: Language, about: Option<&'a About>) -> Self {
        Report {
            findings,
            plan: &findings.plan,
            language,
            about,
            names: OnceCell::new(),
            explained: RefCell::default(),
        }
    }

    /// The same for a part that may be read alone, and so explains each variant again.
    pub(super) fn standalone(&self) -> Report<'a> {
        Report::new(self.findings, self.language, self.about)
    }

    pub(super) fn variants(&self) -> std::ops::Range<usize> {
        0..self.plan.variants.len()
    }

    pub(super) fn baselines(&self) -> Vec<usize> {
        self.findings.recommendations.iter().map(|recommendation| recommendation.baseline).collect()
    }

    /// The variants that are put forward in place of their baselines.
    pub(super) fn changes(&self) -> Vec<usize> {
        let changes = self.findings.recommendations.iter().filter(|recommendation| !recommendation.keeps_baseline());
        changes.filter_map(|recommendation| recommendation.variant).collect()
    }

    pub(super) fn baselines_and_changes(&self) -> Vec<usize> {
        [self.baselines(), self.changes()].concat()
    }

    /// At most so many variants, in their groups: these first, then the baselines, the changes that are advised, and
    /// the fairest of the others.
    pub(super) fn featured(&self, first: &[usize], most: usize) -> Vec<usize> {
        let mut by_fairness: Vec<usize> = self.variants().collect();
        let imbalance = |variant| self.findings.strongest(variant).fairness.bounds.high;
        by_fairness.sort_by(|&one, &other| imbalance(one).total_cmp(&imbalance(other)));
        let mut variants = Vec::new();
        for variant in [first, &self.baselines_and_changes(), &by_fairness].concat() {
            if variants.len() < most && !variants.contains(&variant) {
                variants.push(variant);
            }
        }
        variants.sort_by_key(|&variant| (self.plan.variants[variant].baseline, variant));
        variants
    }

    /// Each variant's cell at the strongest level.
    pub(super) fn strongest_cells(&self) -> impl Iterator<Item = &'a Cell> + use<'a> {
        let findings = self.findings;
        self.variants().map(move |variant| findings.strongest(variant))
    }
}
