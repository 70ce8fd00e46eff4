//! The player: any moment of any log, forwards or backwards.

mod actions;
mod inspector;
mod keys;
mod layout;
mod mouse;
mod panel;
mod transport;
mod view;

use std::sync::Arc;
use std::time::Duration;

use maze_analysis::{Breakpoint, EntryId, EventId, LogError, Moment, Timeline};
use maze_grid::Cell;
use maze_render::{Camera, Palette, Shading};
use maze_world::NodeId;
use ratatui::buffer::Buffer;
use search_core::log::Batch;

use self::mouse::Targets;
use self::transport::Transport;
use crate::map_view::MapView;
use crate::prompt::Prompt;
use crate::{Input, Outbox, Screen};

/// The part of a log that is still to be read.
pub type Rest = Box<dyn Iterator<Item = Result<Batch, LogError>> + Send>;

/// A log to play.
pub struct Source {
    /// What to call it, safe to print.
    pub name: String,
    /// What has been read so far.
    pub log: Timeline,
    /// The rest, which the player reads on another thread.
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
    /// A position in the first log to open at, paused. One past its end is its end.
    pub at: Option<u32>,
    /// Where to stop.
    pub breakpoints: Vec<Breakpoint>,
    /// The colours.
    pub palette: Palette,
    /// What explored cells' shades show.
    pub shading: Shading,
}

/// What fills the main part of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    /// The map, for each log that has one.
    Map,
    Tree,
    /// What two logs explored, on one map.
    Overlay,
}

#[derive(Clone, Copy, Debug)]
enum Asking {
    Position,
    Breakpoint,
}

/// Something that has a meaning only in one log, whichever is in focus by now.
#[derive(Clone, Copy, Debug, Default)]
struct InLog<T> {
    log: usize,
    value: T,
}

impl<T> InLog<T> {
    fn get(&self, log: usize) -> Option<&T> {
        (self.log == log).then_some(&self.value)
    }
}

/// The player's whole state.
pub struct Player {
    transport: Transport,
    names: Vec<String>,
    unread: Vec<Option<Rest>>,
    cameras: Vec<Camera>,
    palette: Palette,
    shading: Shading,
    view: View,
    map: MapView,
    following: bool,
    /// None shows the panel if it costs the map little.
    wants_panel: Option<bool>,
    /// The node being inspected.
    selected: Option<InLog<NodeId>>,
    /// The events of a node, in a log of some length.
    history: Option<((usize, NodeId, Moment), Vec<EventId>)>,
    /// The entry that the tree has been opened at, in place of the current one.
    opened: Option<InLog<EntryId>>,
    targets: Targets,
    prompt: Option<Prompt<Asking>>,
    showing_help: bool,
    done: bool,
    failure: Option<(usize, LogError)>,
    /// The threads that read logs stop when this is dropped.
    alive: Arc<()>,
}

impl Player {
    /// A player for at least one log.
    pub fn new(sources: Vec<Source>, options: Options) -> Player {
        let (mut names, mut logs, mut unread) = (Vec::new(), Vec::new(), Vec::new());
        for Source { name, log, rest } in sources {
            names.push(name);
            logs.push(log);
            unread.push(rest);
        }
        Player {
            cameras: logs.iter().map(|_| Camera::default()).collect(),
            transport: Transport::new(logs, unread.iter().map(Option::is_some).collect(), &options),
            names,
            unread,
            palette: options.palette,
            shading: options.shading,
            view: View::Map,
            map: MapView::default(),
            following: true,
            wants_panel: None,
            selected: None,
            history: None,
            opened: None,
            targets: Targets::default(),
            prompt: None,
            showing_help: false,
            done: false,
            failure: None,
            alive: Arc::new(()),
        }
    }

    /// The log that could not be read, and why, if that is what ended playback.
    pub fn into_failure(self) -> Option<(usize, LogError)> {
        self.failure
    }

    /// Starts a thread for each log that is still to be read, numbering the logs from `first`.
    pub(crate) fn start_reading(&mut self, first: usize, outbox: &Outbox) {
        for (number, rest) in (first..).zip(self.unread.drain(..)) {
            let Some(rest) = rest else { continue };
            let (outbox, alive) = (outbox.clone(), Arc::downgrade(&self.alive));
            let mut inputs =
                rest.map(Some).chain([None]).map(move |batch| Input::Log(number, batch));
            std::thread::spawn(move || {
                inputs.all(|input| alive.strong_count() > 0 && outbox.send(input).is_ok())
            });
        }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.prompt.is_some()
    }

    /// The selected node, as a node of a log, if that log has one with its value.
    fn selected_in(&self, log: usize) -> Option<NodeId> {
        let selected = self.selected?;
        if selected.log == log {
            return Some(selected.value);
        }
        let nodes = |n: usize| self.transport.logs[n].problem().nodes();
        nodes(log).translate(selected.value, nodes(selected.log))
    }

    /// The node being inspected, in the log in focus.
    fn cursor(&self) -> Option<NodeId> {
        self.selected_in(self.transport.focus)
    }

    /// The cell that a node of the log in focus is.
    fn cell(&self, node: Option<NodeId>) -> Option<Cell> {
        self.transport.log().problem().cell(node?)
    }

    fn select(&mut self, node: Option<NodeId>) {
        self.selected = node.map(|value| InLog { log: self.transport.focus, value });
    }

    /// The events of the node under the cursor.
    fn history(&mut self) -> &[EventId] {
        let (log, Some(node)) = (self.transport.log(), self.cursor()) else { return &[] };
        let of = (self.transport.focus, node, log.end());
        self.history.take_if(|(known, _)| *known != of);
        &self.history.get_or_insert_with(|| (of, log.events_of(node))).1
    }

    /// The log that the first is compared with: the one in focus, or else the second.
    fn rival(&self) -> Option<usize> {
        Some(self.transport.focus.max(1)).filter(|&rival| rival < self.names.len())
    }
}

impl Screen for Player {
    fn update(&mut self, input: Input, now: Duration, outbox: &Outbox) {
        self.start_reading(0, outbox);
        let before = self.transport.moment();
        self.transport.advance_to(now);
        match input {
            Input::Key(key) => self.press(&key),
            Input::Mouse(mouse) => self.point(mouse),
            Input::Log(n, batch) => {
                if let Err(error) =
                    batch.transpose().and_then(|batch| self.transport.absorb(n, batch))
                {
                    (self.failure, self.done) = (Some((n, error)), true);
                }
            }
            Input::Tick | Input::Resumed => {}
        }
        if self.transport.moment() != before {
            self.opened = None;
            self.follow();
        }
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.draw_all(buffer);
        self.palette.charset.restrict(buffer);
    }

    fn wake_in(&self) -> Option<Duration> {
        self.transport.wake_in()
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
