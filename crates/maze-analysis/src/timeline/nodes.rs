//! Nodes as integers.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use maze_grid::{Cell, MAX_SIDE};
use search_core::Side;

const COORDINATE_BITS: u32 = MAX_SIDE.ilog2();
const NAMED: u32 = 1 << 30;

/// A node of one log: a cell with its coordinates packed in, or the number of any other value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The node of a pair of numbers, if a grid could hold it.
    #[inline]
    pub(crate) fn of_pair(x: i32, y: i32) -> Option<NodeId> {
        (((x | y) as u32) < MAX_SIDE as u32).then_some(NodeId((y << COORDINATE_BITS | x) as u32))
    }

    /// The node of a cell, if a grid could hold it.
    #[inline]
    pub fn of_cell(cell: Cell) -> Option<NodeId> {
        NodeId::of_pair(cell.x.into(), cell.y.into())
    }

    /// The cell, if it is one.
    #[inline]
    pub fn cell(self) -> Option<Cell> {
        let (x, y) = (self.0 % MAX_SIDE as u32, self.0 >> COORDINATE_BITS);
        (self.0 < NAMED).then_some(Cell::new(x as u16, y as u16))
    }

    /// One number for a node and a side.
    pub(super) fn on(self, side: Side) -> u32 {
        self.0 << 1 | side as u32
    }

    pub(super) fn name_number(self) -> usize {
        (self.0 - NAMED) as usize
    }
}

/// The JSON text of each node that is not a cell, end to end.
#[derive(Debug, Default)]
pub(super) struct Names {
    text: String,
    ends: Vec<usize>,
    /// Each name's number, with enough of its hash to grow the table without reading the names.
    table: HashTable<(u32, u32)>,
    hasher: RandomState,
}

impl Names {
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Makes room for more names, or returns false if there is no memory for them.
    pub fn reserve(&mut self, names: usize, text: usize) -> bool {
        self.text.try_reserve(text).is_ok()
            && self.ends.try_reserve(names).is_ok()
            && self.table.try_reserve(names, |&(hash, _)| widen(hash)).is_ok()
    }

    pub fn json(&self, node: NodeId) -> &str {
        let number = node.name_number();
        &self.text[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }

    pub fn find(&self, json: &str) -> Option<NodeId> {
        let hash = self.hasher.hash_one(json) as u32;
        let is_it = |&(other, id): &(u32, u32)| other == hash && self.json(NodeId(id)) == json;
        self.table.find(widen(hash), is_it).map(|&(_, id)| NodeId(id))
    }

    pub fn intern(&mut self, json: &str) -> NodeId {
        self.find(json).unwrap_or_else(|| {
            let (hash, id) = (self.hasher.hash_one(json) as u32, NAMED + self.ends.len() as u32);
            self.table.insert_unique(widen(hash), (hash, id), |&(hash, _)| widen(hash));
            self.text.push_str(json);
            self.ends.push(self.text.len());
            NodeId(id)
        })
    }
}

/// The table reads both the top and the bottom bits of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15) & !u64::from(u32::MAX) | u64::from(hash)
}
