//! Which clauses and option values a set of scenarios really exercises.

use super::scenario::{Exercised, Scenario, run};
use crate::game::{About, Refereed};
use crate::options::Settings;

/// How many passing scenarios of one game exercise each clause and each option value.
#[derive(Clone, Debug)]
pub(crate) struct Coverage {
    pub(crate) about: &'static About,
    pub(crate) clauses: Vec<ClauseCoverage>,
    /// Each value as `KEY=VALUE`, and the scenarios that use it and fail under another value of its option.
    pub(crate) values: Vec<(String, usize)>,
    /// Refusals that cite a clause which is not alone in forbidding the action.
    pub(crate) doubts: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct ClauseCoverage {
    pub(crate) name: &'static str,
    pub(crate) in_play: usize,
    pub(crate) refusing: usize,
}

impl Coverage {
    pub(crate) fn new(about: &'static About) -> Coverage {
        let clauses = about.clauses().map(|(name, _)| ClauseCoverage { name, in_play: 0, refusing: 0 }).collect();
        let options = about.schema.options.iter().filter(|option| !option.is_set());
        let values = options.flat_map(|option| {
            option.all_values().map(|value| (format!("{}={}", option.name, option.write(value)), 0))
        });
        Coverage { about, clauses, values: values.collect(), doubts: Vec::new() }
    }

    /// Counts a scenario, if it passes.
    pub(crate) fn add<G: Refereed>(&mut self, scenario: &Scenario, settings: &Settings) {
        let mut exercised = Exercised::default();
        if run::<G>(scenario, settings, Some(&mut exercised)).result.is_err() {
            return;
        }
        for clause in &mut self.clauses {
            clause.in_play += usize::from(exercised.in_play.contains(clause.name));
            clause.refusing += usize::from(exercised.refusing.contains(clause.name));
        }
        let fails = |other: &Settings| other.check().is_ok() && run::<G>(scenario, other, None).result.is_err();
        let decisive = settings.neighbours().filter(|(_, other)| fails(other));
        let decisive: Vec<String> = decisive.map(|(option, _)| settings.setting(option)).collect();
        for (value, count) in &mut self.values {
            *count += usize::from(decisive.contains(value));
        }
        let shared =
            |clause| scenario.error(None, format!("`{clause}` is not alone in refusing its action")).to_string();
        self.doubts.extend(exercised.not_alone.iter().map(shared));
    }
}
