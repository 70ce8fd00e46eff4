//! Loading logs, with what the flags supply.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use maze_analysis::{LogError, Supplied, Timeline};
use maze_tui::Rest;
use maze_world::ProblemFile;

use crate::batches::{self, Reading, at_fault};
use crate::flags::LogFlags;
use crate::input::{is_standard, name_of};
use crate::problems;
use crate::report::note;
use crate::shell::quoted_path;

/// Reads `--maze`, and passes on what its reader has to say.
pub fn supplied(flags: &LogFlags) -> anyhow::Result<Supplied> {
    let mut problem = flags.problem.given();
    if let Some(path) = &flags.maze {
        let mut file = problems::read(path, &flags.problem)?;
        if let ProblemFile::Maze(maze) = &mut file {
            problems::settle_grid(maze, path, &problem)?;
        }
        file.notes().iter().for_each(note);
        problem.file = Some(Arc::new(file));
    }
    Ok(Supplied { search: flags.search.line(), problem })
}

pub fn reading(flags: &LogFlags, supplied: &Supplied) -> Reading {
    let has_maze = matches!(supplied.problem.file.as_deref(), Some(ProblemFile::Maze(_)));
    Reading { max_events: flags.max_events, has_maze }
}

pub fn absorb_all(rest: Rest, supplied: Supplied) -> Result<Timeline, LogError> {
    let mut log = Timeline::new(supplied);
    for batch in rest {
        log.absorb(&batch?)?;
    }
    Ok(log)
}

/// Refuses to read standard input twice.
pub fn check_paths(paths: &[PathBuf], flags: &LogFlags) -> anyhow::Result<()> {
    if paths.iter().chain(&flags.maze).filter(|path| is_standard(path)).count() > 1 {
        bail!("only one file can come from standard input");
    }
    Ok(())
}

/// Reads whole logs, and passes on what there is to say about each.
pub fn read_all(paths: &[PathBuf], flags: &LogFlags) -> anyhow::Result<Vec<Arc<Timeline>>> {
    read_while(paths, flags, |_| Ok(()))
}

/// The same, for as long as `check` accepts each log as it grows.
pub fn read_while(
    paths: &[PathBuf],
    flags: &LogFlags,
    check: impl Fn(&Timeline) -> Result<(), LogError>,
) -> anyhow::Result<Vec<Arc<Timeline>>> {
    check_paths(paths, flags)?;
    let supplied = supplied(flags)?;
    let read = |path: &PathBuf| {
        let mut log = Timeline::new(supplied.clone());
        for batch in batches::open(path, reading(flags, &supplied))? {
            let absorbed = batch.and_then(|batch| log.absorb(&batch)).and_then(|()| check(&log));
            absorbed.map_err(|error| at_fault(path, error))?;
        }
        problems::note_all(&log.notes(), path);
        Ok(Arc::new(log))
    };
    paths.iter().map(read).collect()
}

/// A short name for each log: its algorithm if they all differ in that, or else its file's.
pub fn titles<'a>(paths: &[PathBuf], logs: impl Iterator<Item = &'a Timeline>) -> Vec<String> {
    let stem = |path: &PathBuf| {
        name_of(path.file_name().map_or(path, Path::new)).replace(".jsonl", "").replace(".gz", "")
    };
    let algorithms = logs.zip(paths).map(|(log, path)| log.algo().unwrap_or_else(|| stem(path)));
    let are_distinct =
        |names: &Vec<String>| (1..names.len()).all(|n| !names[..n].contains(&names[n]));
    let choices = [algorithms.collect(), paths.iter().map(stem).collect()];
    choices
        .into_iter()
        .find(are_distinct)
        .unwrap_or_else(|| paths.iter().map(|path| name_of(path)).collect())
}

/// The command that opens logs at a position in the first.
pub fn replay_command(paths: &[PathBuf], flags: &LogFlags, position: Option<u32>) -> String {
    let word = |path: &PathBuf| if is_standard(path) { "LOG".into() } else { quoted_path(path) };
    let files: Vec<_> = paths.iter().map(word).collect();
    let at = position.map_or(String::new(), |position| format!(" --at {position}"));
    format!("maze-replay {}{}{at}", files.join(" "), flags.spelled())
}
