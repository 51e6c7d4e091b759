//! Keeps a command from writing over a file that it reads, or writing two things to one file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ArgMatches;

/// The arguments that name a file to write, in any command.
const OUTPUTS: [&str; 6] = ["csv", "log", "html", "junit", "out", "save"];

/// The file that a path names, whether or not it exists yet. Folders and devices are safe from being replaced.
fn file(path: &Path) -> Option<PathBuf> {
    if path.exists() { path.canonicalize().ok().filter(|path| path.is_file()) } else { std::path::absolute(path).ok() }
}

pub(super) fn check_outputs(matches: &ArgMatches) -> Result<()> {
    // A game that is resumed from a record is meant to be saved to it.
    let Some((_, arguments)) = matches.subcommand().filter(|(command, _)| *command != "play") else { return Ok(()) };
    let paths = |name: &str| arguments.try_get_many::<PathBuf>(name).ok().flatten().into_iter().flatten();
    for (output, path) in OUTPUTS.iter().flat_map(|&output| paths(output).map(move |path| (output, path))) {
        let mut others =
            arguments.ids().filter(|&id| id != output).flat_map(|id| paths(id.as_str()).map(move |other| (id, other)));
        // A word like `parquet` stands for a game unless there is such a file.
        let clashes = |(id, other): (&clap::Id, &PathBuf)| {
            (other.exists() || OUTPUTS.contains(&id.as_str())) && file(other) == file(path)
        };
        if file(path).is_some() && others.any(clashes) {
            bail!("--{output} would write over {}, which this command also uses", path.display());
        }
    }
    Ok(())
}
