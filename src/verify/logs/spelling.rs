//! The ways in which servers and spreadsheets name files and columns, and write dice.

use std::path::Path;

use crate::text::{fold, number, quote, unknown};

/// What a log's name ends in.
pub(crate) const EXTENSIONS: [&str; 4] = ["jsonl", "ndjson", "csv", "tsv"];

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// A whole number without the `.0` that pandas gives it in a column with blanks. Any other text stays as it is.
pub(super) fn without_point_zero(text: &str) -> &str {
    text.strip_suffix(".0").filter(|digits| number::<u64>(digits).is_some()).unwrap_or(text)
}

/// What a column of a CSV, or a key of a JSON object, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Id,
    /// The game's name, or in a log without ids, its id.
    Game,
    Player,
    /// The player's own name, in a log that gives the colour too.
    Name,
    Action,
    Actions,
    Rules,
    Preset,
    First,
    Position,
    Winner,
    Format,
    Dice,
    Die1,
    Die2,
    From,
    To,
}

/// Each field's names, the surest first.
const NAMES: [(Field, &[&str]); 17] = [
    (Field::Id, &["gameid", "gameindex", "gameno", "gamenumber", "matchid", "idpartida", "match", "partida"]),
    (Field::Game, &["game", "juego"]),
    (Field::Player, &["colour", "color", "playercolour", "playercolor", "player", "actor", "jugador"]),
    (Field::Name, &["player", "actor", "jugador", "playername"]),
    (Field::Action, &["action", "accion", "move", "play", "jugada"]),
    (Field::Actions, &["actions", "moves", "steps"]),
    (Field::Rules, &["rules"]),
    (Field::Preset, &["preset"]),
    (Field::First, &["first"]),
    (Field::Position, &["startposition"]),
    (Field::Winner, &["winner"]),
    (Field::Format, &["format"]),
    (Field::Dice, &["dice", "roll", "dados"]),
    (Field::Die1, &["die1", "dice1", "d1", "dado1"]),
    (Field::Die2, &["die2", "dice2", "d2", "dado2"]),
    (Field::From, &["from", "fromsquare", "desde", "origen"]),
    (Field::To, &["to", "tosquare", "hasta", "destino"]),
];

/// The fields as a user names them, in the same order.
const FIELDS: [&str; NAMES.len()] = [
    "game_id",
    "game",
    "player",
    "name",
    "action",
    "actions",
    "rules",
    "preset",
    "first",
    "start_position",
    "winner",
    "format",
    "dice",
    "die1",
    "die2",
    "from",
    "to",
];

/// A name without its letter case, accents, spaces and punctuation.
fn plain(name: &str) -> String {
    fold(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// A user's own name for a column or a key.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    field: Field,
    pub(super) name: String,
}

impl std::str::FromStr for Column {
    type Err = String;

    fn from_str(text: &str) -> Result<Column, String> {
        let pair = text.split_once('=').filter(|(_, name)| !plain(name).is_empty());
        let (field, name) =
            pair.ok_or_else(|| format!("expected FIELD=NAME, like game_id=mesa, not {}", quote(text)))?;
        let at = FIELDS.iter().position(|known| plain(known) == plain(field));
        at.map(|at| Column { field: NAMES[at].0, name: name.trim().to_owned() })
            .ok_or_else(|| unknown("field", field, FIELDS))
    }
}

/// Where each field is among some names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Places([Option<usize>; NAMES.len()]);

impl Places {
    /// `names_game` says whether the value at a place is a game's name.
    pub(super) fn among<'a>(
        names: impl Iterator<Item = &'a str>,
        own: &[Column],
        names_game: impl Fn(usize) -> bool,
    ) -> Places {
        let mut names: Vec<String> = names.map(plain).collect();
        let place_of =
            |column: &Column| Some((column.field, names.iter().position(|name| *name == plain(&column.name))?));
        let mapped: Vec<(Field, usize)> = own.iter().filter_map(place_of).collect();
        // A column that the user has named holds nothing else, whatever it is called.
        mapped.iter().for_each(|&(_, at)| names[at].clear());
        let find = |wanted: &&str| names.iter().position(|name| name == wanted);
        let mut places = NAMES.map(|(_, spellings)| spellings.iter().find_map(find));
        mapped.into_iter().for_each(|(field, at)| places[field as usize] = Some(at));
        if places[Field::Id as usize].is_none() {
            // Beside a column of games' ids, a bare `id` would be the row's own.
            places[Field::Id as usize] = places[Field::Game as usize].take_if(|at| !names_game(*at)).or(find(&"id"));
        }
        if places[Field::Name as usize] == places[Field::Player as usize] {
            places[Field::Name as usize] = None;
        }
        Places(places)
    }

    pub(super) fn of(&self, field: Field) -> Option<usize> {
        self.0[field as usize]
    }

    /// Whether there is somewhere for what was done to stand.
    pub(super) fn has_deeds(&self) -> bool {
        [Field::Action, Field::From, Field::Dice, Field::Die1].into_iter().any(|field| self.of(field).is_some())
    }

    /// Whether a user's column is among them.
    pub(super) fn has(names: &[String], column: &Column) -> bool {
        names.iter().any(|name| plain(name) == plain(&column.name))
    }
}
