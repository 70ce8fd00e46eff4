//! `--export x.html`, which `maze-replay`, `maze-check` and `maze-diff` share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use maze_analysis::{LogError, Timeline};
use maze_render::FigureSpec;
use maze_render::page::{Opening, check_size, write_page};

use super::export::MAX_LOGS;
use crate::flags::LogFlags;
use crate::input::{is_standard, name_of, without_gz};
use crate::logs;
use crate::output::{check_distinct, write_to};
use crate::report::note;

pub struct Page<'a> {
    path: &'a Path,
    /// The name of each log's file.
    files: Vec<Option<String>>,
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
        Ok(Page { path, files: logs.iter().map(|log| file_name(log)).collect() })
    }

    /// Reads logs, and stops as soon as one is more than a page holds.
    pub fn read(&self, paths: &[PathBuf], flags: &LogFlags) -> anyhow::Result<Vec<Arc<Timeline>>> {
        logs::read_while(paths, flags, |log| {
            check_size([log]).map_err(|limit| LogError::new(None, limit.to_string()))
        })
    }

    pub fn write(&self, spec: FigureSpec, opening: Opening) -> anyhow::Result<()> {
        check_size(spec.logs.iter().map(|log| &**log))?;
        write_to(self.path, |out| Ok(write_page(spec, &self.files, opening, out)?))?;
        note(format!("wrote {}", name_of(self.path)));
        Ok(())
    }
}

/// A page is passed on, so it names no folder but the one that tells a `log.jsonl` from others.
fn file_name(log: &Path) -> Option<String> {
    let name = Path::new(log.file_name().filter(|_| !is_standard(log))?);
    let folder = log.parent().and_then(Path::file_name).filter(|_| name == "log.jsonl");
    Some(name_of(&Path::new(folder.unwrap_or_default()).join(name)))
}
