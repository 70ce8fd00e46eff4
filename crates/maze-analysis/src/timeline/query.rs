//! Looking things up at any moment.

use std::borrow::Cow;
use std::ops::Range;

use maze_world::text::printable;
use maze_world::{Ends, NodeId};
use rayon::prelude::*;
use search_core::Side;
use search_core::log::Kind;

use super::entries::NONE;
use super::{Counts, EntryId, Event, EventId, Moment, Timeline};

/// How a node stands at some moment, once it has been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// The entry that stands for it.
    pub entry: EntryId,
    /// In the frontier, or else popped.
    pub is_waiting: bool,
}

/// What has become of an entry by some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is in the frontier.
    Waiting,
    /// It was taken from the frontier to be worked on.
    Popped,
    /// It never will be: another entry stands for its node, or a restart has cleared it.
    Dropped,
}

#[inline]
fn link(index: u32) -> Option<EntryId> {
    (index != NONE).then_some(EntryId(index))
}

/// Events and moments.
impl Timeline {
    /// The moment after the last event so far.
    #[inline]
    pub fn end(&self) -> Moment {
        Moment(self.events.len())
    }

    /// Every event so far.
    #[inline]
    pub fn events(&self) -> impl DoubleEndedIterator<Item = EventId> + Clone + use<> {
        Moment(0).events_until(self.end())
    }

    /// What an event is.
    #[inline]
    pub fn event(&self, event: EventId) -> Event {
        self.events.get(event.0)
    }

    /// Whether an event is an expansion: an `explore` or, in a log with none, a node's first pop.
    #[inline]
    pub fn expands(&self, event: EventId) -> bool {
        self.events.expands(event.0)
    }

    /// The entries that some events take from the frontier to work on.
    pub fn first_pops(&self, events: Range<Moment>) -> impl Iterator<Item = EntryId> {
        self.events.first_pops(events.start.0..events.end.0)
    }

    /// An event's position: its line in the file.
    pub fn position(&self, event: EventId) -> u32 {
        self.events.line(event.0)
    }

    /// The moment after every event on or before a position.
    pub fn at_position(&self, position: u32) -> Moment {
        self.events.through_line(position)
    }

    /// The work done by a moment.
    pub fn counts(&self, moment: Moment) -> Counts {
        self.events.counts(moment)
    }

    /// The work done after each event.
    pub fn running_counts(&self) -> impl Iterator<Item = Counts> {
        self.events.running_counts()
    }

    /// The most nodes that ever wait at once.
    pub fn peak_frontier(&self) -> u32 {
        self.events.peak_waiting
    }

    /// The moment when this many expansions are complete, just before the next one's pop.
    pub fn after_expansions(&self, count: u32) -> Moment {
        let Some(next) = self.events.expansion(count) else { return self.end() };
        let popped = |before| {
            let (pop, explore) = (self.events.get(before), self.events.get(next));
            pop.kind == Kind::Pop && explore.kind == Kind::Explore && pop.entry == explore.entry
        };
        Moment(next.checked_sub(1).filter(|&before| popped(before)).unwrap_or(next))
    }

    /// How many expansions have begun by a moment, counting each from its pop.
    pub fn expansions_begun(&self, moment: Moment) -> u32 {
        let count = self.counts(moment).expanded;
        count + u32::from(self.after_expansions(count) < moment)
    }

    /// The moment of this log that is as far along, in expansions, as `moment` is in `other`.
    pub fn in_step_with(&self, other: &Timeline, moment: Moment) -> Moment {
        let begun = other.expansions_begun(moment);
        let start =
            |log: &Timeline| begun.checked_sub(1).map_or(0, |done| log.after_expansions(done).0);
        let finished = self.after_expansions(begun);
        if moment >= other.after_expansions(begun) && moment.0 > 0 {
            return finished;
        }
        finished.min(Moment(start(self).saturating_add(moment.0 - start(other))))
    }

    /// The events from the last restart before a moment up to the next.
    pub fn round(&self, moment: Moment) -> Range<Moment> {
        let round = self.round_number(moment);
        let end = self.rounds.get(round + 1).map_or(self.events.len(), |next| next.first_event);
        Moment(self.rounds[round].first_event)..Moment(end)
    }

    fn round_number(&self, moment: Moment) -> usize {
        self.rounds[1..].partition_point(|round| round.first_event < moment.0)
    }

