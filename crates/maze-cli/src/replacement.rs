//! A file that takes another's place once it is whole, and otherwise leaves no trace.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::cleanup::Cleanup;

pub struct Replacement {
    pub file: File,
    target: PathBuf,
    /// None while the file has no name, when not even SIGKILL can leave it behind.
    name: Option<TemporaryName>,
    replaces: bool,
}

type TemporaryName = (TempPath, Cleanup);

impl Replacement {
    /// An empty file beside `target`, with the mode and, if it may, the owner of the `old` one.
    pub fn new(target: PathBuf, old: Option<&Metadata>) -> io::Result<Replacement> {
        let (file, name) = match create_unnamed(folder_of(&target)) {
            Some(file) => (file, None),
            None => {
                let (file, name) = name_beside(&target, |name| File::create_new(name))?;
                (file, Some(name))
            }
        };
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, None, Some(old.gid()));
                let _ = fchown(&file, Some(old.uid()), None);
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(Replacement { file, target, name, replaces: old.is_some() })
    }

    pub fn commit(self) -> io::Result<()> {
        if self.replaces {
            self.file.sync_all()?;
        }
        let (name, _cleanup) = match self.name {
            Some(name) => name,
            None => name_beside(&self.target, |name| link(&self.file, name))?.1,
        };
        Ok(name.persist(self.target)?)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Has `create` make a file under a free name in the folder of `target`.
fn name_beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TemporaryName)> {
    let ((made, name), cleanup) = Cleanup::guard(|| {
        let temporary =
            tempfile::Builder::new().prefix(".mazelog-").make_in(folder_of(target), create)?;
        let path = temporary.path().to_owned();
        Ok((temporary.into_parts(), move || drop(fs::remove_file(&path))))
    })?;
    Ok((made, (name, cleanup)))
}

#[cfg(target_os = "linux")]
use linux::{create_unnamed, link};

#[cfg(target_os = "linux")]
mod linux {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    fn descriptor_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// None if the file system has no such files, or it could not be named later.
    pub fn create_unnamed(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?.into();
        descriptor_path(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, descriptor_path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
fn create_unnamed(_folder: &Path) -> Option<File> {
    None
}

#[cfg(not(target_os = "linux"))]
fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
