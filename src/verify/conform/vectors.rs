//! The questions with their right answers, for testing an engine in its own framework.

use serde_json::json;

use super::compare::clauses_exercised;
use super::plan::TestPlan;
use crate::game::{Notation, Refereed};
use crate::verify::protocol::Answer;

/// The version of a line.
const FORMAT: u32 = 1;

/// Gives `write` a line of JSON for each of the plan's positions, until it fails.
pub(crate) fn vectors<G: Refereed, E>(plan: &TestPlan, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
    let reference = G::with_settings(&plan.settings).reference();
    let rules = plan.settings.to_json();
    let mut result = Ok(());
    plan.questions::<G>(|question| {
        let position = &question.position;
        let Answer { next, actions } = Answer::of(&reference, &question.position);
        let case = json!({
            "format": FORMAT, "game": G::ABOUT.name, "rules": rules, "position": reference.write_position(position),
            "next": next, "actions": actions, "clauses": clauses_exercised(&reference, position),
            "origin": question.origin,
        });
        result = write(&format!("{case}\n"));
        result.is_ok()
    });
    result
}
