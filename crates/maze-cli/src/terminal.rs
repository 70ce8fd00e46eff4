//! The user's terminal: what it can show, and running a screen in it.

use anyhow::Context;
use maze_tui::Screen;

use crate::cleanup::Cleanup;

/// Shows a screen until it is done. The terminal is given back even if a signal ends the program.
pub fn run(screen: &mut impl Screen) -> anyhow::Result<()> {
    let _cleanup = Cleanup::guard(|| Ok(((), maze_tui::abandon_terminal)))?;
    maze_tui::run(screen).context("the terminal failed")
}