    /// The `g` on a `found`, the bound on a restart, or a pop's `g` if that is not its entry's.
    pub fn stated(&self, event: EventId) -> Option<f64> {
        let at = self.stated.binary_search_by_key(&event, |&(event, _)| event).ok()?;
        Some(self.stated[at].1)
    }

    pub(crate) fn all_stated(&self) -> &[(EventId, f64)] {
        &self.stated
    }

    /// An event's unknown keys and their values, safe to print.
    pub fn extras(&self, event: EventId) -> Option<String> {
        let at = self.extras.binary_search_by_key(&event, |&(event, _)| event).ok()?;
        let start = at.checked_sub(1).map_or(0, |before| self.extras[before].1);
        Some(printable(&self.extra_text[start..self.extras[at].1]).into())
    }

    /// The entry that is being worked on: the last one popped, explored or found.
    pub fn current(&self, moment: Moment) -> Option<EntryId> {
        let Event { kind, entry, .. } = self.event(moment.event()?);
        if kind == Kind::Push { self.parent(entry?) } else { entry }
    }
}

/// Entries.
impl Timeline {
    /// Every entry, oldest first.
    pub fn entries(
        &self,
    ) -> impl ExactSizeIterator<Item = EntryId> + DoubleEndedIterator + Clone + use<> {
        (0..self.entries.len()).map(EntryId)
    }

    /// The entries that some events make, oldest first.
    pub fn entries_in(
        &self,
        events: Range<Moment>,
    ) -> impl ExactSizeIterator<Item = EntryId> + DoubleEndedIterator + Clone + use<> {
        let [first, end] = [events.start, events.end].map(|at| self.entries.count_at(at) as u32);
        (first..end).map(EntryId)
    }

    /// What has become of an entry by a moment after it was made.
    #[inline]
    pub fn fate(&self, entry: EntryId, moment: Moment) -> Fate {
        let Some(left) = self.left_at(entry).filter(|&event| moment.includes(event)) else {
            return Fate::Waiting;
        };
        let Event { kind, entry: pushed, .. } = self.event(left);
        match kind {
            Kind::Restart => Fate::Dropped,
            // Any other push only names it as a parent, which shows that it was expanded.
            Kind::Push if pushed.is_some_and(|new| self.node(new) == self.node(entry)) => {
                Fate::Dropped
            }
            _ => Fate::Popped,
        }
    }

    /// Which expansion an entry's is, from 1, if that has begun by a moment.
    pub fn expansion_of(&self, entry: EntryId, moment: Moment) -> Option<u32> {
        let left = self.left_at(entry).filter(|_| self.fate(entry, moment) == Fate::Popped)?;
        let number = self.expansions_begun(left.after());
        (number > self.expansions_begun(left.before())).then_some(number)
    }

    /// The node of an entry.
    #[inline]
    pub fn node(&self, entry: EntryId) -> NodeId {
        self.entries.node[entry.index()]
    }

    /// The entry whose expansion made this one.
    #[inline]
    pub fn parent(&self, entry: EntryId) -> Option<EntryId> {
        link(self.entries.parent[entry.index()])
    }

    /// The entry that stood for the same node when this one was pushed.
    #[inline]
    pub fn earlier(&self, entry: EntryId) -> Option<EntryId> {
        link(*self.entries.earlier.get(entry.index())?)
    }

    /// The frontier that an entry belongs to.
    #[inline]
    pub fn side(&self, entry: EntryId) -> Side {
        if self.facts.two_sided { self.event(self.entered_at(entry)).side } else { Side::Start }
    }

    /// The event that made an entry.
    #[inline]
    pub fn entered_at(&self, entry: EntryId) -> EventId {
        EventId(self.entries.entered[entry.index()])
    }

    /// The event that popped, replaced or cleared an entry.
    #[inline]
    pub fn left_at(&self, entry: EntryId) -> Option<EventId> {
        Some(self.entries.left[entry.index()]).filter(|&event| event != NONE).map(EventId)
    }

    /// An entry's `g`, if the log gives one.
    #[inline]
    pub fn g(&self, entry: EntryId) -> Option<f64> {
        self.entries.g.get(entry)
    }

    /// An entry's `h`, if the log gives one.
    #[inline]
    pub fn h(&self, entry: EntryId) -> Option<f64> {
        self.entries.h.get(entry)
    }

    /// An entry's `g + weight·h`, or just `g` where there is no `h`.
    #[inline]
    pub fn f(&self, entry: EntryId) -> Option<f64> {
        Some(self.g(entry)? + self.h(entry).map_or(0.0, |h| self.search.weight() * h))
    }

