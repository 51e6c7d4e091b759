//! Parqués's positions and actions as text.

use std::fmt;

use super::action::{Action, Part, Place, Roll};
use super::board::{Board, HOME_ROW};
use super::position::{Phase, Position, Token, Turn};
use super::rules::COLOURS;
use crate::text::{Fields, fold, number, quote, require, unknown};

const TURN_FIELDS: [&str; 8] = ["turn", "failed", "doubles", "uncounted", "last", "roll", "ask", "winner"];

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Jail => f.write_str("jail"),
            Place::Track(square) => write!(f, "{square}"),
            Place::Row(square) => write!(f, "h{square}"),
            Place::Home => f.write_str("home"),
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, if self.marked { "*" } else { "" })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Roll::Two(high, low) => write!(f, "{high}-{low}"),
            Roll::One(die) => write!(f, "{die}"),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.from, self.steps)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Roll(roll) => write!(f, "{roll}"),
            Action::Move(part) => write!(f, "{part}"),
            Action::Split(first, second) => write!(f, "{first},{second}"),
            Action::Stopover(part, onward) => write!(f, "{part}+{onward}"),
            Action::Out => f.write_str("out"),
            Action::OutAnd(part) => write!(f, "out,{part}"),
            Action::Crown(place) => write!(f, "crown:{place}"),
            Action::Burn(place) => write!(f, "burn:{place}"),
            Action::Huff(place) => write!(f, "huff:{place}"),
            Action::Waive => f.write_str("waive"),
            Action::Pass => f.write_str("pass"),
        }
    }
}

fn up_to(text: &str, most: u8) -> Option<u8> {
    number(text).filter(|n| (1..=most).contains(n))
}

fn read_place(text: &str, board: &Board) -> Result<Place, String> {
    let place = match (text, text.strip_prefix('h')) {
        ("jail", _) => Some(Place::Jail),
        ("home", _) => Some(Place::Home),
        (_, Some(square)) => up_to(square, HOME_ROW).map(Place::Row),
        (square, None) => up_to(square, board.track()).map(Place::Track),
    };
    place.ok_or_else(|| format!("{} is not `jail`, 1 to {}, `h1` to `h7`, or `home`", quote(text), board.track()))
}

fn read_roll(text: &str) -> Result<Roll, String> {
    let roll = match text.split_once('-') {
        Some((one, other)) => up_to(one, 6).zip(up_to(other, 6)).map(|(a, b)| Roll::Two(a.max(b), a.min(b))),
        None => up_to(text, 6).map(Roll::One),
    };
    roll.ok_or_else(|| format!("{} is not a roll like `5-2` or `4`", quote(text)))
}

fn read_steps(text: &str) -> Result<u8, String> {
    up_to(text, 99).ok_or_else(|| format!("{} is not a number of steps", quote(text)))
}

fn read_part(text: &str, board: &Board) -> Result<Part, String> {
    let (from, steps) = text.split_once('+').ok_or_else(|| format!("{} is not a move like `12+7`", quote(text)))?;
    Ok(Part { from: read_place(from, board)?, steps: read_steps(steps)? })
}

pub(super) fn read_action(text: &str, board: &Board) -> Result<Action, String> {
    let word: String = fold(text).split_whitespace().collect();
    if let Some((verb, place)) = word.split_once(':') {
        return match verb {
            "crown" => read_place(place, board).map(Action::Crown),
            "burn" => read_place(place, board).map(Action::Burn),
            "huff" => read_place(place, board).map(Action::Huff),
            _ => Err(unknown("action", verb, ["crown", "burn", "huff"])),
        };
    }
    match (word.as_str(), word.split_once(','), word.rsplit_once('+')) {
        ("pass", ..) => Ok(Action::Pass),
        ("waive", ..) => Ok(Action::Waive),
        ("out", ..) => Ok(Action::Out),
        (_, Some(("out", part) | (part, "out")), _) => read_part(part, board).map(Action::OutAnd),
        (_, Some((one, other)), _) => {
            let one = read_part(one, board)?;
            let other = read_part(other, board)?;
            Ok(if one.steps < other.steps { Action::Split(other, one) } else { Action::Split(one, other) })
        }
        (_, _, Some((part, onward))) if part.contains('+') => {
            Ok(Action::Stopover(read_part(part, board)?, read_steps(onward)?))
        }
        (part, _, Some(_)) => read_part(part, board).map(Action::Move),
        (roll, ..) if roll.starts_with(|c: char| c.is_ascii_digit()) => read_roll(roll).map(Action::Roll),
        _ => Err(format!(
            "{} is not an action like `5-2`, `12+7`, `12+5,30+2`, `out`, `crown:12`, `huff:12`, `waive` or `pass`",
            quote(text)
        )),
    }
}

