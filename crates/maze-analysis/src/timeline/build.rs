//! Indexing records as they are read.

use maze_world::NodeId;
use search_core::log::{Batch, Detail, Kind, Node, Record};
use search_core::{Order, Side};

use super::entries::{Arrival, grow};
use super::events::tag;
use super::{Answer, EntryId, EventId, Round, Timeline};
use crate::LogError;

/// Memory that must stay free for the reader, and for telling the user that the rest ran out.
/// It rises with the log, from the first of these to the second.
const HEADROOM: [usize; 2] = [32 << 20, 128 << 20];

impl Timeline {
    /// Adds the next batch of the log.
    pub fn absorb(&mut self, batch: &Batch) -> Result<(), LogError> {
        self.facts.cut_at = self.facts.cut_at.or(batch.cut_at);
        self.facts.is_trace |= batch.is_converted;
        self.facts.unknown_events += batch.unknown;
        if !self.reserve(batch.records.len() + batch.successor_count(), batch.text_len()) {
            let line = batch.records.first().map(|record| record.line);
            return Err(LogError::new(line, "there is not enough memory to hold more of this log"));
        }
        let mut records = &batch.records[..];
        for header in &batch.headers {
            let (before, after) =
                records.split_at(records.partition_point(|record| record.line < header.line));
            self.add_all(before, batch)?;
            self.add_header(header)?;
            records = after;
        }
        match &batch.misshapen {
            Some(error) if self.facts.states_version_two => {
                Err(LogError::new(error.line, error.to_string()))
            }
            misshapen => {
                let note = misshapen
                    .as_ref()
                    .map(|error| format!("passed over a key on line {}; {error}", error.line));
                self.facts.misshapen = self.facts.misshapen.take().or(note);
                self.add_all(records, batch)
            }
        }
    }

    fn add_all(&mut self, records: &[Record], batch: &Batch) -> Result<(), LogError> {
        if !records.is_empty() && self.events.len() == 0 {
            self.end_headers()?;
        }
        // A `restart` may come before the first node.
        let node_in =
            |record: &Record| record.node.or_else(|| batch.detail(record)?.path.first().copied());
        if self.entries.len() == 0
            && let Some(node) = records.iter().find_map(node_in)
        {
            let node = self.node_of(node, batch);
            self.problem.begin_with(node);
        }
        records.iter().try_for_each(|record| self.add(record, batch))?;
        // A log that is being followed need not wait again to learn that it has no pushes.
        if self.facts.owes_pushes && self.facts.has_implied_pushes {
            self.settle_pushes(None);
        }
        Ok(())
    }

    /// Makes room for a batch, so that running out of memory is an error and not a crash.
    fn reserve(&mut self, records: usize, text: usize) -> bool {
        // Asking for the headroom is a system call, so it is done only as the log grows.
        let size = self.events.len() as usize
            + (self.extra_text.len() + self.problem.nodes().bytes()) / 32;
        let is_due = (size + records + text / 32) >> 16 > size >> 16;
        let headroom = HEADROOM[1].min(HEADROOM[0] + 96 * size);
        self.events.reserve(records)
            && self.entries.reserve(records)
            && grow(&mut self.stated, records)
            && grow(&mut self.extras, records)
            && grow(&mut self.rounds, records)
            && (self.extra_text.is_empty() || self.extra_text.try_reserve(text).is_ok())
            && self.problem.nodes_mut().reserve(records, text)
            && (self.listed.is_empty() || grow(&mut self.listed, records))
            && (!is_due || Vec::<u8>::new().try_reserve_exact(headroom).is_ok())
    }

    #[inline]
    fn add(&mut self, record: &Record, batch: &Batch) -> Result<(), LogError> {
        let (kind, side) = (record.kind, record.side);
        if self.facts.owes_pushes {
            self.settle_pushes(Some(record));
        }
        let (flags, entry) = match (kind, record.node) {
            (Kind::Path, _) => {
                self.add_path(record, batch)?;
                (0, None)
            }
            (Kind::Restart, _) => {
                self.stated.extend(record.g.map(|bound| (EventId(self.events.len()), bound)));
                self.restart();
                (0, None)
            }
            (_, None) => {
                (0, self.active[side as usize].filter(|_| self.problem.ends().goals().is_empty()))
            }
            (_, Some(node)) => {
                let node = self.node_of(node, batch);
                let (flags, entry) = match kind {
                    Kind::Push => {
                        let parent = self.parent_of_push(node, record, batch);
                        self.push(Arrival { node, parent, g: record.g, h: record.h }, side)
                    }
                    _ => self.visit(node, record, batch),
                };
                if let Some(detail) = batch.detail(record) {
                    self.add_detail(node, detail, batch);
                }
                (flags, Some(entry))
            }
        };
        self.facts.kinds |= 1 << kind as u8;
        self.facts.two_sided |= side == Side::Goal;
        self.events.add(kind, side, flags, entry, record.line);
        Ok(())
    }

    #[inline(never)]
    fn add_detail(&mut self, node: NodeId, detail: &Detail, batch: &Batch) {
        self.problem.annotate(node, detail.at, detail.label.map(|label| batch.text(label)));
        if let Some(successors) =
            detail.successors.as_ref().filter(|all| !self.is_list_of_cells(node, all, batch))
        {
            self.add_listing(node, successors, batch);
        }
        if let Some(unknown) = detail.unknown {
            self.extra_text.push_str(batch.text(unknown));
            self.extras.push((EventId(self.events.len()), self.extra_text.len()));
        }
    }

