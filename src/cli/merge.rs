//! `fairboard merge`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::bots::BotArgs;
use super::status::Status;
use super::study::{self, Folder, Session};
use super::{interrupt, terminal};
use crate::balance::Results;
use crate::catalog::Catalog;
use crate::language::Language;
use crate::report::summary::Summary;
use crate::sim::{self, Progress};
use crate::text::{counted, thousands};

/// Joins the shards of a run or of a study into what one machine would have written
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fairboard merge part-*.csv --csv games.csv\n  fairboard merge study-1 study-2 --out study"
)]
#[command(group = clap::ArgGroup::new("output").required(true).args(["csv", "out"]))]
pub(super) struct Args {
    /// The shards, in any order: CSVs with their manifests beside them, or studies' folders or their results.json
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The CSV to write, from shards of `simulate`
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// The folder to write, from shards of `balance`. This also plays whatever the study has left
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Plays no further round of a study that is not settled, but leaves its checkpoint in DIR for `balance --after`
    #[arg(long, conflicts_with_all = ["csv", "json"])]
    round: bool,
    /// Threads for those games [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    #[command(flatten)]
    bots: BotArgs,
    /// Prints the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        match (&self.csv, &self.out) {
            (Some(csv), _) => self.merge_run(catalog, csv),
            (None, folder) => self.merge_study(catalog, folder.as_deref().unwrap_or(Path::new("."))),
        }
    }

    fn merge_run(&self, catalog: &Catalog, csv: &Path) -> Result<Status> {
        let watch = interrupt::Watch::start();
        let Some((manifest, tally)) = sim::merge(&self.shards, csv, &|| watch.interrupted())? else {
            return Ok(Status::Interrupted);
        };
        let game = catalog.game_of(&manifest)?;
        let layout = game.layout(&manifest.run());
        let summary = Summary { manifest: &manifest, layout: &layout, tally: &tally, seconds: None };
        if self.json {
            terminal::print_json(&summary.json())?;
        } else {
            terminal::print(&summary.text(&game.to_string()))?;
        }
        Ok(Status::Done)
    }

    fn merge_study(&self, catalog: &Catalog, path: &Path) -> Result<Status> {
        let shards = self
            .shards
            .iter()
            .map(|path| Ok((path.display().to_string(), study::load(path)?)))
            .collect::<Result<_>>()?;
        let folder = Folder::lock(path)?;
        let mut results = Results::merge(shards, folder.unfinished()?).map_err(|cause| anyhow!(cause))?;
        if self.round && results.start_round() {
            folder.claim(&results, false)?;
            let Progress { played, total, .. } = results.progress();
            terminal::print(&format!(
                "Joined {}; the next round has {}\n",
                counted(played, "game"),
                thousands(total - played)
            ))?;
            return Ok(Status::Done);
        }
        let plan = format!("{}: {} joined\n", results.plan.title, counted(self.shards.len() as u64, "shard"));
        Session {
            catalog,
            bots: &self.bots.start()?,
            folder,
            threads: self.threads,
            game_csvs: false,
            json: self.json,
            language: Language::English,
        }
        .complete(results, &plan)
    }
}
