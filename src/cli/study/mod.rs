//! Playing a study into its folder, with checkpoints and progress: what `balance`, `merge` and `report` share.

mod folder;
mod meter;
mod pages;
mod rows;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};

use super::models::Needs;
use super::status::Status;
use super::{interrupt, terminal};
use crate::balance::{Counted, Job, Plan, Results, Variant};
use crate::catalog::{AnyGame, Catalog, Listing, Program};
use crate::language::{Language, say};
use crate::report::balance::Narrator;
use crate::sim::{CHECKPOINT_EVERY, Playable, RunSpec, SimError, Workers};
use crate::text::quote;
use folder::RESULTS;
pub(super) use folder::{Folder, load};
use meter::Meter;
pub(super) use pages::pages;
use rows::GameCsvs;

pub(super) struct Session<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) bots: &'a [Arc<Program>],
    pub(super) folder: Folder,
    pub(super) threads: Option<usize>,
    pub(super) game_csvs: bool,
    pub(super) json: bool,
    pub(super) language: Language,
}

impl Session<'_> {
    /// Plays what is left of a study, after printing its plan, and writes its results and its report.
    pub(super) fn complete(&self, mut results: Results, plan: &str) -> Result<Status> {
        let workers = Workers::new(self.threads)?;
        let listed = self.catalog.find(results.plan.game.as_deref().unwrap_or_default())?;
        results.stamp.require(&listed.study_versions(&results.plan)?).map_err(|cause| anyhow!("the study {cause}"))?;
        if let Some(absent) = results.plan.bots.iter().find(|name| self.bots.iter().all(|bot| bot.name != **name)) {
            bail!("the study has the bot {}: give its command with --bot", quote(absent));
        }
        let variants = open_variants(&listed, &results.plan, self.bots)?;
        let watch = interrupt::Watch::start();
        self.folder.claim(&results, self.game_csvs)?;
        interrupt::set_resumable(true);
        terminal::note(plan);
        let mut csvs = GameCsvs::new(&self.folder, &variants);
        let mut play = || {
            // A CSV is written in one go, so a study must know how many games it has.
            if results.plan.auto || !self.game_csvs {
                self.play(&mut results, &variants, &workers, None)?;
            }
            if self.game_csvs {
                csvs.restart_runs_without(&mut results)?;
                self.play(&mut results, &variants, &workers, Some(&mut csvs))?;
            }
            anyhow::Ok(())
        };
        let ended = play();
        if watch.interrupted() {
            return self.folder.save(&results).map(|()| Status::Interrupted);
        }
        ended?;

        let findings = results.shard.is_none().then(|| results.findings());
        let narrator = findings.as_ref().map(|findings| Narrator::new(findings, self.language, Some(listed.about())));
        let mut files = Vec::new();
        if let Some((findings, narrator)) = findings.as_ref().zip(narrator.as_ref()) {
            files = [pages(&variants, &results.plan, narrator, findings.examples())?, narrator.files()].concat();
        }
        self.folder.publish(&results, &files, &csvs.all_written(&results))?;
        interrupt::set_resumable(false);
        match narrator {
            Some(narrator) => print_findings(&narrator, &self.folder.path().join("report.html"), self.json)?,
            None => terminal::print(&format!(
                "Wrote shard {} to {}\n",
                results.shard.map(String::from).unwrap_or_default(),
                self.folder.path().join(RESULTS).display()
            ))?,
        }
        Ok(Status::Done)
    }

    /// Plays stage after stage, each once its models are trained. The levels that need none come first, and are shown.
    fn play(
        &self,
        results: &mut Results,
        variants: &[AnyGame],
        workers: &Workers,
        mut csvs: Option<&mut GameCsvs<'_>>,
    ) -> Result<()> {
        let playable: Vec<&dyn Playable> = variants.iter().map(AnyGame::playable).collect();
        let mut due = Instant::now();
        let mut shown = false;
        while let pending @ [_, ..] = &results.pending(&playable)[..] {
            let mut stage = pending.to_vec();
            stage.retain(|&run| !results.plan.has_learners(&results.runs[run].job));
            if stage.is_empty() {
                stage = pending.to_vec();
                if !std::mem::replace(&mut shown, true) {
                    let has_begun = stage.iter().any(|&run| results.runs[run].tally.games() > 0);
                    if let Some(quick) = results.findings_without_learners().filter(|_| !has_begun) {
                        let table = Narrator::new(&quick, self.language, None).table();
                        terminal::note(&format!("So far, before the learners have played:\n{table}"));
                    }
                }
                self.folder.save(results)?;
            }
            let jobs: Vec<Job> = stage.iter().map(|&run| results.runs[run].job.clone()).collect();
            needs(variants, &results.plan, &jobs)?.train(self.threads)?;
            let mut meter = Meter::new(results, &stage, &playable);
            results.play(&stage, &playable, workers, &mut |counted: Counted<'_>| -> Result<()> {
                meter.update(&counted);
                csvs.iter_mut().try_for_each(|csvs| csvs.write(&counted))?;
                if Instant::now() >= due {
                    let started = Instant::now();
                    self.folder.save(counted.results)?;
                    // A very large study saves less often, rather than spend its time saving.
                    due = Instant::now() + CHECKPOINT_EVERY.max(20 * started.elapsed());
                }
                ensure!(!interrupt::requested(), SimError::Cancelled);
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Each of a plan's games, once it is clear that every level can play it.
pub(super) fn open_variants(listed: &Listing, plan: &Plan, bots: &[Arc<Program>]) -> Result<Vec<AnyGame>> {
    let open = |variant: &Variant| {
        let game = listed.clone().open(variant.settings(listed.about())?)?.with_bots(bots)?;
        ensure!(game.seats() == variant.seats, "the seats of {} do not fit its rules", quote(&variant.name));
        for agent in plan.built_in_agents() {
            match (game.learner().recipe(&agent), plan.recipes.get(&agent)) {
                (Ok(None), _) => drop(game.playable().batches(&RunSpec::new(vec![agent], 0, plan.max_turns))?),
                // A model whose file has gone can be made again.
                (Err(_), Some(recorded)) if recorded.rules == variant.rules.join(" ") => {}
                (learned, _) => drop(learned?),
            }
        }
        Ok(game)
    };
    plan.games().iter().map(open).collect()
}

/// The models that these jobs need.
pub(super) fn needs<'a>(variants: &'a [AnyGame], plan: &Plan, jobs: &[Job]) -> Result<Needs<'a>> {
    let mut needs = Needs::default();
    jobs.iter().try_for_each(|job| needs.add(&variants[plan.game_of(job)], &plan.run(job)))?;
    Ok(needs)
}

/// `report` is the file to read.
pub(super) fn print_findings(narrator: &Narrator<'_>, report: &Path, json: bool) -> Result<()> {
    if json {
        return terminal::print_json(&narrator.json());
    }
    let report = say!(narrator.language, "report-written", path = report.display().to_string());
    Ok(terminal::print(&format!("{}\n{report}\n", narrator.digest()))?)
}
