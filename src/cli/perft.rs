//! `fairboard perft`.

use anyhow::Result;
use serde_json::{Map, json};

use super::args::{Engine, GameArgs, PositionArg};
use super::{Status, terminal};
use crate::catalog::with_game;
use crate::game::{Configurable, Notation, Refereed};
use crate::verify::perft::{MAX_DEPTH, perft};

/// Counts the action sequences of a given length, on one thread
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fairboard perft parquet 5 --divide")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The number of actions in a sequence
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)), help_heading = None)]
    depth: u32,
    #[command(flatten, next_help_heading = None)]
    position: PositionArg,
    /// Also gives the count for each first action
    #[arg(long)]
    divide: bool,
    /// The engine that counts
    #[arg(long, default_value = "fast")]
    engine: Engine,
    /// Prints the counts as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let settings = self.game.settings()?;
        with_game!(self.game.game, G => match self.engine {
            Engine::Fast => self.count(&G::with_settings(&settings)),
            Engine::Reference => self.count(&G::with_settings(&settings).reference()),
        })
    }

    fn count<G: Notation>(&self, game: &G) -> Result<Status> {
        let state = self.position.state(game)?;
        let firsts = if self.depth == 0 { Vec::new() } else { game.legal(&state) };
        let (progress, mut divided, mut total) =
            (terminal::progress(firsts.len() as u64, "actions"), Map::new(), u64::from(self.depth == 0));
        for action in firsts {
            let count = perft(game, &game.play(&state, action)?, self.depth - 1);
            total += count;
            divided.extend(self.divide.then(|| (game.write_action(action), count.into())));
            progress.inc(1);
        }
        drop(progress);
        divided.sort_keys();
        if self.json {
            terminal::print_json(
                &json!({"depth": self.depth, "count": total, "divide": self.divide.then_some(divided)}),
            )?;
        } else {
            let lines: String = divided.iter().map(|(action, count)| format!("{action} {count}\n")).collect();
            terminal::print(&format!("{lines}{total}\n"))?;
        }
        Ok(Status::Done)
    }
}
