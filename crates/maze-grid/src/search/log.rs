//! Recording a search on a grid.

use std::io::Write;

use search_core::Settings;
use search_core::log::Writer;

use crate::{Cell, Convention, MazeLine, Pathfinder};

impl Pathfinder {
    /// A log with its two header lines written, to pass to [`find`](Self::find) as the observer.
    pub fn log<W: Write>(
        &self,
        out: W,
        start: Cell,
        goals: impl AsRef<[Cell]>,
        settings: Settings,
    ) -> Writer<W> {
        let heuristic = self.rules().heuristic(settings.heuristic).name();
        let line = MazeLine::new(self.grid(), start, goals, self.rules(), Convention::XY);
        let mut writer = Writer::for_version(line.version(), out, settings, Some(heuristic));
        writer.line(&line);
        writer.cost_unit(self.cost_unit())
    }
}
