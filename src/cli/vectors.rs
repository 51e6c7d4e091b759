//! `fairboard vectors`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::args::GameArgs;
use super::status::Status;
use super::{interrupt, terminal};
use crate::catalog::{AnyGame, Catalog};
use crate::output::{Output, reader_left};
use crate::verify::conform::{MAX_POSITIONS, TestPlan};

/// Exports positions with their right answers as JSON Lines, for testing an engine in any language
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fairboard vectors parques --preset traditional --positions 2000 --out parques.jsonl"
)]
pub(super) struct Args {
    /// Writes to this file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    plan: PlanArgs,
}

/// What decides the positions, which are the same for `vectors` and `conform`.
#[derive(clap::Args)]
pub(super) struct PlanArgs {
    /// The number of positions, at most 1,000,000
    #[arg(long, value_name = "N", default_value_t = TestPlan::DEFAULT_POSITIONS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_POSITIONS))]
    positions: u64,
    /// The seed; another gives other positions
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    game: GameArgs,
}

impl PlanArgs {
    pub(super) fn resolve(&self, catalog: &Catalog) -> Result<(AnyGame, TestPlan)> {
        let game = self.game.open(catalog)?;
        let plan = TestPlan { settings: game.settings.clone(), seed: self.seed, positions: self.positions };
        Ok((game, plan))
    }
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let (game, plan) = self.plan.resolve(catalog)?;
        let checks = game.checks()?;
        let watch = interrupt::Watch::start();
        let mut out = Output::create(self.out.as_deref().unwrap_or(Path::new("-")))?;
        let progress = self.out.is_some().then(|| terminal::progress(plan.positions, "positions"));
        let mut written = Ok(());
        checks.vectors(&plan, &mut |line| {
            if let Some(progress) = &progress {
                progress.inc(1);
            }
            written = out.write(line.as_bytes());
            written.is_ok() && !watch.interrupted() && !reader_left()
        });
        if watch.interrupted() {
            return Ok(Status::Interrupted);
        }
        written.and_then(|()| out.commit())?;
        Ok(Status::Done)
    }
}
