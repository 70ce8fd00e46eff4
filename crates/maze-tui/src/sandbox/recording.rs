//! Writing the search's log, for the player or to a file, while the screen goes on.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use maze_grid::{Maze, Pathfinder};
use search_core::{Counts, Event, Observer, Settings, Side, log};

use super::solution::max_expansions;
use super::storage::Storage;
use crate::Effect;

/// Stops a search where the editor does, or when it is cancelled.
struct Stop<'a> {
    counts: Counts,
    max_expansions: u64,
    cancelled: &'a AtomicBool,
}

impl<State, Cost> Observer<State, Cost> for Stop<'_> {
    fn observe(&mut self, side: Side, event: Event<'_, State, Cost>) {
        self.counts.observe(side, event);
    }

    fn wants_to_stop(&self) -> bool {
        self.counts.expanded >= self.max_expansions || self.cancelled.load(Ordering::Relaxed)
    }
}

/// It is an error if the search is stopped.
pub(super) fn write_log(
    maze: Maze,
    settings: Settings,
    cancelled: &AtomicBool,
    out: impl Write,
) -> io::Result<()> {
    let mut pathfinder = Pathfinder::new(maze.grid, maze.rules);
    let log = pathfinder.log(out, maze.start, &maze.goals, settings).max_events(log::MAX_EVENTS);
    let max_expansions = max_expansions(settings.algorithm);
    let mut observers = (log, Stop { counts: Counts::default(), max_expansions, cancelled });
    let path = pathfinder
        .find(maze.start, &maze.goals, settings, &mut observers)
        .map_err(io::Error::other)?;
    let (log, stop) = observers;
    log.finish().map_err(io::Error::other)?;
    if path.is_none() && Observer::<(), ()>::wants_to_stop(&stop) {
        return Err(io::Error::other("the search was stopped"));
    }
    Ok(())
}

/// A log that is being saved.
pub(super) struct Recording {
    pub path: PathBuf,
    cancelled: Arc<AtomicBool>,
    written: Receiver<io::Result<()>>,
}

impl Recording {
    /// With the work that does the saving.
    pub fn new(
        storage: impl Storage,
        path: PathBuf,
        maze: Maze,
        settings: Settings,
    ) -> (Recording, Effect) {
        let (cancelled, (report, written)) = (Arc::new(AtomicBool::new(false)), channel());
        let recording = Recording { path: path.clone(), cancelled: cancelled.clone(), written };
        let write = move || {
            let content = |out: &mut dyn Write| write_log(maze, settings, &cancelled, out);
            drop(report.send(storage.write(&path, content)));
        };
        (recording, Effect::Search(Box::new(write)))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// None until the file is whole, or has been given up.
    pub fn outcome(&self) -> Option<io::Result<()>> {
        match self.written.try_recv() {
            Ok(written) => Some(written),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(io::Error::other("the search failed"))),
        }
    }
}