    /// An entry and its ancestors, back to where its search began.
    #[inline]
    pub fn route(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        std::iter::successors(Some(entry), |&entry| self.parent(entry))
    }

    /// The entries that an expansion of `entry` had pushed by a moment.
    pub fn children(&self, entry: EntryId, moment: Moment) -> impl Iterator<Item = EntryId> {
        let popped = self.left_at(entry).map_or(moment, |event| moment.min(event.before()));
        let later =
            self.entries.count_at(popped).max(entry.index() + 1)..self.entries.count_at(moment);
        let later = later.map(|index| EntryId(index as u32));
        later.take_while(move |&child| self.parent(child) == Some(entry))
    }
}

/// Nodes.
impl Timeline {
    /// How a node stands on one side of the search, or none if it has not been seen.
    #[inline]
    pub fn status(&self, node: NodeId, side: Side, moment: Moment) -> Option<Status> {
        let round = self.round_number(moment);
        let mut entry = match self.rounds.get(round + 1) {
            None => EntryId(self.heads[side as usize].get(node)?),
            Some(next) => {
                let heads = self.rounds[round].first_head as usize..next.first_head as usize;
                let heads = &self.past_heads[heads];
                heads[heads.binary_search_by_key(&(node, side as u8), |&(key, _)| key).ok()?].1
            }
        };
        while !moment.includes(self.entered_at(entry)) {
            entry = self.earlier(entry)?;
        }
        Some(Status { entry, is_waiting: self.entries.left[entry.index()] >= moment.0 })
    }

    /// Every event about a node, in order.
    pub fn events_of(&self, node: NodeId) -> Vec<EventId> {
        const RUN: usize = 1 << 12;
        // Both passes test whole runs without a branch, and few runs have anything to find.
        let runs = self.entries.node.par_chunks(RUN);
        let has_it = |run: &[NodeId]| run.iter().fold(false, |any, &other| any | (other == node));
        let holding: Vec<u32> = runs.positions(has_it).map(|run| (run * RUN) as u32).collect();
        let (Some(&first), Some(&last)) = (holding.first(), holding.last()) else {
            return Vec::new();
        };
        let is_near = |entry: u32| entry.wrapping_sub(first) < last - first + RUN as u32;
        let runs = self.events.entries.par_chunks(RUN).enumerate();
        runs.filter(|(_, run)| run.iter().fold(false, |any, &entry| any | is_near(entry)))
            .flat_map_iter(|(n, run)| ((n * RUN) as u32..).zip(run))
            .filter(|&(_, &entry)| link(entry).is_some_and(|entry| self.node(entry) == node))
            .map(|(event, _)| EventId(event))
            .collect()
    }

    /// The start and the goals: as the problem says, or else as the log shows.
    pub fn ends(&self) -> Ends {
        let stated = self.problem.ends().goals();
        let goals =
            if stated.is_empty() { Vec::from_iter(self.origin(Side::Goal)) } else { stated.into() };
        Ends::new(self.origin(Side::Start), goals)
    }

    /// The start, or the goal: of several, the one that the path reaches.
    pub fn origin(&self, side: Side) -> Option<NodeId> {
        let (ends, path) =
            (self.problem.ends(), self.answer.as_ref().map_or(&[][..], |answer| &answer.nodes));
        if side == Side::Goal {
            let reached =
                path.last().filter(|&&last| ends.goals().is_empty() || ends.is(last, Side::Goal));
            return reached.or(ends.goals().first()).copied();
        }
        // A program may queue every node first, and the start with g 0.
        let shown = || {
            let mut queued = self.entries().take_while(|&entry| {
                self.parent(entry).is_none() && self.entered_at(entry).0 == entry.0
            });
            let is_forward = |entry: &EntryId| self.side(*entry) == Side::Start;
            queued
                .find(|entry| is_forward(entry) && self.g(*entry) == Some(0.0))
                .or_else(|| self.entries().find(is_forward))
                .map(|entry| self.node(entry))
        };
        ends.start().or_else(shown).or(path.first().copied())
    }

    /// A node as JSON.
    pub fn json(&self, node: NodeId) -> Cow<'_, str> {
        self.problem.nodes().json(node)
    }

    /// A node for people to read, safe to print.
    pub fn label(&self, node: NodeId) -> String {
        self.problem.label(node)
    }
}
