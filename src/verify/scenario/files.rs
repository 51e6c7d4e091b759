//! Finding the files to check.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::text::SourceError;
use crate::verify::logs::has_extension;

/// What `conform --save` writes beside its scenarios: the dialect, and the list for `--known`.
pub(crate) const SAVED: [&str; 2] = ["rules.toml", "known.txt"];

/// The file at `path`, or the files in and below the folder there, in order.
///
/// In a folder, a file that has none of these extensions is an error, and so is an empty folder: a check that
/// silently skips something cannot be trusted. Names that start with a dot belong to other programs, and are skipped.
pub(crate) fn find_files(path: &Path, extensions: &[&str]) -> Vec<Result<PathBuf, SourceError>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_empty =
        |folder: &Path| folder.read_dir().is_ok_and(|entries| entries.flatten().all(|entry| is_hidden(&entry.path())));
    let error = |path: &Path, cause: &str| Err(SourceError::new(path.display(), cause));
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        match entry {
            Err(failure) => {
                let place = failure.path().unwrap_or(path);
                match failure.io_error() {
                    // An editor's lock file is a hidden link that leads nowhere.
                    _ if is_hidden(place) && place != path => {}
                    Some(cause) => found.push(error(place, &format!("cannot be read: {cause}"))),
                    None => found.push(error(place, "is a link back to a folder above it")),
                }
            }
            Ok(entry) if entry.file_type().is_dir() => {
                if is_empty(entry.path()) {
                    found.push(error(entry.path(), "is an empty folder"));
                }
            }
            Ok(entry) if has_extension(entry.path(), extensions) => found.push(Ok(entry.into_path())),
            Ok(entry) if SAVED.iter().any(|name| entry.path().ends_with(name)) => {}
            Ok(entry) => {
                found.push(error(
                    entry.path(),
                    &format!("is a stray file: names here end in .{}", extensions.join(", .")),
                ));
            }
        }
    }
    found
}
