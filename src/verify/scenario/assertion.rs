//! What a scenario can assert, and how each assertion is judged.

use std::collections::BTreeSet;

use super::run::{Miss, Run};
use crate::game::{Ending, Game, Next, Notation, Outcome, Probe, Referee, Refereed};
use crate::text::{number, quote, require, unknown};

const KINDS: [&str; 12] = [
    "legal", "allowed", "refused", "position", "board", "state", "next", "events", "winner", "draw", "blocked", "turns",
];

#[derive(Clone, Debug)]
pub(super) enum Assertion {
    Legal(Vec<String>),
    Allowed(Vec<String>),
    Refused {
        action: String,
        clause: Option<String>,
    },
    Position(String),
    /// Some fields of the position, and perhaps its board.
    State {
        board: Option<String>,
        fields: Vec<(String, String)>,
    },
    Next(String),
    /// Each event, with its count if one is given.
    Events(Vec<(String, Option<u8>)>),
    Winner(String),
    NoWinner(Ending),
    Turns(u32),
}

impl Assertion {
    /// Reads what follows `expect`.
    pub(super) fn read(text: &str, board: Option<String>) -> Result<Assertion, String> {
        let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
        let words: Vec<&str> = rest.split_whitespace().collect();
        let owned = || words.iter().map(|&word| word.to_owned()).collect();
        require!(KINDS.contains(&kind), "{}", unknown("assertion", kind, KINDS));
        Ok(match (kind, words.as_slice()) {
            ("blocked", []) => Assertion::NoWinner(Ending::Blocked),
            ("draw", []) => Assertion::NoWinner(Ending::Draw),
            ("board", _) | ("state", [_, ..]) => {
                let field = |word: &&str| {
                    let (name, value) = word
                        .split_once('=')
                        .ok_or_else(|| format!("{} is not a field like `turn=red`", quote(word)))?;
                    Ok((name.to_owned(), value.to_owned()))
                };
                Assertion::State { board, fields: words.iter().map(field).collect::<Result<_, String>>()? }
            }
            (_, []) => return Err(format!("`expect {kind}` needs something after it")),
            ("legal", ["none"]) => Assertion::Legal(Vec::new()),
            ("legal", _) => Assertion::Legal(owned()),
            ("allowed", _) => Assertion::Allowed(owned()),
            ("refused", &[action]) => Assertion::Refused { action: action.to_owned(), clause: None },
            ("refused", &[action, "by", clause]) => {
                Assertion::Refused { action: action.to_owned(), clause: Some(clause.to_owned()) }
            }
            ("refused", _) => {
                return Err("write `expect refused ACTION`, or `expect refused ACTION by CLAUSE`".to_owned());
            }
            ("position", _) => Assertion::Position(rest.to_owned()),
            ("next", &[who]) => Assertion::Next(who.to_owned()),
            ("winner", &[who]) => Assertion::Winner(who.to_owned()),
            ("turns", &[turns]) => {
                Assertion::Turns(number(turns).ok_or_else(|| format!("{} is not a number", quote(turns)))?)
            }
            ("events", _) => {
                let event = |word: &&str| match word.split_once('=') {
                    None => Ok(((*word).to_owned(), None)),
                    Some((name, count)) => Ok((
                        name.to_owned(),
                        Some(number(count).ok_or_else(|| format!("{} is not a count", quote(count)))?),
                    )),
                };
                Assertion::Events(words.iter().map(event).collect::<Result<_, String>>()?)
            }
            _ => return Err(format!("{} is too much after `expect {kind}`", quote(rest))),
        })
    }
}

fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(" ") }
}

impl<G: Refereed> Run<'_, G> {
    pub(super) fn judge(&mut self, assertion: &Assertion) -> Result<(), Miss> {
        let (reference, position) = (self.both.reference, self.both.position);
        match assertion {
            Assertion::Legal(actions) => self.judge_legal(actions, true),
            Assertion::Allowed(actions) => self.judge_legal(actions, false),
            Assertion::Refused { action, clause } => self.judge_refusal(action, clause.as_deref()),
            Assertion::Position(text) => {
                let expected = reference.write_position(&reference.read_position(text).map_err(Miss::malformed)?);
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
                self.compare("who acts next", who, actual)
            }
            Assertion::Events(events) => events.iter().try_for_each(|(name, count)| self.judge_event(name, *count)),
            Assertion::Winner(who) => self.judge_outcome(Outcome::win(self.seat(who)?)),
            Assertion::NoWinner(ending) => {
                self.judge_outcome(if *ending == Ending::Draw { Outcome::DRAW } else { Outcome::BLOCKED })
            }
            Assertion::Turns(turns) => self.compare("the number of turns", turns, self.turns),
        }
    }

    /// Fails unless the two read the same, and then cites the clauses that the latest action put to work.
    fn compare(&self, what: &str, expected: impl ToString, actual: impl ToString) -> Result<(), Miss> {
        let (expected, actual) = (expected.to_string(), actual.to_string());
        if expected == actual {
            Ok(())
        } else {
            Err(Miss::new(format!("{what} is not as expected"), expected, actual, self.latest_clauses()))
        }
    }

    fn judge_legal(&mut self, listed: &[String], whole: bool) -> Result<(), Miss> {
        let (reference, position) = (self.both.reference, self.both.position);
        let listed = listed.iter().map(|text| self.action(text)).collect::<Result<Vec<_>, _>>()?;
        let legal = self.both.actions().map_err(Miss::disagreement)?;
        let spell = |actions: &[G::Action]| {
            list(actions.iter().map(|&action| reference.write_action(action)).collect::<BTreeSet<_>>())
        };
        if let Some(&refused) = listed.iter().find(|action| !legal.contains(action)) {
            return Err(Miss { expected: spell(&listed), actual: spell(&legal), ..self.refusal(refused) });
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
        let (action, reference, position) = (self.action(text)?, self.both.reference, self.both.position);
        let expected = clause.map_or("refused".to_owned(), |clause| format!("refused by {clause}"));
        let clauses: Vec<&str> = reference.refusals(&position, action).iter().map(|refusal| refusal.clause).collect();
        let legal = self.both.actions().map_err(Miss::disagreement)?.contains(&action);
        if legal || clauses.is_empty() {
            return Err(Miss::new(
                format!("{text} is legal"),
                expected,
                "allowed".to_owned(),
                self.clauses_of(&position, action),
            ));
        }
        if clause.is_some_and(|clause| !clauses.contains(&clause)) {
            return Err(Miss { expected, ..self.refusal(action) });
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
        let (reference, position) = (self.both.reference, self.both.position);
        if let Some(board) = board {
            self.compare(
                "the board",
                board,
                reference.write_position(&position).split(' ').next().unwrap_or_default(),
            )?;
        }
        let actual = reference.fields(&position);
        for (name, value) in fields {
            let expected = reference.read_field(name, value).map_err(Miss::malformed)?;
            let actual = actual.iter().find(|(field, _)| field == name).map_or("unset", |(_, value)| value);
            self.compare(&format!("`{name}`"), format!("{name}={expected}"), format!("{name}={actual}"))?;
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
