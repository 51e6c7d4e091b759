//! `fairboard report`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::status::Status;
use super::study::{self, Folder};

/// Writes a study's report again from its stored results, without playing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fairboard report study")]
pub(super) struct Args {
    /// The folder that `balance` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Prints the verdicts and recommendations as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let name = self.folder.display();
        ensure!(self.folder.is_dir(), "{name} is not a folder that `balance` wrote");
        let folder = Folder::lock(&self.folder)?;
        let results = study::load(&self.folder)?;
        ensure!(results.shard.is_none(), "{name} holds one shard: join it to the others with `merge`");
        ensure!(results.is_complete(), "{name} is not complete: resume it with `balance`");
        let findings = results.findings();
        folder.rewrite(&results, &findings.files())?;
        study::print_findings(&findings, &self.folder, self.json).map(|()| Status::Done)
    }
}
