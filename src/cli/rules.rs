//! `fairboard rules`.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::args::GameArgs;
use super::{Status, terminal};

/// Prints a game's clauses, rulings, options and presets
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fairboard rules parques")]
pub(super) struct Args {
    /// Prints the clauses, options and presets as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let (about, settings) = (self.game.game.about(), self.game.settings()?);
        if self.json {
            let options = about.schema.options.iter().enumerate().map(|(index, option)| {
                let values: Vec<String> = option.all_values().map(|value| option.write(value)).collect();
                json!({"name": option.name, "values": values, "value": option.write(settings.value(index)), "meaning": option.about.trim()})
            });
            let pairs = |pairs: &[(&str, &str)]| {
                pairs.iter().map(|&(name, value)| (name.to_owned(), value.into())).collect::<Map<_, _>>()
            };
            let presets =
                about.schema.presets.iter().map(|(name, settings)| ((*name).to_owned(), Value::from(pairs(settings))));
            terminal::print_json(&json!({
                "game": about.name,
                "clauses": pairs(&about.clauses().collect::<Vec<_>>()),
                "options": options.collect::<Vec<_>>(),
                "presets": presets.collect::<Map<_, _>>(),
            }))?;
        } else if settings.pairs().is_empty() {
            terminal::print(about.rulebook)?;
        } else {
            terminal::print(&format!("{}\nOptions chosen: {settings}\n", about.rulebook))?;
        }
        Ok(Status::Done)
    }
}
