//! Keeps a command from writing over a file that it reads, or writing two things to one file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ArgMatches;

use super::terminal;
use crate::agent::Spec;
use crate::output::{destination, is_stdout, is_stream};
use crate::sim::{Manifest, Store};
use crate::verify::logs::has_extension;
use crate::verify::scenario::SAVED;

/// The arguments that name a file to write, in any command.
const OUTPUTS: [&str; 7] = ["csv", "log", "data", "html", "junit", "out", "save"];

/// The one name of the file that a path leads to, whether or not it exists yet. Folders and devices have none, being
/// safe from replacement.
pub(super) fn identity(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return path.canonicalize().ok().filter(|_| path.is_file() && !is_stream(path));
    }
    let target = std::path::absolute(destination(path).ok()?).ok()?;
    Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
}

/// The file that an agent reads its model from, if any.
pub(super) fn model_file(agent: &str) -> Option<PathBuf> {
    Spec::read(agent, None).ok()?.model.file
}

/// Refuses an output that is one of these other files.
pub(super) fn spare<'a>(flag: &str, output: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let own = identity(output);
    let clashes = own.is_some() && others.into_iter().any(|other| identity(other) == own);
    ensure!(!clashes, "--{flag} would write over {}, which this command also uses", output.display());
    Ok(())
}

/// Holds every output of a command against all the other files that its arguments name, or that go with those.
pub(super) fn check_outputs(matches: &ArgMatches) -> Result<()> {
    let Some((command, arguments)) = matches.subcommand() else { return Ok(()) };
    let named = |id: &str| -> Vec<PathBuf> {
        let paths = arguments.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten().cloned();
        let words = arguments.try_get_many::<OsString>(id).ok().flatten().into_iter().flatten().map(PathBuf::from);
        let agents = arguments.try_get_many::<String>(id).ok().flatten().into_iter().flatten();
        let models = agents.filter_map(|agent| model_file(agent));
        paths.chain(words).chain(models).collect()
    };
    let files = |id: &str| -> Vec<PathBuf> {
        let with_companions = |path: PathBuf| match id {
            "csv" if !is_stream(&path) => Store::files(&path).to_vec(),
            _ if OUTPUTS.contains(&id) => vec![path],
            // A game that is resumed from a record is meant to be saved to it.
            "source" if command == "play" && !has_extension(&path, &["scenario"]) => Vec::new(),
            // A word like `parquet` stands for a game unless there is such a file.
            _ => [Manifest::beside(&path), path].into_iter().filter(|path| path.exists()).collect(),
        };
        named(id).into_iter().flat_map(with_companions).collect()
    };
    let printed: Vec<&str> = OUTPUTS.into_iter().filter(|id| named(id).iter().any(|path| is_stdout(path))).collect();
    ensure!(printed.len() < 2, "only one of --{} can be standard output", printed.join(" and --"));
    if !printed.is_empty() {
        terminal::yield_stdout();
    }
    for flag in OUTPUTS {
        let others: Vec<PathBuf> = arguments.ids().filter(|&id| id != flag).flat_map(|id| files(id.as_str())).collect();
        for output in files(flag) {
            spare(flag, &output, &others)?;
            // A folder for scenarios, whose names are not known yet.
            let is_saved = |path: &Path| {
                has_extension(path, &["scenario"])
                    || command == "conform" && SAVED.iter().any(|name| path.ends_with(name))
            };
            let namesakes = others.iter().filter(|other| output.is_dir() && is_saved(other));
            namesakes
                .filter_map(|other| other.file_name())
                .try_for_each(|name| spare(flag, &output.join(name), &others))?;
        }
    }
    Ok(())
}
