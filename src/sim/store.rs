//! A run's CSV on disk, written so that it can be resumed.
//!
//! Rows go to `NAME.partial`, and a checkpoint beside it says how many of its bytes are good. The file takes its
//! own name only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::checkpoint::{Checkpoint, Resumable};
use super::error::SimError;
use super::manifest::Manifest;
use super::shard::Shard;
use super::stamp::Stamp;
use super::tally::{StoredTally, Tally};
use crate::output::{Output, OutputError, destination};
use crate::text::{Source, SourceError};

/// What the rows of any run start with.
const FIRST_COLUMN: &[u8] = b"game_index,";

/// A run's manifest, with what has been written of it. The last one is the manifest of a finished shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PartialRun {
    #[serde(flatten)]
    pub(crate) manifest: Manifest,
    pub(super) bytes: u64,
    rows_crc32: u32,
    #[serde(with = "StoredTally")]
    pub(crate) tally: Tally,
}

impl Resumable for PartialRun {
    const KIND: &str = "run";

    fn read(source: &Source) -> Result<PartialRun, SourceError> {
        let read: PartialRun = Stamp::unseal(source, "the record of a run's progress")?;
        read.manifest.check_totals(&read.tally).map_err(|cause| source.error(None, cause))?;
        Ok(read)
    }

    fn difference(&self, earlier: &PartialRun) -> Option<String> {
        let (own, other) = (&self.manifest, &earlier.manifest);
        own.difference(other).or(Shard::difference(own.shard, other.shard))
    }

    fn played(&self) -> u64 {
        self.tally.games
    }
}

impl PartialRun {
    /// A run at a table of so many seats, with nothing written.
    pub(crate) fn new(manifest: Manifest, seats: usize) -> PartialRun {
        PartialRun { manifest, bytes: 0, rows_crc32: 0, tally: Tally::new(seats) }
    }

    fn note(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.rows_crc32);
        hasher.update(bytes);
        self.rows_crc32 = hasher.finalize();
        self.bytes += bytes.len() as u64;
    }

    /// Whether a reader starts with the bytes that were written.
    pub(super) fn matches(&self, reader: impl Read) -> io::Result<bool> {
        let mut reader = BufReader::with_capacity(1 << 16, reader.take(self.bytes));
        let mut found = PartialRun { bytes: 0, rows_crc32: 0, ..self.clone() };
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
    pub(crate) run: PartialRun,
}

impl Store {
    /// Every file that writing this CSV touches.
    pub(crate) fn files(csv: &Path) -> [PathBuf; 4] {
        [csv.to_owned(), Manifest::beside(csv), Store::partial(csv), Checkpoint::beside(csv).path().to_owned()]
    }

    fn holds_whole_run(csv: &Path) -> bool {
        Source::read(&Manifest::beside(csv))
            .and_then(|source| Manifest::read(&source))
            .is_ok_and(|run| run.shard.is_none())
    }

    fn partial(csv: &Path) -> PathBuf {
        csv.with_added_extension("partial")
    }

    /// Opens the CSV of a run, and goes on from the rows that it has written if they are still intact.
    pub(crate) fn open(csv: &Path, mut run: PartialRun, header: &[u8]) -> Result<Store, SimError> {
        if run.manifest.shard.is_some() && csv.exists() && Store::holds_whole_run(csv) {
            return Err(SimError::File(format!("{} is a whole run, which a shard would replace", csv.display())));
        }
        let partial = Store::partial(&destination(csv).map_err(OutputError::at(csv))?);
        // Not for appending, since Windows can neither truncate nor lock a file that is opened only for that.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&partial);
        let file = file.map_err(OutputError::at(csv))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(SimError::File(format!("another run is writing {}", csv.display())));
        }
        let mut start = Vec::new();
        (&file)
            .take(FIRST_COLUMN.len() as u64)
            .read_to_end(&mut start)
            .and_then(|_| (&file).rewind())
            .map_err(OutputError::at(csv))?;
        if !FIRST_COLUMN.starts_with(&start) && !Checkpoint::beside(csv).path().exists() {
            return Err(SimError::File(format!("{} is in the way, and is not from a run", partial.display())));
        }
        if !run.matches(&file).unwrap_or(false) {
            run = PartialRun::new(run.manifest, run.tally.seats);
        }
        let mut store = Store { csv: csv.to_owned(), partial, file, run };
        if let Err(error) = store.begin(header) {
            if store.run.played() == 0 {
                let _ = fs::remove_file(&store.partial);
            }
            return Err(error.into());
        }
        Ok(store)
    }

    /// Cuts the file back to the bytes that are vouched for, or starts it.
    fn begin(&mut self, header: &[u8]) -> Result<(), OutputError> {
        Output::create(&Manifest::beside(&self.csv))?;
        let good = self.run.bytes;
        self.file
            .set_len(good)
            .and_then(|()| self.file.seek(SeekFrom::Start(good)))
            .map_err(OutputError::at(&self.csv))?;
        if good == 0 {
            self.append(header, &Tally::new(self.run.tally.seats))?;
        }
        self.save()
    }

    pub(crate) fn append(&mut self, rows: &[u8], tally: &Tally) -> Result<(), OutputError> {
        self.file.write_all(rows).map_err(OutputError::at(&self.csv))?;
        self.run.note(rows);
        self.run.tally.merge(tally);
        Ok(())
    }

    /// Writes the checkpoint, once the rows that it vouches for are on the disk.
    pub(crate) fn save(&mut self) -> Result<(), OutputError> {
        self.file.sync_data().map_err(OutputError::at(&self.csv))?;
        Checkpoint::beside(&self.csv).save(&self.run)
    }

    /// Removes all trace of the run.
    pub(crate) fn discard(self) -> Result<(), OutputError> {
        drop(self.file);
        Checkpoint::beside(&self.csv).remove()?;
        fs::remove_file(&self.partial).map_err(OutputError::at(&self.csv))
    }

    /// Gives the CSV its name and its manifest.
    pub(crate) fn finish(self) -> Result<(), OutputError> {
        let manifest = &self.run.manifest;
        let mut beside = Output::create(&Manifest::beside(&self.csv))?;
        beside.write(if manifest.shard.is_some() { Stamp::seal(&self.run) } else { manifest.to_text() }.as_bytes())?;
        let rename = || {
            let target = destination(&self.csv)?;
            fs::metadata(&target).map_or(Ok(()), |earlier| self.file.set_permissions(earlier.permissions()))?;
            self.file.sync_all()?;
            fs::rename(&self.partial, target)
        };
        rename().map_err(OutputError::at(&self.csv))?;
        // This also syncs the folder, and so the rename.
        beside.commit()?;
        Checkpoint::beside(&self.csv).remove()
    }
}
