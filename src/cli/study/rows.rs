//! The CSV of each of a study's runs, for `--game-csvs`.

use anyhow::Result;

use super::folder::{Folder, csv_names};
use crate::balance::{Counted, Job, Plan, Results};
use crate::catalog::AnyGame;
use crate::output::{Output, create_folder};
use crate::sim::Manifest;

pub(super) struct GameCsvs<'a> {
    folder: &'a Folder,
    variants: &'a [AnyGame],
    /// The one being written.
    open: Option<Output>,
}

impl<'a> GameCsvs<'a> {
    pub(super) fn new(folder: &'a Folder, variants: &'a [AnyGame]) -> Self {
        GameCsvs { folder, variants, open: None }
    }

    fn manifest(&self, plan: &Plan, job: &Job) -> Result<Manifest> {
        Ok(self.variants[job.variant].manifest(plan.run(job), job.games)?)
    }

    /// The names of a run's CSV and manifest, if those in the folder are of its very games.
    fn written(&self, plan: &Plan, job: &Job) -> Option<[String; 2]> {
        let own = self.manifest(plan, job).ok();
        csv_names(job)
            .filter(|[csv, manifest]| self.folder.path().join(csv).exists() && self.folder.manifest(manifest) == own)
    }

    /// Those of every run that has them.
    pub(super) fn all_written(&self, results: &Results) -> Vec<String> {
        results.runs.iter().filter_map(|run| self.written(&results.plan, &run.job)).flatten().collect()
    }

    /// A CSV is written in one go, so a run that was stopped, or played without one, starts again.
    pub(super) fn restart_runs_without(&self, results: &mut Results) -> Result<()> {
        create_folder(&self.folder.path().join("games"))?;
        for run in 0..results.runs.len() {
            let job = &results.runs[run].job;
            let is_done = results.remaining(run).is_empty() && self.written(&results.plan, job).is_some();
            if csv_names(job).is_some() && !is_done {
                results.restart(run);
            }
        }
        Ok(())
    }

    pub(super) fn write(&mut self, counted: &Counted<'_>) -> Result<()> {
        let Counted { results, run, records, action_lists, batches } = *counted;
        let job = &results.runs[run].job;
        let Some([csv, manifest]) = csv_names(job).map(|names| names.map(|name| self.folder.path().join(name))) else {
            return Ok(());
        };
        let layout = batches.layout();
        let mut csv = match self.open.take() {
            Some(csv) => csv,
            None => Output::create(&csv).and_then(|mut csv| csv.write(&layout.header()).map(|()| csv))?,
        };
        csv.write(&layout.rows(records, action_lists))?;
        if results.remaining(run).is_empty() {
            Output::create(&manifest)?.finish(self.manifest(&results.plan, job)?.to_text())?;
            csv.commit()?;
        } else {
            self.open = Some(csv);
        }
        Ok(())
    }
}
