//! Output files that appear whole or not at all, and folders in which only our own files are replaced.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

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

    fn because(path: &Path, cause: &str) -> OutputError {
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

/// A file without a name, and the path that it will have.
struct Unnamed {
    file: File,
    target: PathBuf,
}

impl Unnamed {
    fn create(target: PathBuf) -> io::Result<Unnamed> {
        let target = std::path::absolute(target)?;
        let file = tempfile::tempfile_in(target.parent().unwrap_or(&target))?;
        Ok(Unnamed { file, target })
    }

    /// No system replaces a file by one without a name, so a hidden name stands between them for an instant. It is
    /// always the same name: if a kill falls in that instant, the next write of the file clears it away.
    fn commit(mut self) -> io::Result<()> {
        let mut hidden = std::ffi::OsString::from(".");
        hidden.push(self.target.file_name().unwrap_or_default());
        hidden.push(".fairboard-tmp");
        let hidden = self.target.with_file_name(hidden);
        let _ = fs::remove_file(&hidden);
        let named = self.name(&hidden).and_then(|()| fs::rename(&hidden, &self.target));
        if named.is_err() {
            let _ = fs::remove_file(&hidden);
        }
        named?;
        // A rename lasts once its folder is synced, on the systems that can open a folder.
        if let Some(Ok(folder)) = self.target.parent().map(File::open) {
            let _ = folder.sync_all();
        }
        Ok(())
    }

    /// Puts the content on the disk under a new name. Linux can link the file itself, and other systems copy it.
    fn name(&mut self, path: &Path) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{AtFlags, CWD, linkat};
            use std::os::fd::AsRawFd;

            self.settle(&self.file)?;
            let descriptor = format!("/proc/self/fd/{}", self.file.as_raw_fd());
            if linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW).is_ok() {
                return Ok(());
            }
        }
        let mut copy = File::create_new(path)?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut copy)?;
        self.settle(&copy)
    }

    /// Gives a file the owner and permissions of the one that it will replace, and syncs it.
    fn settle(&self, file: &File) -> io::Result<()> {
        if let Ok(earlier) = fs::metadata(&self.target) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only a privileged user may give a file away.
                let _ = fchown(file, Some(earlier.uid()), Some(earlier.gid()));
            }
            file.set_permissions(earlier.permissions())?;
        }
        file.sync_all()
    }
}

/// A folder of outputs, which one command has at a time. No file in it is replaced or removed unless fairboard wrote it.
pub(crate) struct Folder {
    path: PathBuf,
    is_own: Box<dyn Fn(&Path) -> bool>,
    /// Whether it was made for this command, which should not leave it behind empty.
    is_new: bool,
    _lock: File,
}

impl Folder {
    /// Makes the folder if need be, and locks it. `is_own` says whether fairboard wrote the file at a path.
    pub(crate) fn open(path: &Path, is_own: fn(&Path) -> bool) -> Result<Folder, OutputError> {
        if is_stdout(path) {
            return Err(OutputError::because(path, "a folder is needed, not standard output"));
        }
        let is_new = !path.exists();
        create_folder(path)?;
        let lock = open_lock(path).map_err(OutputError::at(path))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(OutputError::because(path, "another command is writing there"));
        }
        Ok(Folder { path: path.to_owned(), is_own: Box::new(is_own), is_new, _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// For a folder that must be locked and read before it is known which files are fairboard's.
    pub(crate) fn set_own(&mut self, is_own: impl Fn(&Path) -> bool + 'static) {
        self.is_own = Box::new(is_own);
    }

    /// Refuses names that someone else's files have. A command calls it before its work, with all that it may write.
    pub(crate) fn check(&self, names: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), OutputError> {
        for name in names {
            let path = self.path.join(name);
            let is_taken = path.symlink_metadata().is_ok() && !(path.is_file() && (self.is_own)(&path));
            if is_taken {
                let cause = "it is not as fairboard wrote it, and would be replaced. Move it, or choose another folder";
                return Err(OutputError::because(&path, cause));
            }
            if let Some(parent) = path.parent()
                && parent.is_file()
            {
                return Err(OutputError::because(parent, "it is a file, where a folder is needed"));
            }
        }
        Ok(())
    }

    /// Opens a file of the folder, whose name may lead through folders that are yet to be made.
    pub(crate) fn create(&self, name: &str) -> Result<Output, OutputError> {
        self.check([name])?;
        let path = self.path.join(name);
        create_folder(path.parent().unwrap_or(&self.path))?;
        Output::create(&path)
    }

    /// Writes files by their names and contents, all of them before any takes the place of an earlier one.
    pub(crate) fn write(&self, files: &[(String, String)]) -> Result<(), OutputError> {
        self.check(files.iter().map(|(name, _)| name))?;
        let mut outputs = Vec::new();
        for (name, content) in files {
            let mut output = self.create(name)?;
            output.write(content.as_bytes())?;
            outputs.push(output);
        }
        outputs.into_iter().try_for_each(Output::commit)
    }

    /// Removes those of these files that fairboard wrote, and any inner folder that this leaves empty.
    pub(crate) fn remove(&self, names: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), OutputError> {
        // One file may vouch for another, so all are judged before any goes.
        let mut paths: Vec<PathBuf> = names.into_iter().map(|name| self.path.join(name)).collect();
        paths.retain(|path| path.is_file() && (self.is_own)(path));
        for path in paths {
            fs::remove_file(&path).map_err(OutputError::at(&path))?;
            if let Some(parent) = path.parent()
                && parent != self.path
            {
                let _ = fs::remove_dir(parent);
            }
        }
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if self.is_new {
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// What is locked to hold a folder. Here it is the folder itself, so that a kill leaves no lock file.
#[cfg(not(windows))]
fn open_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder, but deletes this file however the process ends.
#[cfg(windows)]
fn open_lock(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let path = folder.join(".fairboard.lock");
    File::options().write(true).create(true).truncate(false).custom_flags(FILE_FLAG_DELETE_ON_CLOSE).open(path)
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

    #[test]
    fn a_folder_has_one_writer_who_touches_only_its_own_files() {
        let root = tempfile::tempdir().unwrap();
        let is_own = |path: &Path| fs::read_to_string(path).unwrap().starts_with("ours");
        let read = |name: &str| fs::read_to_string(root.path().join(name)).unwrap();
        let file = |name: &str, content: &str| (name.to_owned(), content.to_owned());
        fs::write(root.path().join("notes"), "theirs").unwrap();
        let folder = Folder::open(root.path(), is_own).unwrap();
        assert!(Folder::open(root.path(), is_own).is_err());
        folder.write(&[file("inner/a", "ours 1")]).unwrap();
        folder.write(&[file("inner/a", "ours 2")]).unwrap();
        for taken in ["notes", "notes/a", "inner"] {
            assert!(folder.write(&[file("inner/a", "ours 3"), file(taken, "ours")]).is_err());
        }
        assert_eq!(read("inner/a"), "ours 2");
        folder.remove(["inner/a", "notes", "absent"]).unwrap();
        assert_eq!(read("notes"), "theirs");
        assert!(!root.path().join("inner").exists());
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
