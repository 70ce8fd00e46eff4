//! Loading logs and traces from files.

use std::io::Cursor;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::bail;
use maze_analysis::{LogError, Supplied, Timeline, posthoc};
use maze_grid::files;
use maze_tui::player::Rest;
use search_core::log;

use crate::flags::LogFlags;
use crate::input::{self, Content, Decoded, is_standard, located, name_of};
use crate::report::{note, quoted_path};

pub fn at_fault(path: &Path, error: LogError) -> anyhow::Error {
    located(path, error.line.map(|line| line as usize), error.column, error)
}

fn failing(message: impl Into<String>) -> Rest {
    Box::new(once(Err(LogError::new(None, message))))
}

/// The batches of a log or a trace. It fails at the end if there was nothing in it.
pub fn batches(file: Decoded, path: &Path, max_events: u64) -> Rest {
    // Left to start on first use, the pool would panic if it could not.
    static HAS_POOL: LazyLock<bool> =
        LazyLock::new(|| rayon::ThreadPoolBuilder::new().build_global().is_ok());
    if !*HAS_POOL {
        return failing(
            "there is not enough memory, or the limit on threads is too low, to read this",
        );
    }
    if file.content == Content::Trace {
        return match posthoc::read(file.reader, max_events) {
            Ok(batches) => Box::new(batches.into_iter().map(Ok)),
            Err(error) => Box::new(once(Err(error))),
        };
    }
    if file.content == Content::Picture || file.content == Content::Text && is_maze(&file.head) {
        let maze =
            if is_standard(path) { String::new() } else { format!(" {}", quoted_path(path)) };
        return failing(format!(
            "this is a maze, not a log; record a search of it first: maze-run{maze} > log.jsonl"
        ));
    }
    let mut batches = log::read(file.reader, max_events);
    let mut is_empty = true;
    Box::new(std::iter::from_fn(move || match batches.next() {
        Some(batch) => {
            is_empty &= batch
                .as_ref()
                .is_ok_and(|batch| batch.records.is_empty() && batch.cut_at.is_none());
            Some(batch.map_err(Into::into))
        }
        None => std::mem::take(&mut is_empty).then(|| {
            Err(LogError::new(
                None,
                "there are no events in this log; maze-gen | maze-run writes one",
            ))
        }),
    }))
}

/// Whether the beginning of a file reads as a maze, or has the header of a map.
fn is_maze(head: &[u8]) -> bool {
    let whole_lines = &head[..head.iter().rposition(|&byte| byte == b'\n').unwrap_or(head.len())];
    let is_one_letter = whole_lines
        .iter()
        .all(|&byte| byte == b'\n' || byte == whole_lines[0] && byte.is_ascii_alphabetic());
    head.starts_with(b"type octile")
        || !is_one_letter && files::read_text(Cursor::new(whole_lines), &Default::default()).is_ok()
}

/// Opens a log, but waits for none of it until the first batch is asked for.
pub fn open(path: &Path, max_events: u64) -> anyhow::Result<Rest> {
    let (reader, path) =
        (input::open(path, "log", "maze-gen | maze-run | maze-replay")?, path.to_owned());
    Ok(Box::new(once(reader).flat_map(move |reader| match input::decode(reader) {
        Ok(file) => batches(file, &path, max_events),
        Err(error) => failing(error.to_string()),
    })))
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
pub fn read_all(paths: &[PathBuf], flags: &LogFlags) -> anyhow::Result<Vec<Timeline>> {
    check_paths(paths, flags)?;
    let supplied = flags.supplied()?;
    let read = |path: &PathBuf| {
        let log = absorb_all(open(path, flags.max_events)?, supplied.clone())
            .map_err(|error| at_fault(path, error))?;
        log.notes().iter().for_each(|message| note(format!("{}: {message}", name_of(path))));
        Ok(log)
    };
    paths.iter().map(read).collect()
}

/// A short name for each log: its algorithm if they all differ in that, or else its file's.
pub fn titles<'a>(paths: &[PathBuf], logs: impl Iterator<Item = &'a Timeline>) -> Vec<String> {
    let stem = |path: &PathBuf| {
        name_of(path.file_name().map_or(path, Path::new)).replace(".jsonl", "").replace(".gz", "")
    };
    let algorithms =
        logs.zip(paths).map(|(log, path)| log.setup().algo().unwrap_or_else(|| stem(path)));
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
