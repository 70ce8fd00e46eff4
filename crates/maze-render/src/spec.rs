//! What a printout or an export is to show.

use std::sync::Arc;

use maze_analysis::check::Fault;
use maze_analysis::{Moment, Timeline};

use crate::{Shading, Snapshot, Theme, View};

/// Some logs, and how to show them.
#[derive(Clone, Copy, Debug)]
pub struct FigureSpec<'a> {
    /// At least one log.
    pub logs: &'a [Arc<Timeline>],
    /// A name for each.
    pub names: &'a [String],
    /// For the first few, a picture's heading in place of the name and the settings.
    pub titles: &'a [String],
    /// The colours.
    pub theme: Theme,
    /// What explored cells' shades show.
    pub shading: Shading,
    /// In place, or as trees.
    pub view: View,
    /// A picture's width and height in pixels; none suits the logs.
    pub size: Option<[u32; 2]>,
    /// A fault of the first log to show.
    pub fault: Option<&'a Fault>,
}

impl<'a> FigureSpec<'a> {
    /// Some logs with their names, in the default look.
    pub fn new(logs: &'a [Arc<Timeline>], names: &'a [String]) -> Self {
        let (theme, shading, view) = Default::default();
        FigureSpec { logs, names, titles: &[], theme, shading, view, size: None, fault: None }
    }

    /// Each log at its moment.
    pub(crate) fn snapshots(&self, moments: &[Moment]) -> Vec<Snapshot<'a>> {
        let snapshot = |n: usize| Snapshot {
            shading: self.shading,
            fault: self.fault.filter(|_| n == 0),
            ..Snapshot::new(&self.logs[n], moments[n])
        };
        (0..self.logs.len()).map(snapshot).collect()
    }
}
