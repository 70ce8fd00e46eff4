//! The sandbox's way to the file system.

use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use maze_tui::sandbox::Storage;

use crate::output;

#[derive(Clone)]
pub struct Disk;

impl Storage for Disk {
    fn resolve(&self, name: &str) -> PathBuf {
        match (Path::new(name).strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => name.into(),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn fingerprint(&self, path: &Path) -> Option<u64> {
        let content = path.is_file().then(|| std::fs::read(path).ok())??;
        Some(rustc_hash::FxBuildHasher.hash_one(content))
    }

    fn write(
        &self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        // A pipe could block for ever, and a device could be the screen.
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is a folder, a device or a pipe"));
        }
        output::replace(path, |out| Ok(content(out)?))
            .map_err(|error| io::Error::other(format!("{error:#}")))
    }
}
