//! `fairboard merge`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::args::heading;
use super::study::{self, Session};
use super::{Status, interrupt, terminal};
use crate::balance::Results;
use crate::catalog::{GameId, with_game};
use crate::game::Configurable;
use crate::options::Settings;
use crate::report::summary::Summary;
use crate::sim::{self, Layout, Simulation};
use crate::text::counted;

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
    /// The folder to write, from shards of `balance`. This also plays the games that confirm the recommendation
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Threads for those games [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Prints the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        match (&self.csv, &self.out) {
            (Some(csv), _) => self.merge_run(csv),
            (None, folder) => self.merge_study(folder.as_deref().unwrap_or(Path::new("."))),
        }
    }

    fn merge_run(&self, csv: &Path) -> Result<Status> {
        let watch = interrupt::Watch::start();
        let Some((manifest, tally)) = sim::merge(&self.shards, csv, &|| watch.interrupted())? else {
            return Ok(Status::Interrupted);
        };
        let game = GameId::find(&manifest.game).map_err(|cause| anyhow!(cause))?;
        let settings = Settings::from_json(game.about().schema, &manifest.rules)?;
        let layout = with_game!(game, G => Simulation::new(&G::with_settings(&settings)).layout());
        let layout = Layout { agents: manifest.agents.clone(), ..layout };
        let summary = Summary { manifest: &manifest, layout: &layout, tally: &tally, seconds: None };
        if self.json {
            terminal::print_json(&summary.json())?;
        } else {
            terminal::print(&summary.text(&heading(game.about(), &settings)))?;
        }
        Ok(Status::Done)
    }

    fn merge_study(&self, folder: &Path) -> Result<Status> {
        let shards = self
            .shards
            .iter()
            .map(|path| Ok((path.display().to_string(), study::load(path)?)))
            .collect::<Result<_>>()?;
        let merged = Results::merge(shards).map_err(|cause| anyhow!(cause))?;
        let earlier = study::unfinished(folder)?;
        let same =
            earlier.as_ref().is_none_or(|earlier| earlier.plan.plays_as(&merged.plan) && earlier.shard.is_none());
        anyhow::ensure!(
            same,
            "{} holds another study that is unfinished: finish it, or remove its results.partial.json",
            folder.display()
        );
        // An earlier merge may have stopped in its confirmations.
        let results = earlier.filter(|earlier| earlier.runs.starts_with(&merged.runs)).unwrap_or(merged);
        let plan = format!("{}: {} joined\n", results.plan.title, counted(self.shards.len() as u64, "shard"));
        Session { folder, threads: self.threads, game_csvs: false, json: self.json }.complete(results, &plan)
    }
}
