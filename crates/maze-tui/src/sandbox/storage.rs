//! Where the sandbox keeps files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Where the sandbox saves things.
pub trait Storage: Clone + Send + 'static {
    /// The path that a typed name stands for.
    fn resolve(&self, name: &str) -> PathBuf {
        name.into()
    }

    /// Whether writing to this path would replace something.
    fn exists(&self, path: &Path) -> bool;

    /// A number that changes with a file's content. None if it cannot be read.
    fn fingerprint(&self, _path: &Path) -> Option<u64> {
        None
    }

    /// Writes a whole file, or leaves the old one as it was.
    fn write(
        &self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()>;
}

/// The file that a maze belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    /// None yet.
    Nowhere,
    /// One that does not exist yet.
    New(PathBuf),
    /// One in our own form, which saving may replace.
    Ours(PathBuf),
    /// One in another form, which saving must ask about.
    Foreign(PathBuf),
}

impl Home {
    /// The file that the maze was opened from or saved in.
    pub(super) fn file(&self) -> Option<&Path> {
        match self {
            Home::Ours(path) | Home::Foreign(path) => Some(path),
            Home::Nowhere | Home::New(_) => None,
        }
    }
}
