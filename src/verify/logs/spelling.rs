//! The ways in which servers and spreadsheets name files and columns, and write dice.

use std::path::Path;

use crate::text::{fold, number};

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
pub(super) enum Field {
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
}

/// Each field's names, the surest first.
const NAMES: [(Field, &[&str]); 12] = [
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
];

/// Where each field is among some names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Places([Option<usize>; NAMES.len()]);

impl Places {
    /// `names_game` says whether the value at a place is a game's name.
    pub(super) fn among<'a>(names: impl Iterator<Item = &'a str>, names_game: impl Fn(usize) -> bool) -> Places {
        let plain = |name| fold(name).replace(|c: char| !c.is_alphanumeric(), "");
        let names: Vec<String> = names.map(plain).collect();
        let find = |wanted: &&str| names.iter().position(|name| name == wanted);
        let mut places = NAMES.map(|(_, spellings)| spellings.iter().find_map(find));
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
}

/// The dice in a text like `5-2`, `2,5`, `[5, 2]`, `roll 4`, or one of the dates that a spreadsheet makes of `5-2`.
/// Since their order means nothing, neither does the order of day and month.
pub(super) fn dice(text: &str) -> Option<Vec<u8>> {
    const MONTHS: [&[&str]; 6] = [&["jan", "ene"], &["feb"], &["mar"], &["apr", "abr"], &["may"], &["jun"]];
    let text = fold(text);
    let text = text.trim_end_matches("00:00:00").trim_end_matches('t');
    let words = text.split([' ', '-', ',', ';', '/', '.', ':', '[', ']', '(', ')']);
    let mut words: Vec<&str> = words.filter(|word| !["", "roll", "dice"].contains(word)).collect();
    if words.len() == 3 {
        let year = words.iter().position(|word| word.len() > 1 && number::<u16>(word).is_some_and(|year| year > 6))?;
        words.remove(year);
    }
    let month = |word: &str| (1..).zip(MONTHS).find_map(|(die, names)| names.contains(&word).then_some(die));
    let die = |word: &&str| number(word).or_else(|| month(word)).filter(|die| (1..=6).contains(die));
    words.iter().map(die).collect::<Option<Vec<u8>>>().filter(|dice| (1..=2).contains(&dice.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_survive_servers_and_spreadsheets() {
        for text in ["5-2", "2,5", "[5, 2]", "Roll 2 5", "5-Feb", "02-may", "5/2/2026", "2026-05-02 00:00:00", "5.2.26"]
        {
            assert_eq!(dice(text).map(|dice| dice.iter().product::<u8>()), Some(10), "{text}");
        }
        for text in ["5+2", "7-1", "1-2-3", "pass", "", "12"] {
            assert_eq!(dice(text), None, "{text}");
        }
    }
}
