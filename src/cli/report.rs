//! `fairboard report`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::status::Status;
use super::study::{self, Folder};
use super::terminal;
use crate::balance::Results;
use crate::catalog::{Catalog, Listing};
use crate::language::Language;
use crate::report::balance::{BRIEF, Example, Narrator, is_own};
use crate::report::viewer::is_example_in;

/// Writes a study's report again from its stored results
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fairboard report study\n  fairboard report study --lang es --brief")]
pub(super) struct Args {
    /// The folder that `balance` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language of the report, its plots and its replay pages: en or es
    #[arg(long, value_name = "LANGUAGE", default_value = "en")]
    lang: Language,
    /// Also writes DIR/brief.html, the answer on one printed page
    #[arg(long)]
    brief: bool,
    /// Prints the verdicts and recommendations as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        let name = self.folder.display();
        ensure!(self.folder.is_dir(), "{name} is not a folder that `balance` wrote");
        let folder = Folder::lock(&self.folder)?;
        let results = study::load(&self.folder)?;
        ensure!(results.shard.is_none(), "{name} holds one shard: join it to the others with `merge`");
        ensure!(results.is_complete(), "{name} is not complete: resume it with `balance`");
        let findings = results.findings();
        let game = catalog.find(results.plan.game.as_deref().unwrap_or_default()).ok();
        let narrator = Narrator::new(&findings, self.lang, game.as_ref().map(|game| game.about()));
        let mut files = narrator.files();
        files.extend(self.brief.then(|| narrator.brief_file()));
        folder.check_files(&results, &files)?;

        let examples: Vec<Example> = findings.examples().into_iter().filter(|own| self.lacks_page(own)).collect();
        if !examples.is_empty() {
            // The report stands without its pages, whose games a later release may not be able to play.
            match replay(game, &results, &narrator, examples) {
                Ok(pages) => files.extend(pages),
                Err(error) => terminal::note(&format!("warning: the replay pages are left as they are: {error}")),
            }
        }
        folder.rewrite(&results, &files)?;
        let written = self.folder.join(if self.brief { BRIEF } else { "report.html" });
        study::print_findings(&narrator, &written, self.json).map(|()| Status::Done)
    }

    /// Whether an example's page is missing, or is one of ours in another language or from an earlier release.
    fn lacks_page(&self, example: &Example) -> bool {
        let path = self.folder.join(example.path());
        let is_outdated = |page: String| is_own(&example.path(), &page) && !is_example_in(&page, self.lang);
        std::fs::read_to_string(&path).map_or(path.symlink_metadata().is_err(), is_outdated)
    }
}

fn replay(
    game: Option<Listing>,
    results: &Results,
    narrator: &Narrator<'_>,
    examples: Vec<Example>,
) -> Result<Vec<(String, String)>> {
    let game = game.ok_or_else(|| anyhow!("this program does not have the study's game"))?;
    results.stamp.require(&game.study_versions(&results.plan)?).map_err(|cause| anyhow!("the study {cause}"))?;
    study::pages(&study::open_variants(&game, &results.plan, &[])?, &results.plan, narrator, examples)
}
