//! Putting questions to an engine, and judging its replies.

use std::collections::VecDeque;

use super::compare::{Difference, differences};
use super::engine::{Engine, Stop};
use super::question::Question;
use super::reply::Reply;
use crate::game::{Notation, Position, Refereed};
use crate::options::Settings;
use crate::verify::protocol::Request;

/// A run ends early at this many disagreements, each of which is held in memory.
const MAX_DISAGREEMENTS: usize = 20_000;

/// How many requests are kept ready, so that the engine need not wait while a long answer is judged.
const QUEUED: usize = 32;

/// A question, and what the engine made of it.
pub(super) struct Exchange<G: Refereed> {
    pub(super) question: Question<G>,
    /// Whether the reply named its actions.
    pub(super) named: bool,
    /// The reply, if it was wrong, and the chief thing wrong with it.
    pub(super) wrong: Option<Box<(Reply, Difference)>>,
}

/// An engine under questioning.
pub(super) struct Hearing<'a, G: Refereed> {
    pub(super) settings: &'a Settings,
    pub(super) reference: G::Reference,
    pub(super) engine: Engine<'a>,
}

impl<G: Refereed> Hearing<'_, G> {
    fn send(&mut self, position: &Position<G>) {
        self.engine.send(Request::line(G::ABOUT, self.settings, self.reference.write_position(position)));
    }

    pub(super) fn ask(&mut self, position: &Position<G>) -> Result<Reply, Stop> {
        self.send(position);
        self.engine.receive()
    }

    /// Puts each question in turn, and judges each reply while the engine works on those that follow.
    pub(super) fn hear(
        &mut self,
        mut questions: impl Iterator<Item = Question<G>>,
        mut note: impl FnMut(Exchange<G>),
    ) -> Result<(), Stop> {
        let mut asked = VecDeque::new();
        let mut disagreements = 0;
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
