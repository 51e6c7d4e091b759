//! `fairboard check`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Map;

use super::args::RuleArgs;
use super::status::Status;
use super::{guard, terminal};
use crate::catalog::Catalog;
use crate::options::Settings;
use crate::output::{Output, is_stream};
use crate::report::checks::{self, Case, Grade};
use crate::report::logs::LogReport;
use crate::text::{Source, SourceError};
use crate::verify::coverage::Coverage;
use crate::verify::logs::{self, Log, LogOptions, has_extension};
use crate::verify::scenario::{Fault, find_files};

const SCRIPTS: [&str; 2] = ["scenario", "record"];

/// Runs scenario files and game records on both engines, and checks game logs (JSON Lines or CSV)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fairboard check my-doubt.scenario
  fairboard check scenarios --coverage --junit results.xml
  fairboard check server.csv --game parques -r players=2 --fair-dice

A log in CSV has a row for each action, under the columns game_id, player and action. A log in JSON Lines has a line
for each action, with those keys, or for each game: {\"first\": \"red\", \"actions\": [\"3-3\", \"out\"]}.
The rules given here apply to logs, and win over a log's own.")]
pub(super) struct Args {
    /// Files, or folders to search
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Also shows how many scenarios really exercise each clause and each option value
    #[arg(long)]
    coverage: bool,
    /// Writes the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Prints the results as JSON
    #[arg(long)]
    json: bool,
    /// The game of logs that do not name one. With it, any file but a .scenario or a .record is read as a log
    #[arg(long)]
    game: Option<String>,
    /// Fails a log if the audit of its dice finds a bias, which is otherwise only reported
    #[arg(long)]
    fair_dice: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<Status> {
        // Tried now and made later, so that Ctrl-C in a long log leaves nothing behind.
        self.junit.as_deref().filter(|path| !is_stream(path)).map(Output::create).transpose()?;
        let game = self.game.as_deref().map(|name| catalog.find(name)).transpose()?.map(|game| game.about());
        game.map(|game| self.rules.apply(&mut Settings::new(game.schema))).transpose()?;
        let extensions = [&SCRIPTS[..], &logs::EXTENSIONS].concat();
        let files: Vec<_> = self.paths.iter().flat_map(|path| find_files(path, &extensions)).collect();
        self.junit.iter().try_for_each(|xml| guard::spare("junit", xml, files.iter().flatten()))?;
        let (logs, scripts): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.as_ref().is_ok_and(|path| self.is_log(path)));
        let for_logs = self.game.is_some() || self.fair_dice || !self.rules.is_empty();
        ensure!(!for_logs || !logs.is_empty(), "--game, --fair-dice and the rules are for logs, and no file is one");

        let mut coverage = self.coverage.then(Vec::new);
        let check = |file: Result<PathBuf, SourceError>| {
            let checked =
                file.map_err(Fault::from).and_then(|path| check_file(catalog, &path, coverage.as_mut()).map(|()| path));
            checked.map_or_else(|fault| Case::of_fault(&fault), |path| Case::passed(path.display().to_string()))
        };
        let mut cases: Vec<Case> =
            terminal::progress(scripts.len() as u64, "files").wrap_iter(scripts.into_iter()).map(check).collect();
        for case in &cases {
            match case.status {
                Grade::Error => terminal::note(&format!("error: {}", case.details)),
                Grade::Failed if !self.json => terminal::print(&format!("FAILED {}\n\n", case.details))?,
                _ => {}
            }
        }
        for path in logs.iter().flatten() {
            cases.push(self.check_log(catalog, game.map(|game| game.name), path)?);
        }

        if let Some(path) = &self.junit {
            Output::create(path)?.finish(checks::junit("scenarios", &cases))?;
        }
        let [passed, failed, errors] = checks::totals(&cases);
        if self.json {
            let mut document = checks::json(&cases);
            if let Some(coverage) = coverage {
                let games = coverage.iter().map(|game| (game.about.name.to_owned(), checks::coverage_json(game)));
                document["coverage"] = games.collect::<Map<_, _>>().into();
            }
            terminal::print_json(&document)?;
        } else {
            let text: String = coverage.iter().flatten().map(checks::coverage_text).collect();
            let unread = if errors > 0 { format!(", {errors} could not be checked") } else { String::new() };
            terminal::print(&format!("{text}{passed} passed, {failed} failed{unread}\n"))?;
        }
        Ok(match (failed, errors) {
            (0, 0) => Status::Done,
            (_, 0) => Status::CheckFailed,
            _ => Status::BadInput,
        })
    }

    fn is_log(&self, path: &Path) -> bool {
        let named = has_extension(path, &logs::EXTENSIONS) || has_extension(path, &["json", "log"]);
        named || (self.game.is_some() && !has_extension(path, &SCRIPTS))
    }

    /// Prints each problem as it is found, since a log may have millions.
    fn check_log(&self, catalog: &Catalog, game: Option<&'static str>, path: &Path) -> Result<Case> {
        let name = path.display().to_string();
        let file = match File::open(path) {
            Ok(file) => file,
            Err(error) => {
                let error = SourceError::new(name, format!("cannot be read: {error}"));
                terminal::note(&format!("error: {error}"));
                return Ok(Case::of_fault(&error.into()));
            }
        };
        let progress = terminal::progress(file.metadata().map_or(0, |file| file.len()), "bytes");
        let options = LogOptions {
            rulebooks: &catalog.rulebooks(),
            game,
            overrule: &|settings| self.rules.apply(settings).map_err(|error| error.to_string()),
        };
        let mut log = Log::new(progress.wrap_read(file), &options);
        let mut report = LogReport::new(name);
        for problem in log.by_ref() {
            match (problem.violation.is_some(), report.add(problem)) {
                (false, text) => progress.suspend(|| terminal::note(&format!("error: {}", text.trim_end()))),
                (true, text) if !self.json => progress.suspend(|| terminal::print(&format!("FAILED {text}")))?,
                (true, _) => {}
            }
        }
        let summary = log.summary();
        drop(progress);
        if !self.json {
            terminal::print(&report.text(&summary))?;
        }
        Ok(report.case(&summary, self.fair_dice))
    }
}

fn check_file(catalog: &Catalog, path: &Path, coverage: Option<&mut Vec<Coverage>>) -> Result<(), Fault> {
    let in_suite = path.parent().is_some_and(|folder| folder.iter().any(|name| name == "scenarios"));
    catalog.check_scenario(&Source::read(path)?, in_suite, coverage)
}
