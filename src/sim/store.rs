//! A run's CSV on disk, written so that it can be resumed.
//!
//! Rows go to `NAME.partial`, and a checkpoint beside it says how many of its bytes are good. The file takes its
//! own name only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::stamp::Stamp;
use super::tally::{StoredTally, Tally};
use crate::output::{Output, OutputError, destination};
use crate::text::{Source, SourceError};

/// How much work a kill can cost.
pub(crate) const CHECKPOINT_EVERY: Duration = Duration::from_millis(500);

/// What the rows of any run start with.
const FIRST_COLUMN: &[u8] = b"game_index,";

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("{0}")]
    Refused(String),
}

/// A run's manifest, with what has been written of it. The last one is the manifest of a finished shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    #[serde(flatten)]
    pub(crate) manifest: Manifest,
    pub(super) bytes: u64,
    rows_crc32: u32,
    #[serde(with = "StoredTally")]
    pub(crate) tally: Tally,
}

impl Checkpoint {
    fn beside(csv: &Path) -> PathBuf {
        csv.with_added_extension("partial.json")
    }

    pub(crate) fn read(source: &Source) -> Result<Checkpoint, SourceError> {
        let read: Checkpoint = Stamp::unseal(source, "the record of a run's progress")?;
        read.manifest.check_totals(&read.tally).map(|()| read).map_err(|cause| source.error(None, cause))
    }

    /// The checkpoint of an unfinished run into this CSV, if there is one.
    pub(crate) fn unfinished(csv: &Path) -> Result<Option<Checkpoint>, SourceError> {
        let path = Checkpoint::beside(csv);
        path.is_file().then(|| Checkpoint::read(&Source::read(&path)?)).transpose()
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
        let mut found = Checkpoint { bytes: 0, rows_crc32: 0, ..self.clone() };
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
    pub(crate) checkpoint: Checkpoint,
    /// The checkpoint from which this run began or went on.
    opening: Checkpoint,
    saved: Instant,
}

impl Store {
    /// Every file that writing this CSV touches.
    pub(crate) fn files(csv: &Path) -> [PathBuf; 4] {
        [csv.to_owned(), Manifest::beside(csv), Store::partial(csv), Checkpoint::beside(csv)]
    }

    fn holds_whole_run(csv: &Path) -> bool {
        Source::read(&Manifest::beside(csv))
            .and_then(|source| Manifest::read(&source))
            .is_ok_and(|run| run.shard.is_none())
    }

    fn partial(csv: &Path) -> PathBuf {
        csv.with_added_extension("partial")
    }

    /// Opens the CSV of a run. Given a checkpoint of the same run, it goes on from there if the rows are still intact.
    pub(crate) fn open(
        csv: &Path,
        manifest: &Manifest,
        header: &[u8],
        seats: usize,
        earlier: Option<Checkpoint>,
    ) -> Result<Store, StoreError> {
        if manifest.shard.is_some() && csv.exists() && Store::holds_whole_run(csv) {
            return Err(StoreError::Refused(format!("{} is a whole run, which a shard would replace", csv.display())));
        }
        let partial = Store::partial(&destination(csv).map_err(OutputError::at(csv))?);
        // Not for appending, since Windows can neither truncate nor lock a file that is opened only for that.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&partial);
        let file = file.map_err(OutputError::at(csv))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(StoreError::Refused(format!("another run is writing {}", csv.display())));
        }
        let mut start = Vec::new();
        (&file)
            .take(FIRST_COLUMN.len() as u64)
            .read_to_end(&mut start)
            .and_then(|_| (&file).rewind())
            .map_err(OutputError::at(csv))?;
        if !FIRST_COLUMN.starts_with(&start) && !Checkpoint::beside(csv).exists() {
            return Err(StoreError::Refused(format!("{} is in the way, and is not from a run", partial.display())));
        }
        let fresh = Checkpoint { manifest: manifest.clone(), bytes: 0, rows_crc32: 0, tally: Tally::new(seats) };
        let earlier = earlier.filter(|earlier| earlier.matches(&file).unwrap_or(false));
        let checkpoint = Checkpoint { manifest: manifest.clone(), ..earlier.unwrap_or(fresh) };
        let mut store = Store {
            csv: csv.to_owned(),
            partial,
            file,
            opening: checkpoint.clone(),
            checkpoint,
            saved: Instant::now(),
        };
        let mut begin = || {
            Output::create(&Manifest::beside(csv))?;
            let good = store.checkpoint.bytes;
            store
                .file
                .set_len(good)
                .and_then(|()| store.file.seek(SeekFrom::Start(good)))
                .map_err(OutputError::at(csv))?;
            if store.checkpoint.bytes == 0 {
                store.append(header, &Tally::new(seats))?;
            }
            store.save()
        };
        match begin() {
            Ok(()) => Ok(store),
            Err(error) => {
                if store.checkpoint.tally.games == 0 {
                    let _ = fs::remove_file(&store.partial);
                }
                Err(error.into())
            }
        }
    }

    pub(crate) fn append(&mut self, rows: &[u8], tally: &Tally) -> Result<(), OutputError> {
        self.file.write_all(rows).map_err(OutputError::at(&self.csv))?;
        self.checkpoint.note(rows);
        self.checkpoint.tally.merge(tally);
        if self.saved.elapsed() >= CHECKPOINT_EVERY { self.save() } else { Ok(()) }
    }

    /// Writes the checkpoint, once the rows that it vouches for are on the disk.
    pub(crate) fn save(&mut self) -> Result<(), OutputError> {
        self.file.sync_data().map_err(OutputError::at(&self.csv))?;
        self.saved = Instant::now();
        Output::create(&Checkpoint::beside(&self.csv))?.finish(Stamp::seal(&self.checkpoint))
    }

    /// Takes back the rows that were added since the CSV was opened.
    pub(crate) fn abandon(mut self) -> Result<(), OutputError> {
        if self.opening.tally.games > 0 {
            self.checkpoint = self.opening.clone();
            return self.save();
        }
        drop(self.file);
        let removed = fs::remove_file(Checkpoint::beside(&self.csv)).and_then(|()| fs::remove_file(&self.partial));
        removed.map_err(OutputError::at(&self.csv))
    }

    /// Gives the CSV its name and its manifest.
    pub(crate) fn finish(self) -> Result<(), OutputError> {
        let manifest = &self.checkpoint.manifest;
        let mut beside = Output::create(&Manifest::beside(&self.csv))?;
        beside.write(
            if manifest.shard.is_some() { Stamp::seal(&self.checkpoint) } else { manifest.to_text() }.as_bytes(),
        )?;
        let rename = || {
            let target = destination(&self.csv)?;
            fs::metadata(&target).map_or(Ok(()), |earlier| self.file.set_permissions(earlier.permissions()))?;
            self.file.sync_all()?;
            fs::rename(&self.partial, target)
        };
        rename().map_err(OutputError::at(&self.csv))?;
        // This also syncs the folder, and so the rename.
        beside.commit()?;
        fs::remove_file(Checkpoint::beside(&self.csv)).map_err(OutputError::at(&self.csv))
    }
}
