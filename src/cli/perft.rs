//! `fairboard perft`.

use anyhow::Result;
use serde_json::{Map, json};

use super::args::{GameArgs, in_position};
use super::status::Status;
use super::terminal;
use crate::catalog::{Catalog, EngineKind};
use crate::verify::perft::MAX_DEPTH;

/// Counts the action sequences of a given length, on one thread
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fairboard perft parquet 5 --divide")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The number of actions in a sequence
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)), help_heading = None)]
    depth: u32,
    /// Also gives the count for each first action
    #[arg(long, help_heading = None)]
    divide: bool,
    /// The engine that counts
    #[arg(long, default_value = "fast")]
    engine: EngineKind,
    /// Prints the counts as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let (game, position) = self.game.open_to_look(catalog)?;
        let engine = game.engine(self.engine)?;
        let position = position.as_deref();
        let progress =
            terminal::progress(engine.answer(position).map_err(in_position)?.actions.len() as u64, "actions");
        let mut divided = Map::new();
        let mut total = u64::from(self.depth == 0);
        if let Some(after_first) = self.depth.checked_sub(1) {
            engine.divide(position, after_first, &mut |action, count| {
                total += count;
                divided.extend(self.divide.then(|| (action, count.into())));
                progress.inc(1);
            })?;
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
