//! Commands for the user to copy, or for us to run, as this system's shell must be given them.

#[cfg(unix)]
mod posix;
#[cfg(any(windows, test))]
#[cfg_attr(not(windows), expect(dead_code))]
mod windows;

use std::path::{Path, PathBuf};

#[cfg(unix)]
pub use posix::{command_on, printing, process_on, quoted, record_and_replay};
#[cfg(windows)]
pub use windows::{command_on, printing, process_on, quoted, record_and_replay};

/// A path that no program will take for an option, and no spreadsheet for a formula.
pub fn literal_path(path: &Path) -> String {
    literal(path).to_string_lossy().into()
}

/// A path as a word of a command.
pub fn quoted_path(path: &Path) -> String {
    quoted(literal(path))
}

fn literal(path: &Path) -> PathBuf {
    let is_misread = path.to_string_lossy().starts_with(['-', '=', '+', '@', '\t', '\r']);
    Path::new(if is_misread { "." } else { "" }).join(path)
}

/// The flag for a setting, which may be named by its key in a log's header.
pub fn flag(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

/// The flags that are set, each after a space.
pub fn spell_flags<'a>(flags: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    flags
        .into_iter()
        .filter_map(|(name, value)| Some(format!(" {} {}", flag(name), quoted(value?))))
        .collect()
}
