//! `fairboard rules`.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::args::GameArgs;
use super::status::Status;
use super::terminal;
use crate::catalog::Catalog;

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
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let game = self.game.open(catalog)?;
        let (about, settings) = (game.about(), game.settings);
        if self.json {
            let options = about.schema.options.iter().enumerate().map(|(index, option)| {
                json!({"name": option.name, "values": option.words(), "value": option.write(settings.value(index)), "meaning": option.about.trim()})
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
        } else {
            terminal::print(about.rulebook)?;
            if !about.rulebook.contains("| option |") {
                terminal::print(&format!("\n{}", about.schema.markdown_table()))?;
            }
            if !settings.pairs().is_empty() {
                terminal::print(&format!("\nOptions chosen: {settings}\n"))?;
            }
        }
        Ok(Status::Done)
    }
}
