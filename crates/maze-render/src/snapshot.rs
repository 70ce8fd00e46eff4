//! What is to be shown of a log, whatever it is drawn on.

use maze_analysis::check::Fault;
use maze_analysis::{Answer, EntryId, Fate, Moment, Timeline};
use maze_world::NodeId;
use maze_world::text::short;
use search_core::Side;
use search_core::log::{Kind, Number};

use crate::shading::shader;
use crate::{Fill, Shading};

/// A moment of a log, and what to bring out in it.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    /// The log.
    pub log: &'a Timeline,
    /// The moment.
    pub moment: Moment,
    /// What the shades of explored nodes show.
    pub shading: Shading,
    /// A node whose route to show, in place of the current node's.
    pub selected: Option<NodeId>,
    /// A fault whose nodes and paths to show.
    pub fault: Option<&'a Fault>,
}

impl<'a> Snapshot<'a> {
    /// A moment, with nothing brought out.
    pub fn new(log: &'a Timeline, moment: Moment) -> Self {
        Snapshot { log, moment, shading: Shading::default(), selected: None, fault: None }
    }

    /// The log's `path` line, once playback has passed it.
    pub fn answer(&self) -> Option<&'a Answer> {
        self.log.answer().filter(|answer| self.moment.includes(answer.event))
    }

    /// A cost as it is to be written: in full beside a fault, which may lie in its last decimal.
    pub fn number(&self, cost: f64) -> Number {
        if self.fault.is_some() { Number(cost) } else { short(cost) }
    }

    /// The entry that is being worked on, until the search is over.
    pub(crate) fn current(&self) -> Option<EntryId> {
        self.log.current(self.moment).filter(|_| self.answer().is_none())
    }

    /// The entry that stands for a node, on the start's side if it has one there.
    pub fn entry_of(&self, node: NodeId) -> Option<EntryId> {
        let status = |side| self.log.status(node, side, self.moment);
        Side::BOTH.into_iter().find_map(status).map(|status| status.entry)
    }

    /// The entry that a view should keep in sight: the current one, or where the search ended.
    pub fn focus(&self) -> Option<EntryId> {
        let reached = || self.entry_of(*self.answer()?.nodes.last()?);
        let last = || self.log.current(self.moment.event()?.before());
        let is_in_round =
            |entry: &EntryId| self.entries().next().is_some_and(|first| first <= *entry);
        let focus = self.current().or_else(reached).or_else(last).filter(is_in_round);
        focus.or_else(|| self.entries().next_back())
    }

    /// The entries that this round has made so far.
    pub(crate) fn entries(
        &self,
    ) -> impl DoubleEndedIterator<Item = EntryId> + ExactSizeIterator + use<> {
        self.log.entries_in(self.log.round(self.moment).start..self.moment)
    }

    /// The fill of an entry that has been popped.
    pub(crate) fn explored(&self) -> impl Fn(EntryId) -> Fill + use<'a> {
        let (log, shade) = (self.log, shader(self.log, self.moment, self.shading));
        move |entry| Fill::explored(log.side(entry), shade(entry))
    }

    /// The fill of any entry, apart from routes and markers.
    pub(crate) fn fills(&self) -> impl Fn(EntryId) -> Fill + use<'a> {
        let (Snapshot { log, moment, .. }, explored) = (*self, self.explored());
        move |entry| match log.fate(entry, moment) {
            Fate::Waiting => Fill::frontier(log.side(entry)),
            Fate::Popped => explored(entry),
            Fate::Dropped => Fill::Replaced,
        }
    }

    /// The entries whose routes show: the selected node's, or else the current one.
    pub(crate) fn tips(&self) -> impl Iterator<Item = EntryId> + use<> {
        let Snapshot { log, moment, .. } = *self;
        let entries_of =
            |node| Side::BOTH.map(|side| log.status(node, side, moment).map(|status| status.entry));
        // Where two searches join, both their routes show.
        let is_found = moment.event().is_some_and(|event| log.event(event).kind == Kind::Found);
        let joined = self.current().filter(|_| is_found).map(|entry| log.node(entry));
        let mut nodes = self.selected.into_iter().chain(joined).map(entries_of);
        let tips = nodes.find(|entries| *entries != [None; 2]);
        tips.unwrap_or([self.current(), None]).into_iter().flatten()
    }

    /// The paths that show: the log's own once it is known, and a fault's better one beside it.
    pub(crate) fn paths(&self) -> impl Iterator<Item = (&'a [NodeId], Fill)> + use<'a> {
        let better = self.fault.map(|fault| &fault.better_path[..]).filter(|path| !path.is_empty());
        let own = if better.is_some() { self.log.answer() } else { self.answer() };
        let own = own.map(|answer| (&answer.nodes[..], Fill::Path));
        better.map(|path| (path, Fill::Better)).into_iter().chain(own)
    }

    /// Visits each route and path that shows, from its last node to its first.
    pub(crate) fn for_each_route(
        &self,
        mut visit: impl FnMut(&mut dyn Iterator<Item = NodeId>, Fill),
    ) {
        for tip in self.tips() {
            visit(&mut self.log.route(tip).map(|entry| self.log.node(entry)), Fill::Route);
        }
        for (nodes, fill) in self.paths() {
            visit(&mut nodes.iter().rev().copied(), fill);
        }
    }

    /// The nodes that stand out: the current one, and those of a fault.
    pub(crate) fn markers(&self) -> impl Iterator<Item = (NodeId, Fill)> + use<> {
        let current = self.current().map(|entry| self.log.node(entry));
        let involved = self.fault.and_then(|fault| fault.other).map(|(node, _)| node);
        let at_fault = self.fault.and_then(|fault| fault.node);
        let markers =
            [(current, Fill::Current), (involved, Fill::Involved), (at_fault, Fill::Fault)];
        markers.into_iter().filter_map(|(node, fill)| Some((node?, fill)))
    }
}
