//! What a player is opened with.

use maze_analysis::{Breakpoint, Timeline};
use maze_render::{Palette, Seek, Shading, View};

use crate::Rest;

/// A log to play.
pub struct Source {
    /// What to call it, safe to print.
    pub name: String,
    /// What has been read so far.
    pub log: Timeline,
    /// The rest, which is read while it plays.
    pub rest: Option<Rest>,
}

/// How playback begins.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Events a second; none takes about ten seconds.
    pub speed: Option<f64>,
    /// Whether to wait for a key.
    pub paused: bool,
    /// Whether to begin again at the end.
    pub looping: bool,
    /// Where to open, paused. A position is one of the first log.
    pub at: Option<Seek>,
    /// Where to stop.
    pub breakpoints: Vec<Breakpoint>,
    /// The colours.
    pub palette: Palette,
    /// What explored cells' shades show.
    pub shading: Shading,
    /// In place, or as trees.
    pub view: View,
}
