//! A study's folder: one command at a time, and no file touched that fairboard is not known to have written.
//!
//! What it has written follows from the sealed results and the checkpoint, so no list is kept that could go stale.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::balance::{Job, Purpose, Results};
use crate::output::{Output, OutputError, create_folder, is_stdout, write_files};
use crate::report::balance::{BRIEF, Example, is_own, possible_documents, possible_files};
use crate::sim::{Manifest, Shard};
use crate::text::Source;

/// The totals of a finished study or shard, and of one that is not finished.
pub(super) const RESULTS: &str = "results.json";
const CHECKPOINT: &str = "results.partial.json";
const LOCK: &str = ".fairboard.lock";

const ADVICE: &str = "Move it, or choose another folder";

/// Results hold a histogram for each run, so they may be larger than the files that people write.
const MAX_RESULTS: u64 = 16 << 30;

/// The results in a file, or in a study's folder.
pub(in crate::cli) fn load(path: &Path) -> Result<Results> {
    let file = if path.is_dir() { path.join(RESULTS) } else { path.to_owned() };
    ensure!(
        file.exists() || !path.join(CHECKPOINT).exists(),
        "{} is not complete: resume it with `balance`",
        path.display()
    );
    Ok(Results::read(&Source::read_up_to(&file, MAX_RESULTS)?)?)
}

/// Where a run's rows go, if it is one that has any, and their manifest. Variants are numbered, since their names may
/// be anything.
pub(super) fn csv_names(job: &Job) -> Option<[String; 2]> {
    let level = job.level.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let csv = format!("games/{}-{level}.csv", job.variant + 1);
    let manifest = Manifest::beside(Path::new(&csv)).display().to_string();
    (job.purpose == Purpose::Balance).then_some([csv, manifest])
}

/// A folder that is locked for as long as this is held.
pub(in crate::cli) struct Folder {
    path: PathBuf,
    /// Whether it was made for this command, which should not leave it behind empty.
    is_new: bool,
    _lock: Handle,
}

impl Folder {
    pub(in crate::cli) fn lock(path: &Path) -> Result<Folder> {
        ensure!(!is_stdout(path), "a study needs a folder, not standard output");
        let is_new = !path.exists();
        loop {
            create_folder(path)?;
            let file = File::create(path.join(LOCK)).map_err(OutputError::at(path))?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("another command is writing to {}", path.display());
            }
            // Whoever held the lock may have removed its file since it was opened here.
            let lock = Handle::from_file(file)?;
            if Handle::from_path(path.join(LOCK)).is_ok_and(|named| named == lock) {
                return Ok(Folder { path: path.to_owned(), is_new, _lock: lock });
            }
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The checkpoint, if there is one.
    pub(in crate::cli) fn unfinished(&self) -> Result<Option<Results>> {
        self.read(CHECKPOINT)
    }

    /// The results of a finished study, if there are any that can be read.
    pub(in crate::cli) fn finished(&self) -> Option<Results> {
        self.read(RESULTS).ok().flatten()
    }

    fn read(&self, name: &str) -> Result<Option<Results>> {
        let path = self.path.join(name);
        path.exists().then(|| load(&path)).transpose()
    }

    pub(super) fn manifest(&self, name: &str) -> Option<Manifest> {
        Manifest::read(&Source::read(&self.path.join(name)).ok()?).ok()
    }

    /// The files that a study has written here, or was about to.
    fn files_of(&self, results: &Results) -> BTreeSet<String> {
        let rows = |job: &Job| {
            let is_of_job = |manifest: Manifest| manifest.seed == job.seed && manifest.games == job.games;
            csv_names(job).filter(|[_, manifest]| self.manifest(manifest).is_some_and(is_of_job))
        };
        let mut names: BTreeSet<String> = results.runs.iter().filter_map(|run| rows(&run.job)).flatten().collect();
        if results.shard.is_none() && results.is_complete() {
            // Results can be copied among other people's files.
            let is_ours = |name: &String| {
                fs::read(self.path.join(name)).is_ok_and(|bytes| is_own(name, &String::from_utf8_lossy(&bytes)))
            };
            let pages = results.findings().examples();
            let possible = possible_documents().chain([BRIEF.to_owned()]).chain(pages.iter().map(Example::path));
            names.extend(possible.filter(is_ours));
        }
        names
    }

    /// Takes the folder over for a study, or refuses if that could cost someone a file. An unfinished study that it
    /// does not continue is discarded.
    pub(in crate::cli) fn claim(&self, results: &Results, with_csvs: bool) -> Result<()> {
        let finished =
            self.read(RESULTS).with_context(|| format!("{self} has a {RESULTS} that is not to be replaced"))?;
        if let Some(finished) = finished.as_ref().filter(|finished| finished.shard != results.shard) {
            bail!(
                "{self} holds a finished study that has {}. {ADVICE}",
                Shard::difference(results.shard, finished.shard)
            );
        }
        let kept = finished.map(|finished| self.files_of(&finished)).unwrap_or_default();
        let begun = self.unfinished().ok().flatten().map(|unfinished| self.files_of(&unfinished)).unwrap_or_default();

        let mut wanted = if results.shard.is_none() { possible_files() } else { Vec::new() };
        wanted.extend(results.runs.iter().filter_map(|run| csv_names(&run.job).filter(|_| with_csvs)).flatten());
        self.check_names(&wanted, &(&kept | &begun))?;
        let continued = self.files_of(results);
        self.remove(begun.difference(&kept).filter(|name| !continued.contains(*name)))?;
        self.save(results)
    }

    /// Refuses names that are taken by files other than these of our own.
    fn check_names<'a>(&self, wanted: impl IntoIterator<Item = &'a String>, own: &BTreeSet<String>) -> Result<()> {
        for name in wanted {
            let path = self.path.join(name);
            let foreign = path.symlink_metadata().is_ok() && !own.contains(name);
            ensure!(!foreign, "{} is not from a study in this folder, and could be replaced. {ADVICE}", path.display());
            let blocked = path.parent().filter(|folder| folder.exists() && !folder.is_dir());
            blocked.map_or(Ok(()), create_folder)?;
        }
        Ok(())
    }