fn read_seat(text: &str, board: &Board) -> Result<usize, String> {
    let colours = || board.seats().map(|seat| board.colour(seat));
    colours().position(|colour| colour == text).ok_or_else(|| unknown("player", text, colours()))
}

fn read_tokens(text: &str, board: &Board, seat: usize) -> Result<Vec<Token>, String> {
    let read = |word: &str| {
        let place = read_place(word.strip_suffix('*').unwrap_or(word), board)?;
        Ok(Token { place, marked: word.ends_with('*') })
    };
    let mut tokens = text.split(',').map(read).collect::<Result<Vec<Token>, String>>()?;
    require!(
        tokens.len() == usize::from(board.rules.tokens),
        "a player has {} tokens, not {}",
        board.rules.tokens,
        tokens.len()
    );
    tokens.sort_by_key(|token| (board.progress(seat, token.place), !token.marked));
    Ok(tokens)
}

/// Reads a position that has yet to be validated.
pub(super) fn read_position(text: &str, board: &Board) -> Result<Position, String> {
    let fields = Fields::read(text, &[COLOURS, TURN_FIELDS].concat())?;
    require!(fields.bare.is_empty(), "{} is not a field like `turn=red`", quote(&fields.bare[0]));
    let players: Vec<&str> = board.seats().map(|seat| board.colour(seat)).collect();
    let at_table = format!("at a table of {}", players.join(", "));
    fields.only(|name| players.contains(&name) || TURN_FIELDS.contains(&name), &at_table)?;

    let mut position = Position::bare(&board.rules, 0);
    for (seat, colour) in players.iter().enumerate() {
        let tokens = fields.parse(colour, |text| read_tokens(text, board, seat))?;
        let tokens = tokens.ok_or_else(|| format!("`{colour}` is missing {at_table}"))?;
        position.tokens[seat][..tokens.len()].copy_from_slice(&tokens);
    }
    let seat = |name| fields.parse(name, |text| read_seat(text, board));
    position.phase = match seat("winner")? {
        Some(winner) => {
            fields.only(|name| name == "winner" || players.contains(&name), "in a finished game")?;
            Phase::Won(winner)
        }
        None => Phase::Playing(Turn {
            seat: seat("turn")?.ok_or("the position needs `turn` or `winner`")?,
            failed: fields.count("failed", 2)?,
            doubles: fields.count("doubles", 2)?,
            uncounted: fields.count("uncounted", 1)? == 1,
            last: fields.parse("last", |text| read_place(text, board))?,
            roll: fields.parse("roll", read_roll)?,
            ask: seat("ask")?,
        }),
    };
    Ok(position)
}

fn write_tokens(tokens: &[Token]) -> String {
    tokens.iter().map(Token::to_string).collect::<Vec<_>>().join(",")
}

/// The fields as the notation writes them: the players' tokens, then the rest.
pub(super) fn fields(position: &Position, board: &Board) -> Vec<(String, String)> {
    let colour = |seat| board.colour(seat).to_owned();
    let count = |count: u8| (count > 0).then(|| count.to_string());
    let mut fields: Vec<(&str, Option<String>)> =
        board.seats().map(|seat| (board.colour(seat), Some(write_tokens(position.tokens(seat))))).collect();
    match position.phase {
        Phase::Won(seat) => fields.push(("winner", Some(colour(seat)))),
        Phase::Playing(turn) => fields.extend([
            ("turn", Some(colour(turn.seat))),
            ("failed", count(turn.failed)),
            ("doubles", count(turn.doubles)),
            ("uncounted", count(turn.uncounted.into())),
            ("last", turn.last.map(|place| place.to_string())),
            ("roll", turn.roll.map(|roll| roll.to_string())),
            ("ask", turn.ask.map(colour)),
        ]),
    }
    fields.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}

/// A field's value as [`fields`] writes it.
pub(super) fn read_field(name: &str, value: &str, board: &Board) -> Result<String, String> {
    if let Ok(seat) = read_seat(name, board) {
        return read_tokens(value, board, seat).map(|tokens| write_tokens(&tokens));
    }
    let names = board.seats().map(|seat| board.colour(seat)).chain(TURN_FIELDS);
    require!(TURN_FIELDS.contains(&name), "{}", unknown("field", name, names));
    match (name, value) {
        (_, "0" | "unset") => Ok("unset".to_owned()),
        ("roll", _) => read_roll(value).map(|roll| roll.to_string()),
        _ => Ok(value.to_owned()),
    }
}
