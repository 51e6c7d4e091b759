//! Playing a study into its folder, with checkpoints and progress: what `balance`, `merge` and `report` share.

mod folder;
mod meter;
mod rows;

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};

use super::status::Status;
use super::{interrupt, terminal};
use crate::balance::{Counted, Findings, Plan, Results, Variant};
use crate::catalog::{AnyGame, Catalog};
use crate::report::balance::Example;
use crate::report::viewer::Remarks;
use crate::sim::{CHECKPOINT_EVERY, Playable, RunSpec, SimError, Workers};
use crate::text::quote;
use folder::RESULTS;
pub(super) use folder::{Folder, load};
use meter::Meter;
use rows::GameCsvs;

pub(super) struct Session<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) folder: Folder,
    pub(super) threads: Option<usize>,
    pub(super) game_csvs: bool,
    pub(super) json: bool,
}

impl Session<'_> {
    /// Plays what is left of a study, after printing its plan, and writes its results and its report.
    pub(super) fn complete(&self, mut results: Results, plan: &str) -> Result<Status> {
        let workers = Workers::new(self.threads)?;
        let variants = self.variants(&results)?;
        let watch = interrupt::Watch::start();
        self.folder.claim(&results, self.game_csvs)?;
        interrupt::set_resumable(true);
        terminal::note(plan);
        let mut csvs = GameCsvs::new(&self.folder, &variants);
        if self.game_csvs {
            csvs.restart_runs_without(&mut results)?;
        }

        let playable: Vec<&dyn Playable> = variants.iter().map(AnyGame::playable).collect();
        let mut meter = Meter::new(&results, playable[0]);
        let mut due = Instant::now();
        let ended = results.play(&playable, &workers, &mut |counted: Counted<'_>| -> Result<()> {
            meter.update(&counted);
            if self.game_csvs {
                csvs.write(&counted)?;
            }
            if Instant::now() >= due {
                let started = Instant::now();
                self.folder.save(counted.results)?;
                // A very large study saves less often, rather than spend its time saving.
                due = Instant::now() + CHECKPOINT_EVERY.max(20 * started.elapsed());
            }
            ensure!(!watch.interrupted(), SimError::Cancelled);
            Ok(())
        });
        drop(meter);
        if watch.interrupted() {
            return self.folder.save(&results).map(|()| Status::Interrupted);
        }
        ended?;

        let findings = results.shard.is_none().then(|| results.findings());
        let files = findings.as_ref().map(|findings| report(&variants, findings)).transpose()?;
        self.folder.publish(&results, &files.unwrap_or_default(), &csvs.all_written(&results))?;
        interrupt::set_resumable(false);
        match findings {
            Some(findings) => print_findings(&findings, self.folder.path(), self.json)?,
            None => terminal::print(&format!(
                "Wrote shard {} to {}\n",
                results.shard.map(String::from).unwrap_or_default(),
                self.folder.path().join(RESULTS).display()
            ))?,
        }
        Ok(Status::Done)
    }

    /// The game of each variant, once it is clear that this program can play the study as it was begun.
    fn variants(&self, results: &Results) -> Result<Vec<AnyGame>> {
        let Results { plan, stamp, .. } = results;
        let listed = self.catalog.find(plan.game.as_deref().unwrap_or_default())?;
        stamp.require(&listed.versions(&plan.agents())?).map_err(|cause| anyhow!("the study {cause}"))?;
        let open = |variant: &Variant| {
            let game = listed.clone().open(variant.settings(listed.about())?);
            ensure!(game.seats() == variant.seats, "the seats of {} do not fit its rules", quote(&variant.name));
            check_levels(&game, plan).map(|()| game)
        };
        plan.variants.iter().map(open).collect()
    }
}

/// Finds a level that cannot play a variant, before any game is played.
fn check_levels(game: &AnyGame, plan: &Plan) -> Result<()> {
    for agent in plan.agents() {
        game.playable().batches(&RunSpec::new(vec![agent], 0, plan.max_turns))?;
    }
    Ok(())
}

/// The report's files, with the page of each game that it names.
fn report(variants: &[AnyGame], findings: &Findings) -> Result<Vec<(String, String)>> {
    let page = |example: Example| {
        let (_, game) =
            variants[example.job.variant].notated()?.replay(&findings.plan.run(&example.job), example.index)?;
        Ok((example.path(), game.page(&example.title(findings), &Remarks::default())))
    };
    findings.examples().into_iter().map(page).chain(findings.files().into_iter().map(Ok)).collect()
}

pub(super) fn print_findings(findings: &Findings, folder: &Path, json: bool) -> Result<()> {
    if json {
        return terminal::print_json(&findings.json());
    }
    Ok(terminal::print(&format!("{}\nReport: {}\n", findings.digest(), folder.join("report.html").display()))?)
}
