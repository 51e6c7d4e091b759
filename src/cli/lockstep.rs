//! `fairboard lockstep`.

use anyhow::Result;

use super::args::GameArgs;
use super::status::Status;
use super::terminal;
use crate::catalog::Catalog;
use crate::options::Settings;
use crate::random::Stream;
use crate::sim::seed_or_random;
use crate::text::counted;

/// How far one walk goes before the next starts from a new position.
const WALK: u64 = 100;

/// Compares the fast engine with the reference, and prints any disagreement as a scenario
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fairboard lockstep parques --random-rules --positions 1000000")]
pub(super) struct Args {
    /// The number of positions to compare
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(1..))]
    positions: u64,
    /// The seed [default: picked at random, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draws new options every hundred positions
    #[arg(long, conflicts_with_all = ["rule", "files", "preset", "position", "setup", "forbid"])]
    random_rules: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let game = self.game.open(catalog)?;
        let checks = game.checks_by_reference()?;
        let seed = seed_or_random(self.seed);
        let progress = terminal::progress(self.positions, "positions");
        let mut stream = Stream::new(seed);
        let mut compared = 0;
        while compared < self.positions {
            let settings = if self.random_rules {
                Settings::random(game.about().schema, &mut stream)
            } else {
                game.settings.clone()
            };
            match checks.walk(&settings, &mut stream, WALK.min(self.positions - compared) as usize) {
                Ok(positions) => compared += positions as u64,
                Err(finding) => {
                    drop(progress);
                    terminal::print(&finding.to_string())?;
                    return Ok(Status::CheckFailed);
                }
            }
            progress.set_position(compared);
        }
        drop(progress);
        terminal::print(&format!("No disagreement in {}, seed {seed}\n", counted(compared, "position")))?;
        Ok(Status::Done)
    }
}
