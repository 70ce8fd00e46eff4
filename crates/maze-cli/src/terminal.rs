//! The user's terminal: what it can show, and running a screen in it.

use std::io::{self, IsTerminal};

use anyhow::Context;
use maze_render::{Depth, Theme};
use maze_tui::Screen;

use crate::cleanup::Cleanup;

/// Parts of the names of terminals that have 256 colours.
const COLOURFUL: [&str; 9] =
    ["256color", "alacritty", "contour", "foot", "ghostty", "kitty", "rio", "tmux", "wezterm"];

/// Beginnings of the names of terminals that have fewer, whatever `COLORTERM` they inherit.
const CONSOLES: [&str; 4] = ["linux", "vt", "ansi", "cons"];

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// Whether standard output is a terminal that can show a full screen.
pub fn has_screen() -> bool {
    io::stdout().is_terminal() && variable("TERM") != "dumb"
}

pub fn theme() -> Theme {
    match variable("COLORFGBG").rsplit(';').next() {
        Some("7" | "15") => Theme::Light,
        _ => Theme::Dark,
    }
}

/// With 8 or 16 colours, walls and ground would both be black, so the glyphs alone are used.
pub fn depth() -> Depth {
    let term = variable("TERM");
    // GNU screen passes on the outer terminal's COLORTERM, and garbles true colour.
    let is_screen =
        !variable("STY").is_empty() || term.starts_with("screen") && variable("TMUX").is_empty();
    let colorterm = if is_screen { String::new() } else { variable("COLORTERM") };
    let is_console = CONSOLES.iter().any(|name| term.starts_with(name));
    let is_colourful = COLOURFUL.iter().any(|name| term.contains(name)) || cfg!(windows);
    if !variable("NO_COLOR").is_empty() || is_console && !is_colourful {
        Depth::Mono
    } else if matches!(colorterm.as_str(), "truecolor" | "24bit") || term.ends_with("-direct") {
        Depth::True
    } else if is_colourful {
        Depth::Indexed
    } else {
        Depth::Mono
    }
}

/// Shows a screen until it is done. The terminal is given back even if a signal ends the program.
pub fn run(screen: &mut impl Screen) -> anyhow::Result<()> {
    let _cleanup = Cleanup::guard(|| Ok(((), maze_tui::abandon_terminal)))?;
    maze_tui::run(screen).context("the terminal failed")
}
