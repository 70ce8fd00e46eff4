//! A node's identity.

use maze_grid::{Cell, MAX_SIDE};

/// How far below 0 a pair's numbers may go and still be packed. A search that steps off its grid
/// then needs no names.
pub(crate) const MARGIN: i32 = 32;
pub(crate) const SIDE_BITS: u32 = MAX_SIDE.ilog2() + 1;
const NAMED: u32 = 1 << (2 * SIDE_BITS);

/// A node of one problem. It says nothing of where the node is, and means nothing in another
/// problem: [`NodeTable::translate`](crate::NodeTable::translate) crosses between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

/// What a [`NodeId`] holds.
pub(crate) enum Packing {
    /// Two small numbers, each raised by [`MARGIN`]. Most logs hold nothing else, and need no hashing.
    Pair(u32, u32),
    /// The number of any other value.
    Named(usize),
}

impl NodeId {
    #[inline]
    pub(crate) fn of_pair([x, y]: [i32; 2]) -> Option<NodeId> {
        let [x, y] = [x, y].map(|n| n.wrapping_add(MARGIN) as u32);
        ((x | y) >> SIDE_BITS == 0).then_some(NodeId(y << SIDE_BITS | x))
    }

    /// A cell of a grid, or one step off its top or left edge.
    #[inline]
    pub(crate) fn of_cell(cell: Cell) -> NodeId {
        let [x, y] =
            [cell.x, cell.y].map(|n| u32::from(n.wrapping_add(MARGIN as u16)) % (1 << SIDE_BITS));
        NodeId(y << SIDE_BITS | x)
    }

    #[inline]
    pub(crate) fn named(number: usize) -> NodeId {
        NodeId(NAMED + number as u32)
    }

    #[inline]
    pub(crate) fn unpack(self) -> Packing {
        match self.0.checked_sub(NAMED) {
            Some(number) => Packing::Named(number as usize),
            None => Packing::Pair(self.0 % (1 << SIDE_BITS), self.0 >> SIDE_BITS),
        }
    }

    #[inline]
    pub(crate) fn pair(self) -> Option<[i32; 2]> {
        let Packing::Pair(x, y) = self.unpack() else { return None };
        Some([x as i32 - MARGIN, y as i32 - MARGIN])
    }

    /// The cell, if some grid could hold it.
    #[inline]
    pub(crate) fn cell(self) -> Option<Cell> {
        let [x, y] = self.pair()?;
        (((x | y) as u32) < MAX_SIDE as u32).then_some(Cell::new(x as u16, y as u16))
    }
}
