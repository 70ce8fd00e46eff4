//! Writing the search's log, for the player or to a file, while the screen goes on.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use maze_grid::{Maze, Pathfinder};
use search_core::Settings;
use search_core::{Counts, Event, Observer, Side, log};

use super::Storage;
use super::solution::max_expansions;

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

/// A log that is being saved on another thread.
pub(super) struct Recording {
    pub path: PathBuf,
    cancelled: Arc<AtomicBool>,
    thread: JoinHandle<io::Result<()>>,
}

impl Recording {
    pub fn start(
        storage: impl Storage,
        path: PathBuf,
        maze: Maze,
        settings: Settings,
    ) -> io::Result<Recording> {
        let cancelled = Arc::new(AtomicBool::new(false));
        let (file, flag) = (path.clone(), cancelled.clone());
        let write = move || storage.write(&file, |out| write_log(maze, settings, &flag, out));
        Ok(Recording { path, cancelled, thread: thread::Builder::new().spawn(write)? })
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the file to be whole, or to be given up.
    pub fn finish(self) -> io::Result<()> {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
