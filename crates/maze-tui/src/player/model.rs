//! The player's state, apart from where anything is on the screen.

use std::sync::Arc;

use maze_analysis::check::{Fault, Report};
use maze_analysis::{EntryId, EventId, LogError, Moment};
use maze_grid::Size;
use maze_render::{Diagram, Seek, Shading, Snapshot, View, overlay_size};
use maze_world::NodeId;
use search_core::Side;
use search_core::log::Batch;

use super::audit::Audit;
use super::options::{Options, Source};
use super::playback::Playback;
use crate::Effect;
use crate::prompt::Prompt;

#[derive(Clone, Copy, Debug)]
pub(super) enum Asking {
    Position,
    Breakpoint,
}

/// The node being inspected. Its numbers mean something only in its own log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Selection {
    pub log: usize,
    pub node: NodeId,
    /// Which of its entries, if it was picked in a tree or a list.
    pub entry: Option<EntryId>,
}

pub(super) struct Model {
    pub playback: Playback,
    pub names: Vec<String>,
    pub audits: Vec<Audit>,
    pub selection: Option<Selection>,
    pub view: View,
    /// Whether what two logs explored shows on one map.
    pub is_overlaid: bool,
    pub shading: Shading,
    pub following: bool,
    /// Whether the panel shows where it would not by default, and the reverse.
    pub toggles_panel: bool,
    /// Whether the view is yet to close in on the fault that shows.
    pub wants_close_up: bool,
    pub prompt: Option<Prompt<Asking>>,
    pub showing_help: bool,
    pub done: bool,
    pub failure: Option<(usize, LogError)>,
    opened_at: Option<Seek>,
    /// The events of a node, in a log of some length.
    history: Option<((usize, NodeId, Moment), Vec<EventId>)>,
    effects: Vec<Effect>,
    /// Logs are read only until this is dropped.
    alive: Arc<()>,
}

impl Model {
    pub fn new(sources: Vec<Source>, options: &Options) -> Model {
        let (mut names, mut logs, mut unread) = (Vec::new(), Vec::new(), Vec::new());
        for Source { name, log, rest } in sources {
            names.push(name);
            logs.push(log);
            unread.push(rest);
        }
        let mut model = Model {
            audits: logs.iter().map(|_| Audit::default()).collect(),
            playback: Playback::new(logs, unread.iter().map(Option::is_some).collect(), options),
            names,
            selection: None,
            view: options.view,
            is_overlaid: false,
            shading: options.shading,
            following: true,
            toggles_panel: false,
            wants_close_up: false,
            prompt: None,
            showing_help: false,
            done: false,
            failure: None,
            opened_at: options.at,
            history: None,
            effects: Vec::new(),
            alive: Arc::new(()),
        };
        for (n, rest) in unread.into_iter().enumerate() {
            model.effects.push(match rest {
                Some(rest) => Effect::Read(n, rest, Arc::downgrade(&model.alive)),
                None => Effect::Audit(n, model.playback.logs[n].clone()),
            });
        }
        model
    }

    /// What has come to be wanted since the last call.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Takes more of a log, or none at its end.
    pub fn absorb(&mut self, n: usize, batch: Option<Result<Batch, LogError>>) {
        match batch.transpose().and_then(|batch| self.playback.absorb(n, batch)) {
            Err(error) => (self.failure, self.done) = (Some((n, error)), true),
            Ok(()) if self.playback.loading[n] || self.done => {}
            Ok(()) => self.effects.push(Effect::Audit(n, self.playback.logs[n].clone())),
        }
    }

    /// Takes a log's audit. A player that was opened at a finding, and is still there, goes to it.
    pub fn take_report(&mut self, n: usize, report: Report) {
        let (log, now) = (&self.playback.logs[n], self.playback.moments[n]);
        self.audits[n] = Audit::of(log, report);
        let is_as_opened =
            matches!(self.opened_at, Some(Seek::Position(at)) if log.at_position(at) == now);
        if let Some(index) = self.shown_fault(n).filter(|_| n == 0 && is_as_opened) {
            self.go_to_fault(n, index);
        }
    }

