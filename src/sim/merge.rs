//! Joining the shards of a run.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::checkpoint::Resumable;
use super::error::SimError;
use super::manifest::Manifest;
use super::shard::Shard;
use super::store::PartialRun;
use super::tally::Tally;
use crate::output::{Output, is_stream};
use crate::text::Source;

/// Joins the shards of a run into the CSV and the manifest that the whole run writes, and gives its totals.
/// If `stop` says so, it gives none and leaves nothing.
pub(crate) fn merge(
    parts: &[PathBuf],
    csv: &Path,
    stop: &dyn Fn() -> bool,
) -> Result<Option<(Manifest, Tally)>, SimError> {
    let mut shards: Vec<(String, Shard, (&PathBuf, PartialRun))> = Vec::new();
    for path in parts {
        let name = path.display().to_string();
        let beside = Manifest::beside(path);
        let refuse = |cause: &str| SimError::File(format!("{name} {cause}"));
        if !path.is_file() || !beside.exists() {
            return Err(refuse(&if path.is_file() {
                format!("has no manifest: {} must come with it", beside.display())
            } else {
                "is not a file".to_owned()
            }));
        }
        let source = Source::read(&beside)?;
        let shard = Manifest::read(&source)?.shard.ok_or_else(|| refuse("is a whole run, not a shard"))?;
        let part = PartialRun::read(&source)?;
        for (other, _, (_, known)) in &shards {
            if let Some(difference) = known.manifest.difference(&part.manifest) {
                return Err(refuse(&format!("is of another run than {other}: it has {difference}")));
            }
        }
        shards.push((name, shard, (path, part)));
    }
    Shard::order(&mut shards).map_err(SimError::File)?;

    let mut output = Output::create(csv)?;
    let mut manifest = shards[0].2.1.manifest.clone();
    manifest.shard = None;
    let beside = (!is_stream(csv)).then(|| Output::create(&Manifest::beside(csv))).transpose()?;
    let mut total = Tally::new(shards[0].2.1.tally.seats);
    let unreadable = |name: &str, error: io::Error| SimError::File(format!("{name} cannot be read: {error}"));
    for (name, _, (path, part)) in &shards {
        let whole = File::open(path).and_then(|file| Ok(file.metadata()?.len() == part.bytes && part.matches(file)?));
        if !whole.map_err(|error| unreadable(name, error))? {
            return Err(SimError::File(format!(
                "{name} is truncated or has been changed: it does not match its manifest"
            )));
        }
        total.merge(&part.tally);
    }
    for (index, (name, _, (path, _))) in shards.iter().enumerate() {
        let mut reader = BufReader::with_capacity(1 << 16, File::open(path).map_err(|error| unreadable(name, error))?);
        if index > 0 {
            reader.skip_until(b'\n').map_err(|error| unreadable(name, error))?;
        }
        while let block @ [_, ..] = reader.fill_buf().map_err(|error| unreadable(name, error))? {
            if stop() {
                return Ok(None);
            }
            let length = block.len();
            output.write(block)?;
            reader.consume(length);
        }
    }
    beside.map(|beside| beside.finish(manifest.to_text())).transpose()?;
    output.commit()?;
    Ok(Some((manifest, total)))
}
