//! `fairboard report`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::progress::Console;
use super::status::Status;
use super::{interrupt, terminal};
use crate::balance::Results;
use crate::catalog::Catalog;
use crate::language::{Language, say};
use crate::report::balance::BRIEF;
use crate::sim::Runner;
use crate::study_folder::{RESULTS, StudyFolder, report_of};

/// Writes a study's report again from its stored results
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fairboard report study\n  fairboard report study --lang es --brief")]
pub(super) struct Args {
    /// The folder that `balance` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language of the report, its plots and its replay pages: en or es [default: the one that it has]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<Language>,
    /// Also writes DIR/brief.html, the answer on one printed page
    #[arg(long)]
    brief: bool,
    /// Prints the verdicts and recommendations as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        ensure!(self.folder.is_dir(), "{} is not a folder that `balance` wrote", self.folder.display());
        let mut console = Console::new();
        let runner = &mut Runner::new(None, &mut console)?;
        let (results, language) = StudyFolder::lock(&self.folder)?.report(catalog, self.lang, self.brief, runner)?;
        let page = self.folder.join(if self.brief { BRIEF } else { "report.html" });
        print_outcome(catalog, &results, language, &page, self.json)
    }
}

/// Says what a published study has found, and names the page to read. Of a shard it only says where it is.
pub(super) fn print_outcome(
    catalog: &Catalog,
    results: &Results,
    language: Language,
    page: &Path,
    json: bool,
) -> Result<Status> {
    interrupt::set_resumable(false);
    if let Some(shard) = results.shard {
        terminal::print(&format!("Wrote shard {shard} to {}\n", page.with_file_name(RESULTS).display()))?;
        return Ok(Status::Done);
    }
    let findings = results.findings();
    let report = report_of(&findings, language, catalog);
    if json {
        terminal::print_json(&report.json())?;
    } else {
        let written = say!(language, "report-written", path = page.display().to_string());
        terminal::print(&format!("{}\n{written}\n", report.text()))?;
    }
    Ok(Status::Done)
}
