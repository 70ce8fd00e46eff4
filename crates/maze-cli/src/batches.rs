//! Reading a log or a trace as batches of events.

use std::io::Cursor;
use std::iter::once;
use std::path::Path;
use std::sync::LazyLock;

use maze_analysis::{LogError, posthoc};
use maze_graph::files::Format;
use maze_grid::files;
use maze_tui::Rest;
use search_core::log;

use crate::input::{self, Content, Decoded, is_standard, located};
use crate::shell::{flag, quoted_path};

/// How to read a log.
#[derive(Clone, Copy)]
pub struct Reading {
    pub max_events: u64,
    /// Whether a maze comes with it, so that a trace's nodes may be its cells.
    pub has_maze: bool,
}

pub fn at_fault(path: &Path, error: LogError) -> anyhow::Error {
    let message = match error.conflict {
        Some(setting) => format!("{} {error}; leave the flag out", flag(setting)),
        None => error.to_string(),
    };
    located(path, error.line.map(|line| line as usize), error.column, message)
}

fn failing(message: impl Into<String>) -> Rest {
    Box::new(once(Err(LogError::new(None, message))))
}

/// The batches of a log or a trace. It fails at the end if there was nothing in it.
pub fn of(file: Decoded, path: &Path, Reading { max_events, has_maze }: Reading) -> Rest {
    // Left to start on first use, the pool would panic if it could not.
    static HAS_POOL: LazyLock<bool> =
        LazyLock::new(|| rayon::ThreadPoolBuilder::new().build_global().is_ok());
    if !*HAS_POOL {
        return failing(
            "there is not enough memory, or the limit on threads is too low, to read this",
        );
    }
    if file.content == Content::Trace {
        return match posthoc::read(file.reader, max_events, has_maze) {
            Ok(batches) => Box::new(batches.into_iter().map(Ok)),
            Err(error) => Box::new(once(Err(error))),
        };
    }
    if let Some(world) = world_in(&file) {
        let maze =
            if is_standard(path) { String::new() } else { format!(" {}", quoted_path(path)) };
        return failing(format!(
            "this is a {world}, not a log; record a search of it first: maze-run{maze} > log.jsonl"
        ));
    }
    let mut batches = log::read(file.reader, max_events);
    let mut is_empty = true;
    Box::new(std::iter::from_fn(move || match batches.next() {
        Some(batch) => {
            is_empty &=
                batch.as_ref().is_ok_and(|batch| batch.is_empty() && batch.cut_at.is_none());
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

fn world_in(file: &Decoded) -> Option<&'static str> {
    match file.content {
        Content::Picture => Some("maze"),
        Content::Text if is_maze(&file.head) => Some("maze"),
        Content::Text if Format::of(&file.head).is_some() => Some("graph"),
        _ => None,
    }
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
pub fn open(path: &Path, reading: Reading) -> anyhow::Result<Rest> {
    let (reader, path) =
        (input::open(path, "log", "maze-gen | maze-run | maze-replay")?, path.to_owned());
    Ok(Box::new(once(reader).flat_map(move |reader| match input::decode(reader) {
        Ok(file) => of(file, &path, reading),
        Err(error) => failing(error.to_string()),
    })))
}
