//! `fairboard moves`.

use anyhow::Result;

use super::args::{Engine, GameArgs, PositionArg};
use super::{Status, terminal};
use crate::catalog::with_game;
use crate::game::{Configurable, Notation, Refereed};
use crate::text::counted;
use crate::verify::protocol::Answer;

/// Shows a position and its legal actions
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fairboard moves parques -r players=2 -r tokens=1 --position 'red=12 yellow=19 turn=red roll=5-2'"
)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// The engine to ask
    #[arg(long, default_value = "fast")]
    engine: Engine,
    /// Prints the engine protocol's answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let settings = self.game.settings()?;
        with_game!(self.game.game, G => match self.engine {
            Engine::Fast => self.show(&G::with_settings(&settings)),
            Engine::Reference => self.show(&G::with_settings(&settings).reference()),
        })
    }

    fn show<G: Notation>(&self, game: &G) -> Result<Status> {
        let state = self.position.state(game)?;
        let answer = Answer::of(game, &state);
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
        terminal::print(&format!("{}\n{}\n\n{heading}\n{lines}", game.picture(&state), game.write_position(&state)))?;
        Ok(Status::Done)
    }
}
