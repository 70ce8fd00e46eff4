//! Talking to the user: notes, progress and tables.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use maze_world::text::{is_unprintable, printable};
use serde::Serialize;

/// The tool's name, and whether it is to be quiet.
static VOICE: OnceLock<(String, bool)> = OnceLock::new();

pub fn configure(name: &str, quiet: bool) {
    VOICE.get_or_init(|| (name.into(), quiet));
}

fn is_quiet() -> bool {
    VOICE.get().is_some_and(|voice| voice.1)
}

/// One line under the tool's name. A closed standard error is no reason to stop.
pub fn to_stderr(message: &str) {
    let name = VOICE.get().map_or("mazelog", |voice| &voice.0);
    let _ = io::stderr().write_all(format!("{name}: {}\n", printable(message)).as_bytes());
}

/// Something worth knowing, unless the user asked for quiet.
pub fn note(message: impl AsRef<str>) {
    if !is_quiet() {
        to_stderr(message.as_ref());
    }
}

/// A bar on standard error that shows only in a terminal, and clears itself.
pub fn progress(length: usize, label: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left");
    let bar = if is_quiet() { ProgressBar::hidden() } else { ProgressBar::new(length as u64) };
    bar.with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_message(printable(label).into_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// How wide plain text may be: the terminal's width, or enough for most mazes.
pub fn width() -> u16 {
    let terminal = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    terminal.map(|(columns, _)| columns).filter(|&columns| columns > 0).unwrap_or(200)
}

/// Rows under a heading, with the first `text_columns` to the left and the rest to the right.
pub fn table(rows: &[Vec<String>], text_columns: usize) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(n, cell)| match n < text_columns {
            true => format!("{cell:<0$}", width(n)),
            false => format!("{cell:>0$}", width(n)),
        });
        cells.collect::<Vec<_>>().join("  ") + "\n"
    };
    rows.iter().map(line).collect()
}

/// One line of JSON, with escapes for the unprintable characters that JSON itself allows.
pub fn json_line(value: &impl Serialize) -> serde_json::Result<String> {
    let mut line = String::new();
    for c in serde_json::to_string(value)?.chars() {
        match c > ' ' && is_unprintable(c) {
            true => line += &format!("\\u{:04x}", u32::from(c)),
            false => line.push(c),
        }
    }
    Ok(line + "\n")
}
