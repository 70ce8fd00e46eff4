//! Each stay of a node in the frontier, column by column.

use std::ops::Range;

use maze_world::NodeId;

use super::Moment;

/// One stay of a node in the frontier. A parent's entry always comes before its child's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(pub(crate) u32);

impl EntryId {
    /// Its number. Entries are numbered from 0, oldest first.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) const NONE: u32 = u32::MAX;
const BLOCK: usize = 256;

/// Lets a search for the frontier pass over [`BLOCK`] entries that had all left by then.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    still_waiting: u32,
    last_left: u32,
}

#[derive(Debug, Default)]
pub(super) struct Entries {
    pub node: Vec<NodeId>,
    pub parent: Vec<u32>,
    /// The entry that stood for this node before. It ends at the last entry that has one.
    pub earlier: Vec<u32>,
    /// The event that made it.
    pub entered: Vec<u32>,
    /// The event that popped, replaced or cleared it. It is `entered` for one that never waited.
    pub left: Vec<u32>,
    pub g: Costs,
    pub h: Costs,
    blocks: Vec<Block>,
}

/// A column of numbers that costs nothing until one is given, and half as much while all are as
/// simple as counts of steps. NaN stands for none.
#[derive(Debug, Default)]
pub(super) struct Costs {
    narrow: Vec<f32>,
    /// Every number from the first that an `f32` would round.
    wide: Vec<f64>,
}

impl Costs {
    #[inline]
    pub fn get(&self, entry: EntryId) -> Option<f64> {
        let value = match entry.index().checked_sub(self.narrow.len()) {
            None => self.narrow[entry.index()].into(),
            Some(index) => *self.wide.get(index)?,
        };
        (!value.is_nan()).then_some(value)
    }

    #[inline]
    fn append(&mut self, index: usize, value: f64) {
        if self.wide.is_empty() && f64::from(value as f32) == value {
            append(&mut self.narrow, index, value as f32, f32::NAN);
        } else {
            append(&mut self.wide, index - self.narrow.len(), value, f64::NAN);
        }
    }

    fn reserve(&mut self, more: usize) -> bool {
        if self.wide.is_empty() { grow(&mut self.narrow, more) } else { grow(&mut self.wide, more) }
    }
}

/// Puts a value at or past the end of a column.
#[inline]
fn append<T: Copy>(column: &mut Vec<T>, index: usize, value: T, none: T) {
    if column.len() < index {
        column.resize(index, none);
    }
    column.push(value);
}

/// What an event says about its node.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub node: NodeId,
    pub parent: Option<EntryId>,
    pub g: Option<f64>,
    pub h: Option<f64>,
}

impl Entries {
    #[inline]
    pub fn len(&self) -> u32 {
        self.node.len() as u32
    }

    /// Adds an entry that is waiting.
    #[inline]
    pub fn add(&mut self, arrival: Arrival, earlier: Option<EntryId>, event: u32) -> EntryId {
        let index = self.node.len();
        self.node.push(arrival.node);
        self.parent.push(arrival.parent.map_or(NONE, |parent| parent.0));
        if let Some(earlier) = earlier {
            append(&mut self.earlier, index, earlier.0, NONE);
        }
        self.entered.push(event);
        self.left.push(NONE);
        if let Some(g) = arrival.g {
            self.g.append(index, g);
        }
        if let Some(h) = arrival.h {
            self.h.append(index, h);
        }
        if index.is_multiple_of(BLOCK) {
            self.blocks.push(Block::default());
        }
        self.blocks[index / BLOCK].still_waiting += 1;
        EntryId(index as u32)
    }

    /// Takes an entry out of the frontier. False means that it had left already.
    #[inline]
    pub fn leave(&mut self, entry: EntryId, event: u32) -> bool {
        let was_waiting = self.left[entry.index()] == NONE;
        if was_waiting {
            self.left[entry.index()] = event;
            let block = &mut self.blocks[entry.index() / BLOCK];
            *block = Block { still_waiting: block.still_waiting - 1, last_left: event };
        }
        was_waiting
    }

    /// How many entries had been made by a moment.
    pub fn count_at(&self, moment: Moment) -> usize {
        self.entered.partition_point(|&event| event < moment.0)
    }

    /// The entries in the frontier at a moment, oldest first.
    pub fn waiting(&self, moment: Moment) -> impl DoubleEndedIterator<Item = EntryId> {
        let count = self.count_at(moment);
        let blocks = self.blocks[..count.div_ceil(BLOCK)].iter().enumerate();
        let live =
            blocks.filter(move |(_, block)| block.still_waiting > 0 || block.last_left >= moment.0);
        live.map(move |(n, _)| n * BLOCK..count.min((n + 1) * BLOCK)).flat_map(
            move |range: Range<usize>| {
                let entries = self.left[range.clone()].iter().zip(range);
                entries
                    .filter(move |(left, _)| **left >= moment.0)
                    .map(|(_, index)| EntryId(index as u32))
            },
        )
    }

    /// Makes room for `more`, or returns false if there is no memory for it.
    pub fn reserve(&mut self, more: usize) -> bool {
        let links = [&mut self.parent, &mut self.earlier, &mut self.entered, &mut self.left];
        grow(&mut self.node, more)
            && links.into_iter().all(|column| grow(column, more))
            && self.g.reserve(more)
            && self.h.reserve(more)
    }
}

/// Grows by a quarter, not by doubling, so that a large log asks for little more than it uses.
pub(super) fn grow<T>(column: &mut Vec<T>, more: usize) -> bool {
    column.capacity() - column.len() >= more
        || column.try_reserve_exact(more.max(column.len() / 4)).is_ok()
}
