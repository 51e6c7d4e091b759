//! The CSV of each variant's and level's games, for `--game-csvs`.

use super::files::{StudyFolder, csv_names};
use crate::balance::{Job, Plan, Results};
use crate::catalog::AnyGame;
use crate::output::Output;
use crate::sim::{Layout, Manifest, Playable, SimError};

pub(super) struct GameCsvs<'a> {
    folder: &'a StudyFolder,
    games: &'a [AnyGame],
    /// The one being written.
    open: Option<Output>,
}

impl<'a> GameCsvs<'a> {
    pub(super) fn new(folder: &'a StudyFolder, games: &'a [AnyGame]) -> Self {
        GameCsvs { folder, games, open: None }
    }

    fn manifest(&self, plan: &Plan, job: &Job) -> Manifest {
        let manifest = self.games[job.variant].manifest(plan.run_spec(job), job.games);
        manifest.expect("the study's agents have been read")
    }

    /// The names of a run's CSV and manifest, if those in the folder are of its very games.
    fn written(&self, plan: &Plan, job: &Job) -> Option<[String; 2]> {
        let [csv, manifest] = csv_names(job)?;
        let is_own = self.folder.manifest(&manifest)? == self.manifest(plan, job);
        (is_own && self.folder.path().join(&csv).exists()).then_some([csv, manifest])
    }

    /// Those of every run that has them.
    pub(super) fn all_written(&self, results: &Results) -> Vec<String> {
        results.runs.iter().filter_map(|run| self.written(&results.plan, &run.job)).flatten().collect()
    }

    /// A CSV is written in one go, so a run that was stopped, or played without one, starts again.
    pub(super) fn restart_runs_without(&self, results: &mut Results) {
        for run in 0..results.runs.len() {
            let job = &results.runs[run].job;
            let is_done = results.remaining(run).is_empty() && self.written(&results.plan, job).is_some();
            if csv_names(job).is_some() && !is_done {
                results.restart(run);
            }
        }
    }

    /// Appends rows to a run's CSV, which takes its name with the last of them.
    pub(super) fn write(&mut self, results: &Results, run: usize, rows: &[u8]) -> Result<(), SimError> {
        let (plan, job) = (&results.plan, &results.runs[run].job);
        let Some([csv, manifest]) = csv_names(job) else { return Ok(()) };
        let mut output = match self.open.take() {
            Some(output) => output,
            None => {
                let mut output = self.folder.create(&csv)?;
                output.write(&Layout::new(&self.games[job.variant].info(), &plan.run_spec(job)).header())?;
                output
            }
        };
        output.write(rows)?;
        if results.remaining(run).is_empty() {
            self.folder.create(&manifest)?.finish(self.manifest(plan, job).to_text())?;
            output.commit()?;
        } else {
            self.open = Some(output);
        }
        Ok(())
    }
}
