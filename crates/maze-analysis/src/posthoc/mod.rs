//! Traces of Posthoc, the browser's search viewer: reading its JSON and YAML, and writing for it.

mod convert;
mod parse;
mod write;

pub use convert::read;
pub use write::{own_grid, write_map, write_trace};

/// Whether a file that begins thus is a trace, and not a log or a maze.
pub fn is_trace(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&head[..head.len().min(1 << 14)]);
    let keys = ["version", "events", "views", "render"];
    if head.trim_start().starts_with('{') {
        let (log, quoted) = (head.find("\"event\""), |key| head.find(&format!("\"{key}\"")));
        let trace = keys[1..].iter().filter_map(quoted).min();
        return trace.is_some_and(|trace| log.is_none_or(|log| trace < log));
    }
    head.lines().any(|line| line.split_once(':').is_some_and(|(key, _)| keys.contains(&key)))
}
