//! How each assertion is judged.

use std::collections::BTreeSet;

use super::assertion::Assertion;
use super::fault::Miss;
use super::runner::Runner;
use crate::game::{Ending, Game, Next, Notation, Outcome, Probe, Referee, Refereed};
use crate::text::{fold, unknown};

fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(" ") }
}

impl<G: Refereed> Runner<'_, G> {
    pub(super) fn judge(&mut self, assertion: &Assertion) -> Result<(), Miss> {
        let reference = self.both.reference;
        let position = self.both.position;
        match assertion {
            Assertion::Legal(actions) => self.judge_legal(actions, true),
            Assertion::Allowed(actions) => self.judge_legal(actions, false),
            Assertion::Refused { action, clause } => self.judge_refusal(action, clause.as_deref()),
            Assertion::Position(text) => {
                let expected = reference.write_position(&reference.read_position(text).map_err(Miss::bad_position)?);
                self.compare("the position", expected, reference.write_position(&position))
            }
            Assertion::State { board, fields } => self.judge_state(board.as_deref(), fields),
            Assertion::Next(who) => {
                if who != "dice" && who != "nobody" {
                    self.seat(who)?;
                }
                let actual = match reference.next(&position) {
                    Next::Seat(seat) => reference.seat_name(seat),
                    Next::Chance => "dice",
                    Next::Over(_) => "nobody",
                };
                self.compare("who acts next", who, fold(actual)).map_err(|miss| miss.at(who))
            }
            Assertion::Events(events) => {
                events.iter().try_for_each(|(name, count)| self.judge_event(name, *count).map_err(|miss| miss.at(name)))
            }
            Assertion::Winner(who) => {
                // Either partner stands for a pair.
                self.judge_outcome(Outcome::win(reference.team(self.seat(who)?))).map_err(|miss| miss.at(who))
            }
            Assertion::NoWinner(ending) => {
                self.judge_outcome(if *ending == Ending::Draw { Outcome::DRAW } else { Outcome::BLOCKED })
            }
            Assertion::Turns(turns) => self.compare("the number of turns", turns, self.turns),
        }
    }

    /// Fails unless the two read the same, and then cites the clauses that the latest action put to work.
    fn compare(&self, what: &str, expected: impl ToString, actual: impl ToString) -> Result<(), Miss> {
        let expected = expected.to_string();
        let actual = actual.to_string();
        if expected == actual {
            Ok(())
        } else {
            Err(Miss::new(format!("{what} is not as expected"), expected, actual, self.latest_clauses()))
        }
    }

    fn judge_legal(&mut self, texts: &[String], whole: bool) -> Result<(), Miss> {
        let reference = self.both.reference;
        let position = self.both.position;
        let listed = texts.iter().map(|text| self.action(text)).collect::<Result<Vec<_>, _>>()?;
        let legal = self.both.actions().map_err(Miss::disagreement)?;
        let spell = |actions: &[G::Action]| {
            list(actions.iter().map(|&action| reference.write_action(action)).collect::<BTreeSet<_>>())
        };
        if let Some(at) = listed.iter().position(|action| !legal.contains(action)) {
            let words = texts[..=at].into();
            return Err(Miss { expected: spell(&listed), actual: spell(&legal), words, ..self.refusal(listed[at]) });
        }
        if let Some(&unlisted) = legal.iter().find(|action| whole && !listed.contains(action)) {
            let what = format!("{} is legal too", reference.write_action(unlisted));
            return Err(Miss::new(what, spell(&listed), spell(&legal), self.clauses_of(&position, unlisted)));
        }
        if let Some(evidence) = self.evidence.as_deref_mut() {
            evidence.note_list(reference, &position, &listed);
        }
        Ok(())
    }

    fn judge_refusal(&mut self, text: &str, clause: Option<&str>) -> Result<(), Miss> {
        let action = self.action(text)?;
        let reference = self.both.reference;
        let position = self.both.position;
        let expected = clause.map_or("refused".to_owned(), |clause| format!("refused by {clause}"));
        let clauses: Vec<&str> = reference.refusals(&position, action).iter().map(|refusal| refusal.clause).collect();
        let legal = self.both.actions().map_err(Miss::disagreement)?.contains(&action);
        if legal || clauses.is_empty() {
            return Err(Miss::new(
                format!("{text} is legal"),
                expected,
                "allowed".to_owned(),
                self.clauses_of(&position, action),
            )
            .at(text));
        }
        if let Some(clause) = clause.filter(|clause| !clauses.contains(clause)) {
            return Err(Miss { expected, ..self.refusal(action) }.at(clause));
        }
        // The checked way of playing takes the state by reference, so a refusal cannot have changed it.
        if self.both.fast.play(&self.both.state, action).is_ok() {
            return Err(Miss::disagreement(format!("the fast engine plays {text}")));
        }
        if let Some(evidence) = self.evidence.as_deref_mut() {
            evidence.note_refusal(clause, &clauses);
        }
        Ok(())
    }

    fn judge_state(&self, board: Option<&str>, fields: &[(String, String)]) -> Result<(), Miss> {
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
            let expected = reference.read_field(name, value).map_err(|cause| Miss::malformed(cause).at(&field))?;
            let actual = actual.iter().find(|(own, _)| fold(own) == *name).map_or("unset", |(_, value)| value);
            // The file was folded when it was read, whatever letter case the game writes.
            let [expected, actual] = [&expected, actual].map(|value| format!("{name}={}", fold(value)));
            self.compare(&format!("`{name}`"), expected, actual).map_err(|miss| miss.at(&field))?;
        }
        Ok(())
    }

    fn judge_event(&self, name: &str, count: Option<u8>) -> Result<(), Miss> {
        let names = || G::EVENTS.iter().map(|event| event.name());
        let event =
            names().position(|event| event == name).ok_or_else(|| Miss::malformed(unknown("event", name, names())))?;
        let (.., effects) =
            self.latest.ok_or_else(|| Miss::malformed("no action has been played, so there are no events"))?;
        let actual = effects.count(event);
        self.compare(
            "what the latest action caused",
            format!("{name}={}", count.unwrap_or(actual.max(1))),
            format!("{name}={actual}"),
        )
    }

    fn judge_outcome(&self, expected: Outcome) -> Result<(), Miss> {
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
