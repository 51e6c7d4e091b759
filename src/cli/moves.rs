//! `fairboard moves`.

use anyhow::Result;

use super::args::{GameArgs, in_position};
use super::status::Status;
use super::terminal;
use crate::catalog::{Catalog, EngineKind};
use crate::text::counted;

/// Shows a position and its legal actions
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fairboard moves parques -r players=2 -r tokens=1 --position 'red=12 yellow=19 turn=red roll=5-2'"
)]
pub(super) struct Args {
    /// The engine to ask
    #[arg(long, default_value = "fast")]
    engine: EngineKind,
    /// Prints the engine protocol's answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let (game, position) = self.game.open_to_look(catalog)?;
        let engine = game.engine(self.engine)?;
        let position = position.as_deref();
        let answer = engine.answer(position).map_err(in_position)?;
        if self.json {
            return terminal::print_json(&answer).map(|()| Status::Done);
        }
        let actions: Vec<&str> = answer.actions.keys().map(String::as_str).collect();
        let heading = match answer.next.as_str() {
            "over" => "The game is over.".to_owned(),
            "chance" => format!("The dice come next, with {}:", counted(actions.len() as u64, "roll")),
            colour => format!("{colour} decides, with {}:", counted(actions.len() as u64, "legal action")),
        };
        let lines: String = actions.chunks(8).map(|line| format!("  {}\n", line.join("  "))).collect();
        terminal::print(&format!("{}\n{heading}\n{lines}", engine.picture(position)?))?;
        Ok(Status::Done)
    }
}
