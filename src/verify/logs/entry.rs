//! One row of a game, however its columns divide it.

use std::borrow::Cow;

use super::spelling::{Field, without_point_zero};
use crate::text::{fold, is_missing, number};

/// What joins the two squares of a move that a log gives as columns.
pub(super) const BETWEEN: char = '>';

/// What a column of actions says where it only names the kind of row, and the other columns tell the rest.
const KINDS: [&str; 6] = ["move", "roll", "mover", "movimiento", "tirada", "lanzar"];

/// Any of these may be empty.
#[derive(Default)]
pub(super) struct Entry<'t> {
    pub(super) player: Cow<'t, str>,
    /// The player's own name, where `player` is the colour.
    pub(super) name: Cow<'t, str>,
    pub(super) action: Cow<'t, str>,
    /// The roll, where it has columns of its own.
    pub(super) dice: Cow<'t, str>,
}

impl<'t> Entry<'t> {
    pub(super) fn read(record: impl Fn(Field) -> Cow<'t, str>) -> Entry<'t> {
        let given = |field| Some(record(field)).filter(|value| !value.is_empty() && !is_missing(value));
        let pair =
            |[one, other]: [&str; 2], sign| format!("{}{sign}{}", without_point_zero(one), without_point_zero(other));
        let dice = match (given(Field::Die1), given(Field::Die2).filter(|die| without_point_zero(die) != "0")) {
            (Some(one), Some(other)) => pair([&one, &other], '-').into(),
            (Some(die), None) | (None, Some(die)) => without_point_zero(&die).to_owned().into(),
            (None, None) => given(Field::Dice).unwrap_or_default(),
        };
        let mut action = record(Field::Action);
        let squares = [given(Field::From), given(Field::To)];
        if (!dice.is_empty() || squares != [None, None])
            && (is_missing(&action) || KINDS.contains(&fold(&action).as_str()))
        {
            let squares = Some(squares).filter(|squares| *squares != [None, None]);
            let written =
                squares.map(|squares| pair(squares.each_ref().map(|it| it.as_deref().unwrap_or("")), BETWEEN));
            action = written.unwrap_or_default().into();
        }
        Entry { player: record(Field::Player), name: record(Field::Name), action, dice }
    }

    /// Whether it has a player, an action or a roll. A row of totals may have any number under the dice.
    pub(super) fn says_anything(&self) -> bool {
        !(self.player.is_empty() && self.action.is_empty()) || read_dice(&self.dice).is_some()
    }

    /// What the row says was done, or else rolled.
    pub(super) fn gist(&self) -> &str {
        if self.action.is_empty() { &self.dice } else { &self.action }
    }
}

/// The dice in a text like `5-2`, `2,5`, `[5, 2]`, `roll 4`, or one of the dates that a spreadsheet makes of `5-2`.
/// Since their order means nothing, neither does the order of day and month.
pub(super) fn read_dice(text: &str) -> Option<Vec<u8>> {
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
            assert_eq!(read_dice(text).map(|dice| dice.iter().product::<u8>()), Some(10), "{text}");
        }
        for text in ["5+2", "7-1", "1-2-3", "pass", "", "12"] {
            assert_eq!(read_dice(text), None, "{text}");
        }
    }
}
