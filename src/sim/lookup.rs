//! Finding a game's row in a run's CSV, whatever a spreadsheet has since made of the file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::rows::{ACTION_LIST, Layout};
use crate::game::Record;
use crate::text::{Csv, Lines, SourceError, fold, is_missing, quote, require};

/// The column by which the header is known, and a game is found.
const INDEX: &str = "game_index";

/// How many lines are searched for the header.
const MAX_TITLES: usize = 1000;

/// Whether two cells hold the same word, the same number however it is written, or nothing.
fn same(one: &str, other: &str) -> bool {
    let number = |cell: &str| fold(cell).replace(',', ".").parse::<f64>().ok();
    let are_blank = is_missing(one) && is_missing(other);
    are_blank || fold(one) == fold(other) || number(one).is_some_and(|value| number(other) == Some(value))
}

/// The cells of one row, each after its column's name.
pub(crate) struct StoredRow(Vec<(String, String)>);

impl StoredRow {
    pub(crate) fn find(path: &Path, index: u64) -> Result<StoredRow, SourceError> {
        let file = File::open(path).map_err(|cause| format!("cannot be read: {cause}"));
        file.and_then(|file| StoredRow::read(file, index)).map_err(|cause| SourceError::new(path.display(), cause))
    }

    fn read(input: impl Read, index: u64) -> Result<StoredRow, String> {
        let mut lines = Lines::new(input);
        let place_of_index = |names: &[String]| names.iter().position(|name| fold(name) == INDEX);
        let mut csv = loop {
            require!(lines.number < MAX_TITLES && lines.advance()?, "has no column `{INDEX}`");
            if let Some(csv) = Csv::with_header(lines.text()?, |names| place_of_index(names).is_some()) {
                break csv;
            }
        };
        let (place, wanted) = (place_of_index(&csv.names).unwrap_or_default(), index.to_string());
        while lines.advance()? {
            // A spoilt row matters only if it is the one wanted, which is then not found.
            if csv.read_row(&mut lines).is_err() {
                continue;
            }
            // R's `write.table` starts each row with its name, and gives that column no heading.
            let columns = csv.names.len();
            let skipped = usize::from(csv.cells().len() == columns + 1 && !csv.cell(columns).is_empty());
            if same(csv.cell(skipped + place), &wanted) {
                let cells = csv.names.iter().zip(csv.cells().skip(skipped));
                return Ok(StoredRow(cells.map(|(name, cell)| (fold(name), cell.to_owned())).collect()));
            }
        }
        Err(format!("has no row for game {wanted}"))
    }

    fn cell(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, cell)| cell.as_str())
    }

    /// The colour that began and the actions, which the row of a bot's game has.
    pub(crate) fn game(&self) -> Option<(&str, &str)> {
        self.cell("first").zip(self.cell(ACTION_LIST))
    }

    /// The colour that forfeited and the cause, if one did.
    pub(crate) fn forfeit(&self) -> Option<(&str, &str)> {
        self.cell("forfeited_by").zip(self.cell("forfeit_cause")).filter(|(colour, _)| !is_missing(colour))
    }

    /// How the row differs from a game's record, if it does. Columns that have been removed do not count.
    pub(crate) fn difference(&self, layout: &Layout, record: &Record) -> Option<String> {
        let layout = Layout { has_bots: false, ..layout.clone() };
        let mut record = *record;
        // Earlier releases wrote no winner for a game that was cut off after first place.
        if record.is_cut_off && self.cell("winner").is_some_and(is_missing) {
            record.outcome = None;
        }
        let written = [layout.header(), layout.rows(&[record], &[])].concat();
        let played = StoredRow::read(&written[..], record.index).expect("a row reads as it was written");
        for (name, played) in &played.0 {
            // Actions alone cannot show a forfeit.
            if let Some(stored) = self.cell(name)
                && !same(stored, played)
                && [played, stored] != ["unfinished", "forfeit"]
            {
                return Some(format!(
                    "the CSV has {} for `{name}`, but the game gives {}",
                    quote(stored),
                    quote(played)
                ));
            }
        }
        None
    }
}
