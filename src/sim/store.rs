//! A run's CSV on disk, written so that it can be resumed.
//!
//! Rows go to `NAME.partial`, and a checkpoint beside it says how many of its bytes are good. The file takes its
//! own name only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Manifest, Stamp, StoredTally, Tally};
use crate::output::{Output, OutputError, destination};
use crate::text::{Source, SourceError};

/// How much work a kill can cost.
pub(crate) const CHECKPOINT_EVERY: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("{0}")]
    Refused(String),
}

/// A run's manifest, with what has been written of it. It is the checkpoint, and the manifest of a finished shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ledger {
    #[serde(flatten)]
    pub(crate) manifest: Manifest,
    pub(super) bytes: u64,
    rows_crc32: u32,
    #[serde(with = "StoredTally")]
    pub(crate) tally: Tally,
}

impl Ledger {
    fn checkpoint(csv: &Path) -> PathBuf {
        csv.with_added_extension("partial.json")
    }

    pub(crate) fn read(source: &Source) -> Result<Ledger, SourceError> {
        Stamp::unseal(source, "the record of a run's progress")
    }

    /// The checkpoint of an unfinished run into this CSV, if there is one.
    pub(crate) fn unfinished(csv: &Path) -> Result<Option<Ledger>, SourceError> {
        let path = Ledger::checkpoint(csv);
        path.is_file().then(|| Ledger::read(&Source::read(&path)?)).transpose()
    }

    fn note(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.rows_crc32);
        hasher.update(bytes);
        (self.rows_crc32, self.bytes) = (hasher.finalize(), self.bytes + bytes.len() as u64);
    }

    /// Whether a reader starts with the bytes that were written.
    pub(super) fn matches(&self, reader: impl Read) -> io::Result<bool> {
        let (mut reader, mut found) = (
            BufReader::with_capacity(1 << 16, reader.take(self.bytes)),
            Ledger { bytes: 0, rows_crc32: 0, ..self.clone() },
        );
        while let block @ [_, ..] = reader.fill_buf()? {
            let length = block.len();
            found.note(block);
            reader.consume(length);
        }
        Ok((found.bytes, found.rows_crc32) == (self.bytes, self.rows_crc32))
    }
}

/// A CSV being written.
pub(crate) struct Store {
    csv: PathBuf,
    partial: PathBuf,
    file: File,
    pub(crate) ledger: Ledger,
    saved: Instant,
}

impl Store {
    /// Opens the CSV of a run. Given a checkpoint of the same run, it goes on from there if the rows are still intact.
    pub(crate) fn open(
        csv: &Path,
        manifest: &Manifest,
        header: &[u8],
        seats: usize,
        earlier: Option<Ledger>,
    ) -> Result<Store, StoreError> {
        let partial = destination(csv).map_err(OutputError::at(csv))?.0.with_added_extension("partial");
        let file = File::options().read(true).append(true).create(true).open(&partial).map_err(OutputError::at(csv))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(StoreError::Refused(format!("another run is writing {}", csv.display())));
        }
        let fresh = Ledger { manifest: manifest.clone(), bytes: 0, rows_crc32: 0, tally: Tally::new(seats) };
        let ledger = earlier.filter(|earlier| earlier.matches(&file).unwrap_or(false)).unwrap_or(fresh);
        let mut store = Store { csv: csv.to_owned(), partial, file, ledger, saved: Instant::now() };
        let mut begin = || {
            Output::create(&Manifest::beside(csv))?;
            store.file.set_len(store.ledger.bytes).map_err(OutputError::at(csv))?;
            if store.ledger.bytes == 0 {
                store.append(header, &Tally::new(seats))?;
            }
            store.save()
        };
        match begin() {
            Ok(()) => Ok(store),
            Err(error) => {
                if store.ledger.tally.games == 0 {
                    let _ = fs::remove_file(&store.partial);
                }
                Err(error.into())
            }
        }
    }

    pub(crate) fn append(&mut self, rows: &[u8], tally: &Tally) -> Result<(), OutputError> {
        self.file.write_all(rows).map_err(OutputError::at(&self.csv))?;
        self.ledger.note(rows);
        self.ledger.tally.merge(tally);
        if self.saved.elapsed() >= CHECKPOINT_EVERY { self.save() } else { Ok(()) }
    }

    /// Writes the checkpoint.
    pub(crate) fn save(&mut self) -> Result<(), OutputError> {
        self.saved = Instant::now();
        Output::create(&Ledger::checkpoint(&self.csv))?.finish(Stamp::seal(&self.ledger))
    }

    /// Gives the CSV its name and its manifest.
    pub(crate) fn finish(self) -> Result<(), OutputError> {
        let manifest = &self.ledger.manifest;
        let mut beside = Output::create(&Manifest::beside(&self.csv))?;
        beside
            .write(if manifest.shard.is_some() { Stamp::seal(&self.ledger) } else { manifest.to_text() }.as_bytes())?;
        let rename = || {
            let (target, permissions) = destination(&self.csv)?;
            permissions.map_or(Ok(()), |permissions| self.file.set_permissions(permissions))?;
            fs::rename(&self.partial, target)
        };
        rename().map_err(OutputError::at(&self.csv))?;
        beside.commit()?;
        fs::remove_file(Ledger::checkpoint(&self.csv)).map_err(OutputError::at(&self.csv))
    }
}
