//! The whole check of an engine, from the first question to the findings.

use std::collections::BTreeSet;
use std::sync::mpsc;

use super::compare::clauses_exercised;
use super::dialect::{self, Dialect};
use super::engine::{Breakdown, Engine, Stop};
use super::findings::{self, Finding};
use super::hearing::Hearing;
use super::question::Origin;
use super::questionnaire::Questionnaire;
use crate::game::{About, Refereed};

/// What came of questioning an engine.
#[derive(Default)]
pub(crate) struct Conformance {
    /// How many positions of each [`Origin`] were answered.
    pub(crate) answered: [u64; Origin::ALL.len()],
    /// The clause with the most wrong answers comes first.
    pub(crate) findings: Vec<Finding>,
    pub(crate) dialect: Option<Dialect>,
    pub(crate) idle_clauses: Vec<&'static str>,
    /// Other values of options, as `KEY=VALUE`, under which every right answer would have been the same.
    pub(crate) idle_options: Vec<String>,
    pub(crate) breakdown: Option<Breakdown>,
}

impl Conformance {
    /// The result for an engine that could not be started.
    pub(crate) fn unstarted(about: &About, breakdown: Breakdown) -> Conformance {
        let idle_clauses = about.clauses().map(|(name, _)| name).collect();
        Conformance { idle_clauses, breakdown: Some(breakdown), ..Conformance::default() }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.answered.iter().sum()
    }

    pub(crate) fn disagreements(&self) -> u64 {
        self.findings.iter().map(|finding| finding.positions).sum()
    }
}

/// Questions an engine and ends it. `progress` is called for each answer. `None` if interrupted.
pub(crate) fn conform<G: Refereed>(
    questionnaire: &Questionnaire,
    engine: Engine<'_>,
    mut progress: impl FnMut(),
) -> Option<Conformance> {
    let reference = G::with_settings(&questionnaire.settings).reference();
    let mut exchanges = Vec::new();
    let mut exercised = BTreeSet::new();
    let (findings, ending) = std::thread::scope(|scope| {
        // The aimed positions take a while to choose, so that is done while the engine answers the others.
        let (sender, receiver) = mpsc::sync_channel(Questionnaire::DEFAULT_POSITIONS as usize);
        scope.spawn(move || questionnaire.questions::<G>(|question| sender.send(question).is_ok()));
        let own = G::with_settings(&questionnaire.settings).reference();
        let mut hearing = Hearing::<G> { settings: &questionnaire.settings, reference: own, engine };
        let mut ending = hearing.hear(receiver.into_iter(), |exchange| {
            exercised.extend(clauses_exercised(&reference, &exchange.question.position));
            exchanges.push(exchange);
            progress();
        });
        let mut groups = findings::group(&exchanges);
        ending = ending.and_then(|()| hearing.shrink_all(&mut groups)).and_then(|()| hearing.engine.finish());
        (groups.iter().map(|group| group.explain(&reference, &questionnaire.settings)).collect(), ending)
    });
    let breakdown = match ending {
        Ok(()) => None,
        Err(Stop::Broke(breakdown)) => Some(*breakdown),
        Err(Stop::Interrupted) => return None,
    };
    let from = |origin| exchanges.iter().filter(|exchange| exchange.question.origin == origin).count() as u64;
    Some(Conformance {
        answered: Origin::ALL.map(from),
        findings,
        dialect: dialect::diagnose(&questionnaire.settings, &exchanges),
        idle_clauses: G::ABOUT.clauses().map(|(name, _)| name).filter(|name| !exercised.contains(name)).collect(),
        idle_options: dialect::idle_options(&questionnaire.settings, &exchanges),
        breakdown,
    })
}
