//! The ways in which servers and spreadsheets name files and columns, and write dice.

use std::path::Path;

use crate::text::{fold, number, quote, require, unknown};

/// What a log's name ends in.
pub(crate) const EXTENSIONS: [&str; 4] = ["jsonl", "ndjson", "csv", "tsv"];

/// The most names of a log's own that an error lists.
pub(super) const MAX_LISTED: usize = 40;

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
    /// The dice too, unless it counts the rolls.
    Roll,
    Die1,
    Die2,
    From,
    To,
}

/// Each field, as `--column` calls it, and the names that logs give it, the surest first.
const FIELDS: [(Field, &str, &[&str]); 18] = [
    (
        Field::Id,
        "game_id",
        &["gameid", "gameindex", "gameno", "gamenumber", "matchid", "idpartida", "match", "partida"],
    ),
    (Field::Game, "game", &["game", "juego"]),
    (Field::Player, "player", &["colour", "color", "playercolour", "playercolor", "player", "actor", "jugador"]),
    (Field::Name, "name", &["player", "actor", "jugador", "playername"]),
    (Field::Action, "action", &["action", "accion", "move", "play", "jugada"]),
    (Field::Actions, "actions", &["actions", "moves", "steps"]),
    (Field::Rules, "rules", &["rules"]),
    (Field::Preset, "preset", &["preset"]),
    (Field::First, "first", &["first"]),
    (Field::Position, "start_position", &["startposition"]),
    (Field::Winner, "winner", &["winner"]),
    (Field::Format, "format", &["format"]),
    (Field::Dice, "dice", &["dice", "dados"]),
    (Field::Roll, "roll", &["roll"]),
    (Field::Die1, "die1", &["die1", "dice1", "d1", "dado1"]),
    (Field::Die2, "die2", &["die2", "dice2", "d2", "dado2"]),
    (Field::From, "from", &["from", "fromsquare", "desde", "origen"]),
    (Field::To, "to", &["to", "tosquare", "hasta", "destino"]),
];

/// The fields in which what was done can stand.
pub(super) const ACTION_FIELDS: [Field; 5] = [Field::Action, Field::From, Field::Dice, Field::Roll, Field::Die1];

/// A name without its letter case, accents, spaces and punctuation.
fn plain(name: &str) -> String {
    fold(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// A user's own name for a column or a key. An empty name says that the log has no such field.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(super) field: Field,
    pub(super) name: String,
}

impl Column {
    /// Refuses columns of which one would undo another.
    pub(crate) fn check_distinct(columns: &[Column]) -> Result<(), String> {
        for (at, column) in columns.iter().enumerate() {
            for earlier in &columns[..at] {
                require!(earlier.field != column.field, "`{}` is given twice", FIELDS[column.field as usize].1);
                require!(!earlier.is_called(&column.name), "{} is given for two fields", quote(&column.name));
            }
        }
        Ok(())
    }

    fn is_called(&self, name: &str) -> bool {
        !self.name.is_empty() && plain(&self.name) == plain(name)
    }

    /// Whether a log with these columns or keys has all that the user has said.
    pub(super) fn is_among<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> bool {
        self.name.is_empty() || names.into_iter().any(|name| self.is_called(name))
    }

    /// The message for a log that lacks it. `what` is `column` or `key`.
    pub(super) fn missing(&self, what: &str, names: &[String]) -> String {
        let names = names.iter().take(MAX_LISTED).map(|name| name.replace(char::is_control, " "));
        format!("in --column: {}", unknown(what, &self.name, names))
    }
}

impl std::str::FromStr for Column {
    type Err = String;

    fn from_str(text: &str) -> Result<Column, String> {
        let malformed = || format!("expected FIELD=NAME, like game_id=mesa, not {}", quote(text));
        let (field, name) = text.split_once('=').ok_or_else(malformed)?;
        require!(name.trim().is_empty() || !plain(name).is_empty(), "{}", malformed());
        match FIELDS.iter().find(|(_, known, _)| plain(known) == plain(field)) {
            Some(&(field, ..)) => Ok(Column { field, name: name.trim().to_owned() }),
            None => Err(unknown("field", field, FIELDS.map(|(_, name, _)| name))),
        }
    }
}

/// Where each field is among some names.
#[derive(Clone, Copy, Debug)]
pub(super) struct FieldMap([Option<usize>; FIELDS.len()]);

impl FieldMap {
    /// `names_game` says whether the value at a place is a game's name.
    pub(super) fn among<'a>(
        names: impl Iterator<Item = &'a str>,
        own: &[Column],
        names_game: impl Fn(usize) -> bool,
    ) -> FieldMap {
        let mut names: Vec<String> = names.map(plain).collect();
        let place_of = |column: &Column| (column.field, names.iter().position(|name| column.is_called(name)));
        let mapped: Vec<(Field, Option<usize>)> = own.iter().map(place_of).collect();
        // A column that the user has named holds nothing else, whatever it is called.
        for at in mapped.iter().filter_map(|&(_, at)| at) {
            names[at].clear();
        }
        let find = |wanted: &&str| names.iter().position(|name| name == wanted);
        let mut fields = FIELDS.map(|(.., spellings)| spellings.iter().find_map(find));
        for (field, at) in mapped {
            fields[field as usize] = at;
        }
        if fields[Field::Id as usize].is_none() {
            // Beside a column of games' ids, a bare `id` would be the row's own.
            fields[Field::Id as usize] = fields[Field::Game as usize].take_if(|at| !names_game(*at)).or(find(&"id"));
        }
        // A name is a field of its own only beside a colour.
        if fields[Field::Player as usize].is_none_or(|player| fields[Field::Name as usize] == Some(player)) {
            fields[Field::Player as usize] = fields[Field::Name as usize].take();
        }
        FieldMap(fields)
    }

    pub(super) fn of(&self, field: Field) -> Option<usize> {
        self.0[field as usize]
    }

    /// Whether there is somewhere for what was done to stand.
    pub(super) fn has_actions(&self) -> bool {
        ACTION_FIELDS.into_iter().any(|field| self.of(field).is_some())
    }
}