    pub fn go_to_fault(&mut self, n: usize, index: usize) {
        let (moment, fault) = &self.audits[n].findings()[index];
        // A cursor would bring out a third route beside two paths.
        let node = fault.node.filter(|_| fault.better_path.is_empty());
        self.selection = node.map(|node| Selection { log: n, node, entry: None });
        self.playback.seek(n, *moment);
        self.audits[n].choose(index);
        (self.playback.playing, self.is_overlaid, self.wants_close_up) = (false, false, true);
    }

    /// Which of a log's findings shows now.
    pub fn shown_fault(&self, n: usize) -> Option<usize> {
        let shows = !self.playback.playing && n == self.playback.focus && !self.is_overlaid;
        self.audits[n].at(self.playback.moments[n]).filter(|_| shows)
    }

    pub fn fault(&self, n: usize) -> Option<&Fault> {
        Some(&self.audits[n].findings()[self.shown_fault(n)?].1)
    }

    pub fn is_cursor_on_fault(&self) -> bool {
        self.fault(self.playback.focus)
            .is_some_and(|fault| fault.node.is_some() && fault.node == self.cursor())
    }

    pub fn say(&mut self, notice: impl Into<String>) {
        self.playback.notice = Some(notice.into());
    }

    pub fn diagram(&self, n: usize) -> Diagram {
        Diagram::of(&self.playback.logs[n], self.view)
    }

    /// What is to be shown of a log.
    pub fn snapshot(&self, n: usize) -> Snapshot<'_> {
        let (log, moment) = (&self.playback.logs[n], self.playback.moments[n]);
        Snapshot {
            log,
            moment,
            shading: self.shading,
            selected: self.selected_in(n),
            fault: self.fault(n),
        }
    }

    /// The selected node, as a node of a log, if that log has one with its value.
    fn selected_in(&self, n: usize) -> Option<NodeId> {
        let Selection { log, node, .. } = self.selection?;
        let nodes = |n: usize| self.playback.logs[n].problem().nodes();
        if log == n { Some(node) } else { nodes(n).translate(node, nodes(log)) }
    }

    /// The selected entry, if it is one of this log's.
    pub fn selected_entry(&self, n: usize) -> Option<EntryId> {
        self.selection.filter(|selection| selection.log == n)?.entry
    }

    /// The node being inspected, in the log in focus.
    pub fn cursor(&self) -> Option<NodeId> {
        self.selected_in(self.playback.focus)
    }

    /// Selects a node of the log in focus.
    pub fn select(&mut self, node: NodeId, entry: Option<EntryId>) {
        self.selection = Some(Selection { log: self.playback.focus, node, entry });
    }

    /// The node being worked on, or else the start or the goal.
    pub fn current(&self) -> Option<NodeId> {
        let log = self.playback.log();
        let goal = || log.origin(Side::Goal).filter(|_| self.playback.moment() == log.end());
        log.current(self.playback.moment())
            .map(|entry| log.node(entry))
            .or_else(goal)
            .or_else(|| log.origin(Side::Start))
    }

    /// The events of the node under the cursor.
    pub fn history(&mut self) -> &[EventId] {
        let (log, Some(node)) = (self.playback.log(), self.cursor()) else { return &[] };
        let of = (self.playback.focus, node, log.end());
        self.history.take_if(|(known, _)| *known != of);
        &self.history.get_or_insert_with(|| (of, log.events_of(node))).1
    }

    /// The log that the first is compared with: the one in focus, or else the second.
    pub fn rival(&self) -> Option<usize> {
        Some(self.playback.focus.max(1)).filter(|&rival| rival < self.names.len())
    }

    /// The log that the first is overlaid with, and the size of the map that holds both.
    pub fn overlay(&self) -> Option<(usize, Size)> {
        let rival = self.rival().filter(|_| self.is_overlaid)?;
        Some((rival, overlay_size([0, rival].map(|n| &*self.playback.logs[n]))?))
    }
}
