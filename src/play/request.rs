//! What a line that a person types asks for.

use std::path::PathBuf;

use super::table::Table;
use crate::text::{fold, number, quote};

/// Who gives a hint, unless another is named.
pub(crate) const USUAL_HINT: &str = "expert";

pub(super) const HELP: &str = "  NUMBER or ACTION  play a listed action, by its number or in the notation
  hint [AGENT]      see what that agent, or else `expert`, would play
  undo              take back the latest decision that a person made
  board             see the board, its position and the actions again
  save [FILE]       save the game as a record
  quit              leave the table
";

pub(super) enum Request {
    Play(String),
    /// An action that is not on the menu.
    Illegal(String),
    Hint(String),
    Undo,
    Board,
    Save(Option<PathBuf>),
    Help,
    Quit,
    /// An empty line, or a comment.
    Nothing,
}

/// Reads a line typed where `menu` lists the legal actions. The error is the answer to give.
pub(super) fn read(table: &dyn Table, menu: &[String], line: &str) -> Result<Request, String> {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Ok(match (fold(word).as_str(), rest.trim()) {
        ("", "") => Request::Nothing,
        (comment, _) if comment.starts_with('#') => Request::Nothing,
        ("hint", "") => Request::Hint(USUAL_HINT.to_owned()),
        ("hint", agent) => Request::Hint(agent.to_owned()),
        ("undo", "") => Request::Undo,
        ("board", "") => Request::Board,
        ("save", path) => Request::Save((!path.is_empty()).then(|| path.into())),
        ("help" | "?", "") => Request::Help,
        ("quit" | "exit", "") => Request::Quit,
        (digits, "") if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            let listed = number::<usize>(digits).and_then(|number| menu.get(number.checked_sub(1)?));
            let missing = || format!("There is no action {}: the list ends at {}.", quote(digits), menu.len());
            Request::Play(listed.ok_or_else(missing)?.clone())
        }
        _ => match table.read_action(line) {
            Ok(action) if menu.contains(&action) => Request::Play(action),
            Ok(action) => Request::Illegal(action),
            Err(reason) => return Err(format!("Not understood: {reason}. Type `help` for the commands.")),
        },
    })
}

/// Why an action is illegal, and the text of the clause that says so.
pub(super) fn explain(table: &dyn Table, action: &str) -> String {
    let refused = format!("{action} is refused");
    let Some(refusal) = table.refusals(action).into_iter().next() else {
        return refused + ".";
    };
    if refusal.restriction().is_some() {
        return format!("{refused}: {}.", refusal.reason);
    }
    let rule = table.about().clauses().find(|&(name, _)| name == refusal.clause).map_or("", |(_, text)| text);
    format!("{refused}: {refusal}.\n{}", indented(&rule.replace('*', "")))
}

/// A paragraph set in, on lines that fit a narrow terminal.
fn indented(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 78 => line.extend([" ", word]),
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}
