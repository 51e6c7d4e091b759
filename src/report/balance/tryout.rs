//! Trying a study's advice at a table: its rule sheet, how to play it, and how people's games went.

use super::report::Report;
use crate::game::Record;

/// What a study's folder has besides its results, for a game that can be played at a table.
pub(crate) struct Tryout {
    /// The page of the advised variant's rules, if the game has one.
    pub(crate) sheet: Option<String>,
    pub(crate) playtests: Vec<Playtest>,
}

/// A finished game in which a person played.
pub(crate) struct Playtest {
    pub(crate) variant: usize,
    pub(crate) record: Record,
    /// Whether a person took each seat at the start.
    pub(crate) people: Vec<bool>,
    pub(crate) is_helped: bool,
}

impl Report<'_> {
    pub(crate) fn advised(&self) -> usize {
        self.findings.recommendations[0].variant.unwrap_or(0)
    }
}
