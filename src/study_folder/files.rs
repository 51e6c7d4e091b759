//! The files of a study's folder, and which of them fairboard wrote.
//!
//! That follows from the sealed results and the checkpoint, so no list is kept that could go stale.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::balance::{Job, Purpose, Results, StudyError};
use crate::language::Language;
use crate::output::{Folder, Output, OutputError};
use crate::report::balance::{BRIEF, Example, RULES, is_own, possible_documents, possible_files};
use crate::report::viewer::is_example_in;
use crate::sim::{Checkpoint, Manifest, Resumable, Shard, Stamp};
use crate::text::{Source, require};

/// The totals of a finished study or shard, and of one that is not finished.
pub(crate) const RESULTS: &str = "results.json";
const CHECKPOINT: &str = "results.partial.json";

/// The results in a file, or in a study's folder.
pub(crate) fn load(path: &Path) -> Result<Results, StudyError> {
    let file = if path.is_dir() { path.join(RESULTS) } else { path.to_owned() };
    require!(
        file.exists() || !path.join(CHECKPOINT).exists(),
        "{} is not complete: resume it by its own command",
        path.display()
    );
    Ok(Results::load(&file)?)
}

/// The results of a whole study that has been played to its end.
pub(super) fn load_whole(folder: &Path) -> Result<Results, StudyError> {
    let (results, name) = (load(folder)?, folder.display());
    require!(results.shard.is_none(), "{name} holds one shard: join it to the others with `merge`");
    require!(results.is_played(), "{name} is not complete: resume it by its own command");
    Ok(results)
}

fn text_of(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

/// The language of the report in a folder.
pub(crate) fn language_of(folder: &Path) -> Option<Language> {
    let page = text_of(&folder.join("report.html")).or_else(|| text_of(&folder.join(BRIEF)))?;
    Language::ALL.into_iter().find(|language| page.contains(&format!(r#"<html lang="{}">"#, language.tag())))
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
pub(crate) struct StudyFolder {
    folder: Folder,
    pub(super) checkpoint: Checkpoint,
}

impl StudyFolder {
    pub(crate) fn lock(path: &Path) -> Result<StudyFolder, StudyError> {
        Ok(StudyFolder { folder: Folder::open(path, |_| false)?, checkpoint: Checkpoint::at(path.join(CHECKPOINT)) })
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    fn text(&self, name: &str) -> Option<String> {
        text_of(&self.path().join(name))
    }

    /// The results of a finished study, if there are any.
    pub(super) fn finished(&self) -> Result<Option<Results>, StudyError> {
        let path = self.path().join(RESULTS);
        let foreign = |error| format!("{self} has a {RESULTS} that is not to be replaced: {error}");
        Ok(if path.exists() { Some(Results::load(&path).map_err(foreign)?) } else { None })
    }

    pub(super) fn manifest(&self, name: &str) -> Option<Manifest> {
        Manifest::read(&Source::read(&self.path().join(name)).ok()?).ok()
    }

    pub(super) fn has_brief(&self) -> bool {
        self.text(BRIEF).is_some_and(|page| is_own(BRIEF, &page))
    }

    /// Whether an example's page is missing, or is one of ours in another language or from an earlier release.
    pub(super) fn lacks_page(&self, example: &Example, language: Language) -> bool {
        match self.text(&example.path()) {
            Some(page) => is_own(&example.path(), &page) && !is_example_in(&page, language),
            None => self.path().join(example.path()).symlink_metadata().is_err(),
        }
    }

    /// The files that a study has written here, or was about to.
    fn files_of(&self, results: &Results) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for job in results.runs.iter().map(|run| &run.job) {
            if let Some([csv, manifest]) = csv_names(job)
                && self.manifest(&manifest).is_some_and(|own| own.seed == job.seed)
            {
                names.extend([csv, manifest]);
            }
        }
        if results.shard.is_none() && results.is_played() {
            let pages = results.findings().examples();
            let possible = possible_documents().chain([BRIEF.to_owned()]).chain(pages.iter().map(Example::path));
            let possible = possible.chain(results.plan.repair.then(|| RULES.to_owned()));
            // Results can be copied among other people's files.
            names.extend(possible.filter(|name| self.text(name).is_some_and(|text| is_own(name, &text))));
        }
        names
    }

    /// Lets these files, and no others, be replaced or removed.
    fn own(&mut self, names: &BTreeSet<String>) {
        let paths: BTreeSet<_> = names.iter().map(|name| self.path().join(name)).collect();
        self.folder.set_own(move |path| paths.contains(path));
    }

    /// Takes the folder over for a study, or refuses if that could cost someone a file. An unfinished study that it
    /// does not continue is discarded.
    pub(crate) fn claim(&mut self, results: &Results, with_csvs: bool) -> Result<(), StudyError> {
        let finished = self.finished()?;
        if let Some(difference) = finished.as_ref().and_then(|other| Shard::difference(results.shard, other.shard)) {
            let advice = "Move it, or choose another folder";
            return Err(format!("{self} holds a finished study that has {difference}. {advice}").into());
        }
        let unfinished = self.checkpoint.unfinished().ok().flatten();
        let [kept, begun] = [finished, unfinished].map(|other| other.map(|it| self.files_of(&it)).unwrap_or_default());
        self.own(&(&kept | &begun));
        if results.shard.is_none() {
            self.folder.check(possible_files())?;
        }
        if results.plan.repair {
            self.folder.check([RULES])?;
        }
        if with_csvs {
            self.folder.check(results.runs.iter().filter_map(|run| csv_names(&run.job)).flatten())?;
        }
        self.folder.remove(&(&begun - &kept) - &self.files_of(results))?;
        Ok(self.checkpoint.save(results)?)
    }

    /// Opens one of the files that the study has claimed.
    pub(super) fn create(&self, name: &str) -> Result<Output, OutputError> {
        self.folder.create(name)
    }

    /// Writes a finished study's files and its results, in place of an earlier study's. Those in `kept` stay.
    pub(super) fn publish(
        &mut self,
        results: &Results,
        files: &[(String, String)],
        kept: &[String],
    ) -> Result<(), StudyError> {
        // Until the results are replaced, they and the checkpoint between them account for every file.
        self.checkpoint.save(results)?;
        let stored = Output::create(&self.path().join(RESULTS))?;
        let mut stale = self.finished()?.map(|earlier| self.files_of(&earlier)).unwrap_or_default();
        self.own(&(&stale | &self.files_of(results)));
        stale.retain(|name| !kept.contains(name) && files.iter().all(|(own, _)| own != name));
        self.folder.write(files)?;
        self.folder.remove(&stale)?;
        stored.finish(Stamp::seal(results))?;
        Ok(self.checkpoint.remove()?)
    }

    /// Refuses files of the finished study's report that would replace someone else's.
    pub(super) fn check_report(&mut self, results: &Results, files: &[(String, String)]) -> Result<(), OutputError> {
        self.own(&self.files_of(results));
        self.folder.check(files.iter().map(|(name, _)| name))
    }

    /// Writes that report, and removes the plots that only an earlier release drew.
    pub(super) fn rewrite(&mut self, results: &Results, files: &[(String, String)]) -> Result<(), OutputError> {
        self.check_report(results, files)?;
        self.folder.write(files)?;
        self.folder.remove(possible_documents().filter(|name| files.iter().all(|(written, _)| written != name)))
    }
}

impl std::fmt::Display for StudyFolder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path().display().fmt(f)
    }
}
