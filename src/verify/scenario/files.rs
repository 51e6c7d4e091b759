//! Finding the files to check.

use std::path::{Path, PathBuf};

use crate::text::SourceError;

/// How deep folders may nest, which also ends any loop of links.
const MAX_DEPTH: usize = 32;

/// What `conform --save` writes beside its scenarios: the dialect, and the list for `--known`.
pub(crate) const SAVED: [&str; 2] = ["rules.toml", "known.txt"];

/// The file at `path`, or the files in and below the folder there, in order.
///
/// In a folder, a file that has none of these extensions is an error, and so is an empty folder: a check that
/// silently skips something cannot be trusted. Names that start with a dot belong to other programs, and are skipped.
pub(crate) fn find_files(path: &Path, extensions: &[&str]) -> Vec<Result<PathBuf, SourceError>> {
    let mut found = Vec::new();
    if path.is_dir() {
        search(path, extensions, &mut Vec::new(), &mut found);
    } else {
        found.push(Ok(path.to_owned()));
    }
    found
}

fn search(folder: &Path, extensions: &[&str], above: &mut Vec<PathBuf>, found: &mut Vec<Result<PathBuf, SourceError>>) {
    let error = |path: &Path, cause: String| Err(SourceError::new(path.display(), cause));
    let list = || -> std::io::Result<_> {
        let entries = folder.read_dir()?.map(|entry| entry.map(|entry| entry.path()));
        Ok((folder.canonicalize()?, entries.collect::<Result<Vec<_>, _>>()?))
    };
    let (real, mut entries) = match list() {
        Ok(listed) => listed,
        Err(cause) => return found.push(error(folder, format!("cannot be read: {cause}"))),
    };
    if above.contains(&real) || above.len() == MAX_DEPTH {
        return found
            .push(error(folder, format!("is a link back to a folder above it, or is over {MAX_DEPTH} folders deep")));
    }
    entries.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    entries.sort();
    if entries.is_empty() {
        found.push(error(folder, "is an empty folder".to_owned()));
    }
    above.push(real);
    for path in entries {
        if path.is_dir() {
            search(&path, extensions, above, found);
        } else if path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known))) {
            found.push(Ok(path));
        } else if !SAVED.iter().any(|name| path.ends_with(name)) {
            found.push(error(&path, format!("is a stray file: names here end in .{}", extensions.join(", ."))));
        }
    }
    above.pop();
}