    fn add_path(&mut self, record: &Record, batch: &Batch) -> Result<(), LogError> {
        if self.answer.is_some() {
            return Err(LogError::new(
                record.line,
                "this is a second path; keep one search in each file",
            ));
        }
        let path = batch.detail(record).map_or(&[][..], |detail| &detail.path);
        let nodes: Vec<_> = path.iter().map(|&node| self.node_of(node, batch)).collect();
        if let Some(goal) = nodes.last().and_then(|&node| self.head(node, Side::Start)) {
            self.imply_pop(goal, record.line);
            self.events.unexpand(goal);
        }
        if self.problem.grid().is_none() {
            let leaps = |&[from, to]: &[NodeId; 2]| self.problem.span(from, to) > Some(1);
            self.facts.has_leaps |= nodes.array_windows().any(leaps);
        }
        self.answer = Some(Answer { event: EventId(self.events.len()), nodes, cost: record.g });
        Ok(())
    }

    #[inline]
    pub(super) fn node_of(&mut self, node: Node, batch: &Batch) -> NodeId {
        match node {
            Node::Json(span) => self.problem.nodes_mut().intern(batch.text(span)),
            Node::Pair(x, y) => self.problem.nodes_mut().intern_pair(x, y),
        }
    }

    #[inline]
    pub(super) fn head(&self, node: NodeId, side: Side) -> Option<EntryId> {
        self.heads[side as usize].get(node).map(EntryId)
    }

    /// A node that is pushed again shows one entry: the one that will pop first.
    #[inline]
    pub(super) fn push(&mut self, arrival: Arrival, side: Side) -> (u8, EntryId) {
        let (node, event) = (arrival.node, self.events.len());
        if let Some(parent) = arrival.parent.filter(|_| self.problem.grid().is_none()) {
            self.facts.has_leaps |= self.problem.span(self.node(parent), node) > Some(1);
        }
        let Some(old) = self.head(node, side) else {
            return (tag::ENTERS, self.enter(arrival, None, side));
        };
        let is_waiting = self.left_at(old).is_none();
        let gain = self.g(old).zip(arrival.g).map(|(old, new)| old - new);
        let replaces = match self.search.order() {
            _ if self.search.is_iterative() => true,
            Some(Order::Newest) => is_waiting,
            Some(Order::Oldest) => false,
            _ => gain.map_or(is_waiting, |gain| gain > 0.0 || gain == 0.0 && is_waiting),
        };
        if !replaces {
            let spare = self.entries.add(arrival, Some(old), event);
            self.entries.leave(spare, event);
            return (0, spare);
        }
        self.entries.leave(old, event);
        (if is_waiting { 0 } else { tag::ENTERS }, self.enter(arrival, Some(old), side))
    }

    #[inline]
    fn enter(&mut self, arrival: Arrival, earlier: Option<EntryId>, side: Side) -> EntryId {
        let entry = self.entries.add(arrival, earlier, self.events.len());
        self.heads[side as usize].set(arrival.node, Some(entry.0));
        let (g, h) = (arrival.g.unwrap_or(0.0), arrival.h.unwrap_or(0.0));
        let f = g + self.search.weight() * h;
        let (least, most) = self.facts.f_range.unwrap_or((f, f));
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        self.facts.f_range = Some((-larger(-least, -f), larger(most, f)));
        (self.facts.most_g, self.facts.most_h) =
            (larger(self.facts.most_g, g), larger(self.facts.most_h, h));
        entry
    }

    /// An entry for a node that the log mentions without having pushed it.
    #[cold]
    pub(super) fn assume(&mut self, arrival: Arrival, side: Side) -> EntryId {
        let entry = self.enter(arrival, None, side);
        self.entries.leave(entry, self.events.len());
        entry
    }

    /// A pop, an explore or a found.
    #[inline]
    fn visit(&mut self, node: NodeId, record: &Record, batch: &Batch) -> (u8, EntryId) {
        let (side, event) = (record.side, self.events.len());
        let (entry, mut flags) = match self.head(node, side) {
            Some(entry) if record.kind == Kind::Found => (entry, 0),
            Some(entry) if self.entries.leave(entry, event) => (entry, tag::FIRST | tag::LEAVES),
            Some(entry) => (entry, 0),
            None => {
                let parent = self.named_parent(node, record, batch);
                let is_root = self.entries.len() == 0
                    && batch.detail(record).is_some_and(|detail| detail.successors.is_some());
                let g = record.g.filter(|_| record.kind != Kind::Found).or(is_root.then_some(0.0));
                (self.assume(Arrival { node, parent, g, h: record.h }, side), tag::FIRST)
            }
        };
        if let Some(g) =
            record.g.filter(|&g| record.kind == Kind::Found || Some(g) != self.g(entry))
        {
            self.stated.push((EventId(event), g));
        }
        if record.kind == Kind::Found {
            self.events.unexpand(entry);
            return (0, entry);
        }
        if record.kind == Kind::Explore || !self.has(Kind::Explore) {
            self.active[side as usize] = Some(entry);
        }
        let is_target = self.problem.ends().is(node, side.other());
        if record.kind == Kind::Explore || flags != 0 && !is_target {
            flags |= tag::EXPANDS;
        }
        (flags, entry)
    }

    /// Clears the frontier, and files away this round's chains.
    fn restart(&mut self) {
        let round = self.rounds[self.rounds.len() - 1];
        for entry in (round.first_entry..self.entries.len()).map(EntryId) {
            let (node, side) = (self.node(entry), self.side(entry));
            self.entries.leave(entry, self.events.len());
            if self.head(node, side) == Some(entry) {
                self.past_heads.push(((node, side as u8), entry));
                self.heads[side as usize].set(node, None);
            }
        }
        self.past_heads[round.first_head as usize..].sort_unstable();
        self.active = [None; 2];
        self.rounds.push(Round {
            first_event: self.events.len(),
            first_entry: self.entries.len(),
            first_head: self.past_heads.len() as u32,
        });
    }
}
