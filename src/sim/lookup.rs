//! Finding a game's row in a run's CSV, whatever a spreadsheet has since made of the file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use csv::ReaderBuilder;
use encoding_rs_io::DecodeReaderBytes;

use super::rows::{ACTION_LIST, Layout};
use crate::game::Record;
use crate::text::{SourceError, fold, is_missing, quote};

/// How much of a file is searched for its header.
const HEAD: u64 = 1 << 16;

/// Whether two cells hold the same word, the same number however it is written, or nothing.
fn same(one: &str, other: &str) -> bool {
    let number = |cell: &str| fold(cell).replace(',', ".").parse::<f64>().ok();
    let are_blank = is_missing(one.trim()) && is_missing(other.trim());
    are_blank || fold(one) == fold(other) || number(one).is_some_and(|value| number(other) == Some(value))
}

/// The cells of one row, each after its column's name.
pub(crate) struct StoredRow(Vec<(String, String)>);

impl StoredRow {
    pub(crate) fn find(path: &Path, index: u64) -> Result<StoredRow, SourceError> {
        let error = |cause: String| SourceError::new(path.display(), cause);
        let unreadable = |cause: &dyn std::fmt::Display| error(format!("cannot be read: {cause}"));
        let open = || File::open(path).map(DecodeReaderBytes::new).map_err(|cause| unreadable(&cause));
        let mut head = Vec::new();
        open()?.take(HEAD).read_to_end(&mut head).map_err(|cause| unreadable(&cause))?;
        let head = String::from_utf8_lossy(&head).to_lowercase();
        let header = head.split(['\r', '\n']).find(|line| line.contains("game_index"));
        let header = header.ok_or_else(|| error("has no column `game_index`".to_owned()))?;
        let delimiter = [b';', b'\t', b','].into_iter().max_by_key(|&byte| header.matches(char::from(byte)).count());

        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter.unwrap_or(b','))
            .from_reader(open()?);
        let mut names = Vec::new();
        let wanted = index.to_string();
        for row in reader.byte_records() {
            let row = row.map_err(|cause| unreadable(&cause))?;
            // R's `write.table` starts each row with its name, and gives that column no heading.
            let skipped = usize::from(row.len() == names.len() + 1 && row.get(names.len()) != Some(b""));
            let place = |name: &str| names.iter().position(|other| other == name);
            let cell = |name: &str| Some(String::from_utf8_lossy(row.get(skipped + place(name)?)?));
            if !names.iter().any(|name| name == "game_index") {
                names = row.iter().map(|name| fold(&String::from_utf8_lossy(name))).collect();
            } else if cell("game_index").is_some_and(|index| same(&index, &wanted)) {
                return Ok(StoredRow(
                    names.iter().filter_map(|name| Some((name.clone(), cell(name)?.into_owned()))).collect(),
                ));
            }
        }
        Err(error(format!("has no row for game {wanted}")))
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
        self.cell("forfeited_by").zip(self.cell("forfeit_cause")).filter(|(colour, _)| !is_missing(colour.trim()))
    }

    /// How the row differs from a game's record, if it does. Columns that have been removed do not count.
    pub(crate) fn difference(&self, layout: &Layout, record: &Record) -> Option<String> {
        let layout = Layout { has_bots: false, ..layout.clone() };
        let mut record = *record;
        // Earlier releases wrote no winner for a game that was cut off after first place.
        if record.is_cut_off && self.cell("winner").is_some_and(|winner| is_missing(winner.trim())) {
            record.outcome = None;
        }
        let written = [layout.header(), layout.rows(&[record], &[])].concat();
        let rows: Vec<_> =
            ReaderBuilder::new().has_headers(false).from_reader(&written[..]).into_records().flatten().collect();
        let differs = |(name, played): (&str, &str)| {
            // Actions alone cannot show a forfeit.
            let stored = self
                .cell(name)
                .filter(|stored| !same(stored, played) && [played, stored] != ["unfinished", "forfeit"])?;
            Some(format!("the CSV has {} for `{name}`, but the game gives {}", quote(stored), quote(played)))
        };
        rows[0].iter().zip(&rows[1]).find_map(differs)
    }
}
