//! How each assertion is judged.

use std::collections::BTreeSet;

use super::assertion::Assertion;
use super::fault::StepError;
use super::runner::Runner;
use crate::game::{Ending, Game, Next, Notation, Outcome, Probe, Referee, Refereed};
use crate::text::{fold, unknown};

fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(" ") }
}

impl<G: Refereed> Runner<'_, G> {
    pub(super) fn expect(&mut self, assertion: &Assertion) -> Result<(), StepError> {
        let reference = self.both.reference;
        let position = self.both.position;
        match assertion {
            Assertion::Legal(actions) => self.expect_legal(actions, true),
            Assertion::Allowed(actions) => self.expect_legal(actions, false),
            Assertion::Refused { action, clause } => self.expect_refusal(action, clause.as_deref()),
            Assertion::Position(text) => {
                let expected =
                    reference.write_position(&reference.read_position(text).map_err(StepError::bad_position)?);
                self.compare("the position", expected, reference.write_position(&position))
            }
            Assertion::State { board, fields } => self.expect_state(board.as_deref(), fields),
            Assertion::Next(who) => {
                if who != "dice" && who != "nobody" {
                    self.seat(who)?;
                }
                let actual = match reference.next(&position) {
                    Next::Seat(seat) => reference.seat_name(seat),
                    Next::Chance => "dice",
                    Next::Over(_) => "nobody",
                };
                self.compare("who acts next", who, fold(actual)).map_err(|error| error.at(who))
            }
            Assertion::Events(events) => events
                .iter()
                .try_for_each(|(name, count)| self.expect_event(name, *count).map_err(|error| error.at(name))),
            Assertion::Winner(who) => {
                // Either partner stands for a pair.
                self.expect_outcome(Outcome::win(reference.team(self.seat(who)?))).map_err(|error| error.at(who))
            }
            Assertion::NoWinner(ending) => {
                self.expect_outcome(if *ending == Ending::Draw { Outcome::DRAW } else { Outcome::BLOCKED })
            }
            Assertion::Turns(turns) => self.compare("the number of turns", turns, self.turns),
        }
    }

    /// Fails unless the two read the same, and then cites the clauses that the latest action put to work.
    fn compare(&self, what: &str, expected: impl ToString, actual: impl ToString) -> Result<(), StepError> {
        let expected = expected.to_string();
        let actual = actual.to_string();
        if expected == actual {
            Ok(())
        } else {
            Err(StepError::new(format!("{what} is not as expected"), expected, actual, self.latest_clauses()))
        }
    }

    fn expect_legal(&mut self, texts: &[String], whole: bool) -> Result<(), StepError> {
        let reference = self.both.reference;
        let position = self.both.position;
        let listed = texts.iter().map(|text| self.action(text)).collect::<Result<Vec<_>, _>>()?;
        let legal = self.both.actions().map_err(StepError::disagreement)?;
        let spell = |actions: &[G::Action]| {
            list(actions.iter().map(|&action| reference.write_action(action)).collect::<BTreeSet<_>>())
        };
        if let Some(at) = listed.iter().position(|action| !legal.contains(action)) {
            let words = texts[..=at].into();
            return Err(StepError {
                expected: spell(&listed),
                actual: spell(&legal),
                words,
                ..self.refusal(listed[at])
            });
        }
        if let Some(&unlisted) = legal.iter().find(|action| whole && !listed.contains(action)) {
            let what = format!("{} is legal too", reference.write_action(unlisted));
            return Err(StepError::new(what, spell(&listed), spell(&legal), self.clauses_of(&position, unlisted)));
        }
        if let Some(exercised) = self.exercised.as_deref_mut() {
            exercised.note_list(reference, &position, &listed);
        }
        Ok(())
    }

    fn expect_refusal(&mut self, text: &str, clause: Option<&str>) -> Result<(), StepError> {
        let action = self.action(text)?;
        let reference = self.both.reference;
        let position = self.both.position;
        let expected = clause.map_or("refused".to_owned(), |clause| format!("refused by {clause}"));
        let clauses: Vec<&str> = reference.refusals(&position, action).iter().map(|refusal| refusal.clause).collect();
        let legal = self.both.actions().map_err(StepError::disagreement)?.contains(&action);
        if legal || clauses.is_empty() {
            return Err(StepError::new(
                format!("{text} is legal"),
                expected,
                "allowed".to_owned(),
                self.clauses_of(&position, action),
            )
            .at(text));
        }
        if let Some(clause) = clause.filter(|clause| !clauses.contains(clause)) {
            return Err(StepError { expected, ..self.refusal(action) }.at(clause));
        }
        // The checked way of playing takes the state by reference, so a refusal cannot have changed it.
        if self.both.fast.play(&self.both.state, action).is_ok() {
            return Err(StepError::disagreement(format!("the fast engine plays {text}")));
        }
        if let Some(exercised) = self.exercised.as_deref_mut() {
            exercised.note_refusal(clause, &clauses);
        }
        Ok(())
    }

    fn expect_state(&self, board: Option<&str>, fields: &[(String, String)]) -> Result<(), StepError> {
        let reference = self.both.reference;
        let position = self.both.position;
        if let Some(board) = board {
            self.compare(
                "the board",
                board,
                reference.write_position(&position).split(' ').next().unwrap_or_default(),
            )?;
        }
        let actual = reference.fields(&position);
        for (name, value) in fields {
            let field = format!("{name}={value}");
            let expected = reference.read_field(name, value).map_err(|cause| StepError::malformed(cause).at(&field))?;
            let actual = actual.iter().find(|(own, _)| fold(own) == *name).map_or("unset", |(_, value)| value);
            // The file was folded when it was read, whatever letter case the game writes.
            let [expected, actual] = [&expected, actual].map(|value| format!("{name}={}", fold(value)));
            self.compare(&format!("`{name}`"), expected, actual).map_err(|error| error.at(&field))?;
        }
        Ok(())
    }

    fn expect_event(&self, name: &str, count: Option<u8>) -> Result<(), StepError> {
        let names = || G::EVENTS.iter().map(|event| event.name());
        let event = names()
            .position(|event| event == name)
            .ok_or_else(|| StepError::malformed(unknown("event", name, names())))?;
        let (.., effects) =
            self.latest.ok_or_else(|| StepError::malformed("no action has been played, so there are no events"))?;
        let actual = effects.count(event);
        self.compare(
            "what the latest action caused",
            format!("{name}={}", count.unwrap_or(actual.max(1))),
            format!("{name}={actual}"),
        )
    }

    fn expect_outcome(&self, expected: Outcome) -> Result<(), StepError> {
        let reference = self.both.reference;
        let describe = |outcome: Outcome| match outcome.winner() {
            Some(seat) => format!("{} wins", reference.seat_name(seat)),
            None => outcome.ending().name().to_owned(),
        };
        let actual = match reference.next(&self.both.position) {
            Next::Over(outcome) => describe(outcome),
            _ => "the game goes on".to_owned(),
        };
        self.compare("the result", describe(expected), actual)
    }
}
