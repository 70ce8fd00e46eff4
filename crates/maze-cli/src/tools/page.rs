//! `--export x.html`, which `maze-replay`, `maze-check` and `maze-diff` share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use maze_analysis::{LogError, Timeline};
use maze_render::FigureSpec;
use maze_render::page::{Opening, check_size, write_page};

use super::export::MAX_LOGS;
use crate::flags::LogFlags;
use crate::input::{name_of, without_gz};
use crate::logs;
use crate::output::{check_distinct, write_to};
use crate::report::note;

pub struct Page<'a> {
    path: &'a Path,
}

impl<'a> Page<'a> {
    /// Whether a file's name is that of a page.
    pub fn is_named(path: &Path) -> bool {
        let extension = without_gz(path).extension().unwrap_or_default().to_ascii_lowercase();
        extension == "html" || extension == "htm"
    }

    /// Checks all that can be checked before the logs are read.
    pub fn to(path: &'a Path, logs: &[PathBuf], flags: &LogFlags) -> anyhow::Result<Self> {
        ensure!(
            Page::is_named(path),
            "cannot export to {}: the name must end in .html; maze-replay exports pictures",
            name_of(path)
        );
        ensure!(logs.len() <= MAX_LOGS, "a page holds at most {MAX_LOGS} logs");
        check_distinct(path, logs.iter().chain(&flags.maze).map(PathBuf::as_path))?;
        Ok(Page { path })
    }

    /// Reads logs, and stops as soon as one is more than a page holds.
    pub fn read(&self, paths: &[PathBuf], flags: &LogFlags) -> anyhow::Result<Vec<Arc<Timeline>>> {
        logs::read_while(paths, flags, |log| {
            check_size([log]).map_err(|limit| LogError::new(None, limit.to_string()))
        })
    }

    pub fn write(&self, spec: FigureSpec, opening: Opening) -> anyhow::Result<()> {
        check_size(spec.logs.iter().map(|log| &**log))?;
        write_to(self.path, |out| Ok(write_page(spec, opening, out)?))?;
        note(format!("wrote {}", name_of(self.path)));
        Ok(())
    }
}
