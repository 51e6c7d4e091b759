//! What a log's records say of a game as a whole.

use std::borrow::Cow;

use super::columns::{Field, without_point_zero};
use crate::text::{is_missing, number, quote, require};

/// The version of both formats.
pub(super) const FORMAT: u32 = 1;

/// The longest id, and the longest value in a header, in bytes.
pub(super) const MAX_VALUE: usize = 1000;

/// What is not said is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GameHeader {
    pub(super) game: String,
    pub(super) preset: String,
    pub(super) rules: String,
    pub(super) first: String,
    pub(super) position: String,
}

impl GameHeader {
    /// The header of a game's first record.
    pub(super) fn read<'t>(record: impl Fn(Field) -> Cow<'t, str>) -> Result<GameHeader, String> {
        GameHeader::default().amended(record).map(Option::unwrap_or_default)
    }

    /// This header with what a record says in place of its own, unless the record has nothing new.
    pub(super) fn amended<'t>(&self, record: impl Fn(Field) -> Cow<'t, str>) -> Result<Option<GameHeader>, String> {
        let format = record(Field::Format);
        if !is_missing(&format) {
            let version = number::<u64>(without_point_zero(&format));
            let found = || version.map_or_else(|| quote(&format), |version| version.to_string());
            require!(version == Some(FORMAT.into()), "this fairboard reads format {FORMAT}, not {}", found());
        }
        let mut amended: Option<GameHeader> = None;
        let mut amend = |field, known: &str, place: fn(&mut GameHeader) -> &mut String| -> Result<(), String> {
            let value = record(field);
            if !is_missing(&value) && value != known {
                require!(value.len() <= MAX_VALUE, "a game's name, rules and start are at most {MAX_VALUE} bytes each");
                *place(amended.get_or_insert_with(|| self.clone())) = value.into_owned();
            }
            Ok(())
        };
        amend(Field::Game, &self.game, |header| &mut header.game)?;
        amend(Field::Preset, &self.preset, |header| &mut header.preset)?;
        amend(Field::Rules, &self.rules, |header| &mut header.rules)?;
        amend(Field::First, &self.first, |header| &mut header.first)?;
        amend(Field::Position, &self.position, |header| &mut header.position)?;
        Ok(amended)
    }

    /// The preset and the options as one text, like `preset=traditional players=2`.
    pub(super) fn options(&self) -> String {
        if self.preset.is_empty() { self.rules.clone() } else { format!("preset={} {}", self.preset, self.rules) }
    }
}
