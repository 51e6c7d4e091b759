//! A file that has no name until it is whole, so that a killed process leaves nothing of it.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

/// A file without a name, and the path that it will have.
pub(super) struct Unnamed {
    pub(super) file: File,
    target: PathBuf,
}

impl Unnamed {
    pub(super) fn create(target: PathBuf) -> io::Result<Unnamed> {
        let target = std::path::absolute(target)?;
        let file = tempfile::tempfile_in(target.parent().unwrap_or(&target))?;
        Ok(Unnamed { file, target })
    }

    /// No system replaces a file by one without a name, so a hidden name stands between them for an instant. It is
    /// always the same name: if a kill falls in that instant, the next write of the file clears it away.
    pub(super) fn commit(mut self) -> io::Result<()> {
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
