//! `fairboard vectors`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::GameArgs;
use super::{Status, interrupt, terminal};
use crate::catalog::{GameId, with_game};
use crate::output::Output;
use crate::verify::conform::{MAX_POSITIONS, Plan, vectors};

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
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_POSITIONS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_POSITIONS))]
    positions: u64,
    /// The seed; another gives other positions
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    game: GameArgs,
}

impl PlanArgs {
    pub(super) fn resolve(&self) -> Result<(GameId, Plan)> {
        Ok((self.game.game, Plan { settings: self.game.settings()?, seed: self.seed, positions: self.positions }))
    }
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let (game, plan) = self.plan.resolve()?;
        let watch = interrupt::Watch::start();
        let mut out = self.out.as_deref().map(Output::create).transpose()?;
        let progress = out.is_some().then(|| terminal::progress(plan.positions, "positions"));
        let write = |line: &str| -> Result<()> {
            anyhow::ensure!(!watch.interrupted(), "interrupted");
            progress.iter().for_each(|progress| progress.inc(1));
            match &mut out {
                Some(out) => Ok(out.write(line.as_bytes())?),
                None => Ok(terminal::print(line)?),
            }
        };
        let written = with_game!(game, G => vectors::<G, _>(&plan, write));
        if watch.interrupted() {
            return Ok(Status::Interrupted);
        }
        written?;
        out.map(Output::commit).transpose()?;
        Ok(Status::Done)
    }
}
