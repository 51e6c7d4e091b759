//! A folder of outputs, in which only the files that fairboard wrote are replaced.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::file::{Output, OutputError, is_stdout};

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

fn create_folder(path: &Path) -> Result<(), OutputError> {
    fs::create_dir_all(path).map_err(OutputError::at(path))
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

#[cfg(test)]
mod tests {
    use super::*;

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
}
