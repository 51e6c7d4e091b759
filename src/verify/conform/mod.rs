//! Questioning an outside engine: `docs/conformance.md` is the manual.

mod aim;
mod compare;
mod dialect;
mod engine;
mod findings;
mod known;
mod questions;
mod reply;
mod shrink;
mod vectors;

use std::collections::{BTreeSet, VecDeque};
use std::sync::mpsc;

pub(crate) use compare::{Kind, differences};
pub(crate) use dialect::Dialect;
pub(crate) use engine::{Breakdown, Engine, Stop};
pub(crate) use findings::Finding;
pub(crate) use known::read_known;
pub(crate) use questions::{MAX_POSITIONS, Origin, Plan};
pub(crate) use reply::Reply;
pub(crate) use vectors::vectors;

use super::protocol::Request;
use crate::game::{About, Notation, Position, Refereed};
use crate::options::Settings;
use compare::{Difference, clauses_exercised};
use questions::Question;

/// A run ends early at this many disagreements, each of which is held in memory.
const MAX_DISAGREEMENTS: usize = 20_000;

/// How many requests are kept ready, so that the engine need not wait while a long answer is judged.
const QUEUED: usize = 32;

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

/// A question, and what the engine made of it.
struct Exchange<G: Refereed> {
    question: Question<G>,
    /// Whether the reply named its actions.
    named: bool,
    /// The reply, if it was wrong, and the chief thing wrong with it.
    wrong: Option<Box<(Reply, Difference)>>,
}

/// An engine under questioning.
struct Hearing<'a, G: Refereed> {
    settings: &'a Settings,
    reference: G::Reference,
    engine: Engine<'a>,
}

impl<G: Refereed> Hearing<'_, G> {
    fn send(&mut self, position: &Position<G>) {
        self.engine.send(Request::line(G::ABOUT, self.settings, self.reference.write_position(position)));
    }

    fn ask(&mut self, position: &Position<G>) -> Result<Reply, Stop> {
        self.send(position);
        self.engine.receive()
    }

    /// Puts each question in turn, and judges each reply while the engine works on those that follow.
    fn hear(
        &mut self,
        mut questions: impl Iterator<Item = Question<G>>,
        mut note: impl FnMut(Exchange<G>),
    ) -> Result<(), Stop> {
        let (mut asked, mut disagreements) = (VecDeque::new(), 0);
        loop {
            while asked.len() < QUEUED.min(MAX_DISAGREEMENTS - disagreements)
                && let Some(question) = questions.next()
            {
                self.send(&question.position);
                asked.push_back(question);
            }
            let Some(question) = asked.pop_front() else { return Ok(()) };
            let reply = self.engine.receive()?;
            let chief = differences(&self.reference, &question.position, &reply).into_iter().next();
            disagreements += usize::from(chief.is_some());
            note(Exchange { question, named: reply.is_named(), wrong: chief.map(|chief| Box::new((reply, chief))) });
        }
    }
}

/// Questions an engine and ends it. `progress` is called for each answer. `None` if interrupted.
pub(crate) fn conform<G: Refereed>(plan: &Plan, engine: Engine<'_>, mut progress: impl FnMut()) -> Option<Conformance> {
    let reference = G::with_settings(&plan.settings).reference();
    let (mut exchanges, mut exercised) = (Vec::new(), BTreeSet::new());
    let (findings, ending) = std::thread::scope(|scope| {
        // The aimed positions take a while to choose, so that is done while the engine answers the others.
        let (sender, receiver) = mpsc::sync_channel(Plan::DEFAULT_POSITIONS as usize);
        scope.spawn(move || plan.questions::<G>(|question| sender.send(question).is_ok()));
        let own = G::with_settings(&plan.settings).reference();
        let mut hearing = Hearing::<G> { settings: &plan.settings, reference: own, engine };
        let mut ending = hearing.hear(receiver.into_iter(), |exchange| {
            exercised.extend(clauses_exercised(&reference, &exchange.question.position));
            exchanges.push(exchange);
            progress();
        });
        let mut groups = findings::group(&exchanges);
        ending = ending.and_then(|()| hearing.shrink_all(&mut groups)).and_then(|()| hearing.engine.finish());
        (groups.iter().map(|group| group.explain(&reference, &plan.settings)).collect(), ending)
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
        dialect: dialect::diagnose(&plan.settings, &exchanges),
        idle_clauses: G::ABOUT.clauses().map(|(name, _)| name).filter(|name| !exercised.contains(name)).collect(),
        idle_options: dialect::idle_options(&plan.settings, &exchanges),
        breakdown,
    })
}
