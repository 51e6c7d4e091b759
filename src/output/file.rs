//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::unnamed::Unnamed;

/// The longest chain of links that is followed.
const MAX_LINKS: usize = 40;

static READER_LEFT: AtomicBool = AtomicBool::new(false);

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

    pub(super) fn because(path: &Path, cause: &str) -> OutputError {
        OutputError { path: path.to_owned(), cause: io::Error::other(cause) }
    }
}

/// A file being written. Until [`Output::commit`] it has no name, so that even a kill leaves nothing.
pub(crate) struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    File(Unnamed),
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
}

impl Output {
    /// Opens an output, so that a path that cannot be written is found before the work starts.
    pub(crate) fn create(path: &Path) -> Result<Output, OutputError> {
        let sink = if is_stdout(path) {
            Ok(Sink::Stdout)
        } else if is_stream(path) {
            File::options().append(true).open(path).map(Sink::Stream)
        } else {
            destination(path).and_then(Unnamed::create).map(Sink::File)
        };
        Ok(Output { path: path.to_owned(), sink: sink.map_err(OutputError::at(path))? })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        let written = match &mut self.sink {
            Sink::File(unnamed) => unnamed.file.write_all(bytes),
            Sink::Stdout => print(bytes),
            Sink::Stream(stream) => stream.write_all(bytes),
        };
        written.map_err(OutputError::at(&self.path))
    }

    /// Writes over the start of a file, whose header was not known until its end.
    pub(crate) fn rewrite_start(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        let Sink::File(Unnamed { file, .. }) = &mut self.sink else { return Ok(()) };
        file.rewind().and_then(|()| file.write_all(bytes)).map_err(OutputError::at(&self.path))
    }

    /// Syncs the file to the disk and gives it its name, in place of any earlier one.
    pub(crate) fn commit(self) -> Result<(), OutputError> {
        let Sink::File(file) = self.sink else { return Ok(()) };
        file.commit().map_err(OutputError::at(&self.path))
    }

    /// Writes the whole content and commits it.
    pub(crate) fn finish(mut self, content: impl AsRef<[u8]>) -> Result<(), OutputError> {
        self.write(content.as_ref())?;
        self.commit()
    }
}

/// Writes to standard output. A closed pipe ends the printing and nothing else, so it is no error.
pub(crate) fn print(bytes: &[u8]) -> io::Result<()> {
    if reader_left() {
        return Ok(());
    }
    let mut out = io::stdout().lock();
    let written = out.write_all(bytes).and_then(|()| out.flush());
    READER_LEFT
        .store(written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe), Ordering::Relaxed);
    if reader_left() { Ok(()) } else { written }
}

/// Whether standard output has been closed, so that work done only to be printed may stop.
pub(crate) fn reader_left() -> bool {
    READER_LEFT.load(Ordering::Relaxed)
}

/// Whether a path is a device or a pipe, which cannot be replaced and has no room for files beside it.
pub(crate) fn is_stream(path: &Path) -> bool {
    let descriptor = ["/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    is_stdout(path) || descriptor || fs::metadata(path).is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
}

pub(crate) fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// The file that writing to `path` makes or replaces, through any links, whether or not they lead to something.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    if path.is_dir() || path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("it is a folder"));
    }
    // A rename would replace a file that may not be written.
    if let Err(error) = File::options().append(true).open(path)
        && error.kind() != io::ErrorKind::NotFound
    {
        return Err(error);
    }
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    Ok(std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1).last().unwrap_or_default())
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

    #[test]
    fn a_write_clears_away_what_a_kill_left_of_the_last_one() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(".games.csv.fairboard-tmp"), "left").unwrap();
        Output::create(&folder.path().join("games.csv")).unwrap().finish("good").unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_gets_the_usual_permissions_and_keeps_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let [plain, output] = ["plain", "output"].map(|name| folder.path().join(name));
        let permissions = |path: &Path| fs::metadata(path).unwrap().permissions();
        fs::write(&plain, "").unwrap();
        Output::create(&output).unwrap().finish("").unwrap();
        assert_eq!(permissions(&output), permissions(&plain));
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            fs::set_permissions(&output, fs::Permissions::from_mode(0o640)).unwrap();
            Output::create(&output).unwrap().finish("").unwrap();
            assert_eq!(permissions(&output).mode() & 0o777, 0o640);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_written_through_even_if_it_leads_nowhere_yet() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("real", &link).unwrap();
        for content in ["made", "replaced"] {
            Output::create(&link).unwrap().finish(content).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join("real")).unwrap(), content);
            assert!(link.is_symlink());
        }
    }
}