    /// Refuses files of a report that would replace someone else's.
    pub(in crate::cli) fn check_files(&self, results: &Results, files: &[(String, String)]) -> Result<()> {
        self.check_names(files.iter().map(|(name, _)| name), &self.files_of(results))
    }

    /// Writes the report of the finished results again, and removes the plots that only an earlier release drew.
    pub(in crate::cli) fn rewrite(&self, results: &Results, files: &[(String, String)]) -> Result<()> {
        self.check_files(results, files)?;
        write_files(&self.path, files)?;
        let own = self.files_of(results);
        let is_stale = |name: &String| own.contains(name) && files.iter().all(|(written, _)| written != name);
        self.remove(&possible_documents().filter(is_stale).collect::<Vec<_>>())
    }

    pub(super) fn save(&self, results: &Results) -> Result<()> {
        Ok(Output::create(&self.path.join(CHECKPOINT))?.finish(results.to_text())?)
    }

    /// Writes a finished study's files and its results, in place of an earlier study's. Those named in `still_true` stay.
    pub(super) fn publish(&self, results: &Results, files: &[(String, String)], still_true: &[String]) -> Result<()> {
        // Until the results are replaced, they and the checkpoint between them account for every file.
        self.save(results)?;
        let stored = Output::create(&self.path.join(RESULTS))?;
        let mut stale = self.read(RESULTS)?.map(|earlier| self.files_of(&earlier)).unwrap_or_default();
        stale.retain(|name| !still_true.contains(name) && files.iter().all(|(own, _)| own != name));
        write_files(&self.path, files)?;
        self.remove(&stale)?;
        stored.finish(results.to_text())?;
        self.remove([&CHECKPOINT.to_owned()])
    }

    /// Removes files, and any folder that this leaves empty.
    fn remove<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<()> {
        for path in names.into_iter().map(|name| self.path.join(name)).filter(|path| path.exists()) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            path.parent().filter(|&folder| folder != self.path).map(fs::remove_dir);
        }
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.join(LOCK));
        if self.is_new {
            let _ = fs::remove_dir(&self.path);
        }
    }
}

impl std::fmt::Display for Folder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.display().fmt(f)
    }
}
