//! Indexing records as they are read.

use maze_grid::Cell;
use search_core::log::{Batch, Kind, Node, Record};
use search_core::{Order, Side};

use super::entries::{Arrival, grow};
use super::events::tag;
use super::{Answer, EntryId, NodeId, Round, Timeline};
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
        if !self.reserve(batch.records.len(), batch.text_len()) {
            let line = batch.records.first().map(|record| record.line);
            return Err(LogError::new(line, "there is not enough memory to hold more of this log"));
        }
        batch.records.iter().try_for_each(|record| self.add(record, batch))
    }

    /// Makes room for a batch, so that running out of memory is an error and not a crash.
    fn reserve(&mut self, records: usize, text: usize) -> bool {
        // Asking for the headroom is a system call, so it is done only as the log grows.
        let size = self.events.len() as usize + (self.extra_text.len() + self.names.bytes()) / 32;
        let is_due = (size + records + text / 32) >> 16 > size >> 16;
        let headroom = HEADROOM[1].min(HEADROOM[0] + 96 * size);
        self.events.reserve(records)
            && self.entries.reserve(records)
            && grow(&mut self.stated, records)
            && grow(&mut self.extras, records)
            && grow(&mut self.rounds, records)
            && (self.extra_text.is_empty() || self.extra_text.try_reserve(text).is_ok())
            && (self.names.is_empty() || self.names.reserve(records, text))
            && (!is_due || Vec::<u8>::new().try_reserve_exact(headroom).is_ok())
    }

    #[inline]
    fn add(&mut self, record: &Record, batch: &Batch) -> Result<(), LogError> {
        let (kind, side) = (record.kind, record.side);
        let (flags, entry) = match (kind, record.node) {
            (Kind::Search | Kind::Maze, _) => return self.add_header(record, batch),
            (Kind::Path, _) => {
                self.add_path(record, batch)?;
                (0, None)
            }
            (Kind::Restart, _) => {
                self.stated.extend(record.g.map(|bound| (self.events.len(), bound)));
                self.restart();
                (0, None)
            }
            (_, None) => {
                (0, self.active[side as usize].filter(|_| self.setup.end(Side::Goal).is_none()))
            }
            (_, Some(node)) => {
                let node = self.node_of(node, batch);
                let (flags, entry) = match kind {
                    Kind::Push => self.push(node, record, batch),
                    _ => self.visit(node, record, batch),
                };
                if !record.detail.is_empty() {
                    self.extra_text.push_str(batch.text(record.detail));
                    self.extras.push((self.events.len(), self.extra_text.len()));
                }
                (flags, Some(entry))
            }
        };
        self.facts.kinds |= 1 << kind as u8;
        self.facts.two_sided |= side == Side::Goal;
        self.events.add(kind, side, flags, entry, record.line);
        Ok(())
    }

    fn add_header(&mut self, record: &Record, batch: &Batch) -> Result<(), LogError> {
        let Record { line, kind, .. } = *record;
        if self.has(kind) || self.answer.is_some() {
            return Err(LogError::new(
                line,
                "a second log begins here; keep one search in each file",
            ));
        }
        if self.events.len() > 0 {
            return Err(LogError::new(
                line,
                format!("the {} line must come before the events", kind.name()),
            ));
        }
        self.facts.kinds |= 1 << kind as u8;
        if kind == Kind::Search {
            return self.setup.take_search_line(batch.text(record.detail), line);
        }
        self.setup.take_maze_line(batch.text(record.detail), line)
    }

    fn add_path(&mut self, record: &Record, batch: &Batch) -> Result<(), LogError> {
        if self.answer.is_some() {
            return Err(LogError::new(
                record.line,
                "this is a second path; keep one search in each file",
            ));
        }
        let nodes: Vec<_> =
            batch.path(record).iter().map(|&node| self.node_of(node, batch)).collect();
        if let Some(goal) = nodes.last().and_then(|&node| self.head(node, Side::Start)) {
            self.events.unexpand(goal);
        }
        self.answer = Some(Answer { event: self.events.len(), nodes, cost: record.g });
        Ok(())
    }

    #[inline]
    pub(super) fn node_of(&mut self, node: Node, batch: &Batch) -> NodeId {
        match node {
            Node::Json(span) => self.names.intern(batch.text(span)),
            Node::Pair(x, y) => match NodeId::of_pair(x, y) {
                None => self.names.intern(&format!("[{x},{y}]")),
                Some(node) => {
                    let most = self.facts.extent.unwrap_or_default();
                    self.facts.extent = Some(Cell::new(most.x.max(x as u16), most.y.max(y as u16)));
                    node
                }
            },
        }
    }

    #[inline]
    pub(super) fn head(&self, node: NodeId, side: Side) -> Option<EntryId> {
        self.heads[side as usize].get(node).map(EntryId)
    }

    /// A node that is pushed again shows one entry: the one that will pop first.
    #[inline]
    fn push(&mut self, node: NodeId, record: &Record, batch: &Batch) -> (u8, EntryId) {
        let (side, event) = (record.side, self.events.len());
        let parent = match record.parent {
            Some(_) => self.named_parent(node, record, batch),
            None => self.implied_parent(node, record),
        };
        if self.setup.grid().is_none() {
            let step = parent.and_then(|parent| self.node(parent).cell()).zip(node.cell());
            self.facts.has_leaps |= step.is_some_and(|(from, to)| from.distance(to) > 1);
        }
        let arrival = Arrival { node, parent, g: record.g, h: record.h };
        let Some(old) = self.head(node, side) else {
            return (tag::ENTERS, self.enter(arrival, None, side));
        };
        let is_waiting = self.left_at(old).is_none();
        let gain = self.g(old).zip(record.g).map(|(old, new)| old - new);
        let replaces = match self.setup.order() {
            _ if self.setup.is_iterative() => true,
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
        let (least, most) = self.facts.f_range.unwrap_or((g + h, g + h));
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        self.facts.f_range = Some((-larger(-least, -(g + h)), larger(most, g + h)));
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
                let g = record.g.filter(|_| record.kind != Kind::Found);
                (self.assume(Arrival { node, parent, g, h: record.h }, side), tag::FIRST)
            }
        };
        if let Some(g) =
            record.g.filter(|&g| record.kind == Kind::Found || Some(g) != self.g(entry))
        {
            self.stated.push((event, g));
        }
        if record.kind == Kind::Found {
            self.events.unexpand(entry);
            return (0, entry);
        }
        if record.kind == Kind::Explore || !self.has(Kind::Explore) {
            self.active[side as usize] = Some(entry);
        }
        let is_target = node.cell().is_some_and(|cell| Some(cell) == self.setup.end(side.other()));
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
                self.past_heads.push((node.on(side), entry));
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
