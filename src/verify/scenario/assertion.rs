//! What a scenario can assert.

use super::fault::StepError;
use crate::game::Ending;
use crate::text::{number, quote, unknown};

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
    pub(super) fn read(text: &str, board: Option<String>) -> Result<Assertion, StepError> {
        let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
        let words: Vec<&str> = rest.split_whitespace().collect();
        let owned = || words.iter().map(|&word| word.to_owned()).collect();
        if !KINDS.contains(&kind) {
            return Err(StepError::malformed(unknown("assertion", kind, KINDS)).at(kind));
        }
        Ok(match (kind, words.as_slice()) {
            ("blocked", []) => Assertion::NoWinner(Ending::Blocked),
            ("draw", []) => Assertion::NoWinner(Ending::Draw),
            ("board", _) | ("state", [_, ..]) => {
                let field = |word: &&str| {
                    let (name, value) =
                        word.split_once('=').ok_or_else(|| StepError::is_not(word, "a field like `turn=red`"))?;
                    Ok((name.to_owned(), value.to_owned()))
                };
                Assertion::State { board, fields: words.iter().map(field).collect::<Result<_, StepError>>()? }
            }
            (_, []) => return Err(StepError::malformed(format!("`expect {kind}` needs something after it"))),
            ("legal", ["none"]) => Assertion::Legal(Vec::new()),
            ("legal", _) => Assertion::Legal(owned()),
            ("allowed", _) => Assertion::Allowed(owned()),
            ("refused", &[action]) => Assertion::Refused { action: action.to_owned(), clause: None },
            ("refused", &[action, "by", clause]) => {
                Assertion::Refused { action: action.to_owned(), clause: Some(clause.to_owned()) }
            }
            ("refused", _) => {
                return Err(StepError::malformed(
                    "write `expect refused ACTION`, or `expect refused ACTION by CLAUSE`",
                )
                .at(rest));
            }
            ("position", _) => Assertion::Position(rest.to_owned()),
            ("next", &[who]) => Assertion::Next(who.to_owned()),
            ("winner", &[who]) => Assertion::Winner(who.to_owned()),
            ("turns", &[turns]) => Assertion::Turns(number(turns).ok_or_else(|| StepError::is_not(turns, "a number"))?),
            ("events", _) => {
                let event = |word: &&str| match word.split_once('=') {
                    None => Ok(((*word).to_owned(), None)),
                    Some((name, count)) => Ok((
                        name.to_owned(),
                        Some(number(count).ok_or_else(|| StepError::is_not(count, "a count").at(name))?),
                    )),
                };
                Assertion::Events(words.iter().map(event).collect::<Result<_, StepError>>()?)
            }
            _ => {
                return Err(StepError::malformed(format!("{} is too much after `expect {kind}`", quote(rest))).at(rest));
            }
        })
    }
}
