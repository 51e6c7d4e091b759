//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub(crate) struct OutputError {
    path: PathBuf,
    pub(crate) cause: io::Error,
}

impl OutputError {
    /// Puts an I/O error down to a path.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> OutputError {
        move |cause| OutputError { path: path.to_owned(), cause }
    }
}

/// A file being written under a temporary name beside its own. Dropped before [`Output::commit`], it leaves nothing.
pub(crate) struct Output {
    path: PathBuf,
    file: File,
    /// The temporary name and the final one; `None` for a device or a pipe, which is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// Opens an output, so that a path that cannot be written is found before the work starts.
    pub(crate) fn create(path: &Path) -> Result<Output, OutputError> {
        let open = || {
            if is_stream(path) {
                return Ok((open_stream(path)?, None));
            }
            let (target, permissions) = destination(path)?;
            let mut builder = tempfile::Builder::new();
            builder.prefix(".fairboard-").suffix(".tmp");
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let (file, temporary) = builder.make_in(folder, |name| File::create_new(name))?.into_parts();
            permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
            Ok((file, Some((temporary, target))))
        };
        open().map(|(file, rename)| Output { path: path.to_owned(), file, rename }).map_err(OutputError::at(path))
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.file.write_all(bytes).map_err(OutputError::at(&self.path))
    }

    /// Gives the file its name, in place of any earlier one.
    pub(crate) fn commit(self) -> Result<(), OutputError> {
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        temporary.persist(target).map_err(|failure| OutputError::at(&self.path)(failure.error))
    }

    /// Writes the whole content and commits it.
    pub(crate) fn finish(mut self, content: impl AsRef<[u8]>) -> Result<(), OutputError> {
        self.write(content.as_ref())?;
        self.commit()
    }
}

/// Whether a path is a device or a pipe, which cannot be replaced and has no room for files beside it.
pub(crate) fn is_stream(path: &Path) -> bool {
    let descriptor = ["/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    is_stdout(path) || descriptor || fs::metadata(path).is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

fn open_stream(path: &Path) -> io::Result<File> {
    // Opened by name, it would have a position of its own, and the results printed later would overwrite it.
    #[cfg(unix)]
    if is_stdout(path) {
        return std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(File::from);
    }
    File::options().append(true).open(path)
}

/// The file that writing to `path` replaces, through any link, and its permissions if it exists.
pub(crate) fn destination(path: &Path) -> io::Result<(PathBuf, Option<fs::Permissions>)> {
    if path.is_dir() || path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("it is a folder"));
    }
    match File::options().append(true).open(path) {
        Ok(existing) => Ok((path.canonicalize()?, Some(existing.metadata()?.permissions()))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok((path.to_owned(), None)),
        Err(error) => Err(error),
    }
}

/// Makes a folder for outputs, and any above it.
pub(crate) fn create_folder(path: &Path) -> Result<(), OutputError> {
    fs::create_dir_all(path).map_err(OutputError::at(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_output_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.csv");
        Output::create(&path).unwrap().finish("good").unwrap();
        Output::create(&path).unwrap().write(b"half").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "good");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        Output::create(&link).unwrap().finish("new").unwrap();
        assert_eq!((fs::read_to_string(real).unwrap().as_str(), link.is_symlink()), ("new", true));
    }
}
