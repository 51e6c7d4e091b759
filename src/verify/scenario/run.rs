//! Running a scenario, step by step.

use super::exercised::Exercised;
use super::fault::{Failure, Fault, StepError};
use super::read::{Scenario, Step};
use super::runner::Runner;
use crate::game::{Game, Notation, Position, Refereed};
use crate::options::Settings;
use crate::verify::lockstep::Lockstep;

/// The game that a scenario played, as far as it got.
pub(crate) struct Played<G: Refereed> {
    /// `None` if the start could not be read.
    pub(crate) start: Option<Position<G>>,
    pub(crate) actions: Vec<G::Action>,
    pub(crate) result: Result<(), Fault>,
}

/// Runs a scenario under these settings, up to its first fault.
pub(crate) fn run<G: Refereed>(
    scenario: &Scenario,
    settings: &Settings,
    exercised: Option<&mut Exercised>,
) -> Played<G> {
    let fast = G::with_settings(settings);
    let reference = fast.reference();
    let both = Lockstep::at(&fast, &reference, reference.start(0));
    let mut runner = Runner { both, turns: 0, latest: None, exercised, actions: Vec::new() };
    let (line, start) = scenario.start.as_ref().map_or((scenario.game.0, None), |(line, start)| (*line, Some(start)));
    if let Err(error) = runner.begin(start) {
        return Played { start: None, actions: Vec::new(), result: Err(fault(&runner, scenario, line, error)) };
    }
    let start = Some(runner.both.position);
    let result = scenario
        .steps
        .iter()
        .try_for_each(|(line, step)| take(&mut runner, step).map_err(|error| fault(&runner, scenario, *line, error)));
    Played { start, actions: runner.actions, result }
}

fn take<G: Refereed>(runner: &mut Runner<'_, G>, step: &Step) -> Result<(), StepError> {
    match step {
        Step::Play(actions) => actions.iter().enumerate().try_for_each(|(at, text)| {
            let played = runner.action(text).and_then(|action| runner.play(action));
            // The same action may stand earlier on the line.
            played.map_err(|error| StepError { words: actions[..=at].into(), ..error })
        }),
        Step::Timeout => runner.timeout(),
        Step::Expect(assertion) => runner.expect(assertion),
    }
}

fn fault<G: Refereed>(runner: &Runner<'_, G>, scenario: &Scenario, line: usize, error: StepError) -> Fault {
    let place = scenario.place(line, &error);
    if error.malformed {
        return Fault::Malformed(place);
    }
    let text = |name: &&str| G::ABOUT.clauses().find(|(clause, _)| clause == name);
    Fault::Failed(Box::new(Failure {
        place,
        board: runner.both.reference.picture(&runner.both.position),
        expected: error.expected,
        actual: error.actual,
        clauses: error.clauses.iter().filter_map(text).collect(),
    }))
}
