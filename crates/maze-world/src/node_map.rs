//! A number for each node, in memory that follows the nodes wherever they lie.

use crate::NodeId;
use crate::node::{MARGIN, Packing, SIDE_BITS};

const NONE: u32 = u32::MAX;

/// The cells along a side of a tile, and the tiles along a side of the largest grid.
const TILE: usize = 32;
const TILES: usize = (1 << SIDE_BITS) / TILE;

/// Tiles may take this many slots, and so many more for each slot that has been filled.
const FREE_SLOTS: usize = 1 << 20;
const SLOTS_PER_NODE: usize = 8;

/// In place of a tile's end: its cells are in the hash table.
const SPARSE: u32 = u32::MAX;

/// A number for each node, or none. Cells are kept in square tiles, each made when it is first
/// needed, so that neighbours in any direction are close in memory. While the tiles are mostly
/// empty no more are made, and cells outside them go to a hash table.
#[derive(Debug, Default)]
pub struct NodeMap {
    /// Where each tile's slots end in `cells`, or 0, or [`SPARSE`].
    tiles: Vec<u32>,
    cells: Vec<u32>,
    sparse: rustc_hash::FxHashMap<NodeId, u32>,
    named: Vec<u32>,
    filled: usize,
}

/// A cell's tile, and its slot counted back from that tile's end.
#[inline]
fn locate(x: u32, y: u32) -> (usize, usize) {
    let (x, y) = (x as usize, y as usize);
    (y / TILE * TILES + x / TILE, y % TILE * TILE + x % TILE + 1)
}

impl NodeMap {
    /// A node's number.
    #[inline(always)]
    pub fn get(&self, node: NodeId) -> Option<u32> {
        let slot = match node.unpack() {
            Packing::Pair(x, y) => match *self.tiles.get(locate(x, y).0)? {
                SPARSE => self.sparse_slot(node),
                end => self.cells.get((end as usize).wrapping_sub(locate(x, y).1)),
            },
            Packing::Named(index) => self.named.get(index),
        };
        slot.copied().filter(|&number| number != NONE)
    }

    #[cold]
    fn sparse_slot(&self, node: NodeId) -> Option<&u32> {
        self.sparse.get(&node)
    }

    /// Gives a node a number below `u32::MAX`, or takes it away.
    #[inline]
    pub fn set(&mut self, node: NodeId, number: Option<u32>) {
        let slot = match node.unpack() {
            Packing::Pair(x, y) => match self.tiles.get(locate(x, y).0) {
                None | Some(&(0 | SPARSE)) => {
                    return self.set_outside_tiles(node, locate(x, y).0, number);
                }
                Some(&end) => &mut self.cells[end as usize - locate(x, y).1],
            },
            Packing::Named(index) => {
                self.named.resize(self.named.len().max(index + 1), NONE);
                &mut self.named[index]
            }
        };
        self.filled += usize::from(*slot == NONE);
        *slot = number.unwrap_or(NONE);
    }

    #[cold]
    fn set_outside_tiles(&mut self, node: NodeId, tile: usize, number: Option<u32>) {
        self.tiles.resize(self.tiles.len().max(tile + 1), 0);
        if self.cells.len() < FREE_SLOTS + SLOTS_PER_NODE * self.filled {
            self.add_tile(tile);
            return self.set(node, number);
        }
        self.tiles[tile] = SPARSE;
        self.filled += usize::from(self.sparse.insert(node, number.unwrap_or(NONE)).is_none());
    }

    fn add_tile(&mut self, tile: usize) {
        self.cells.resize(self.cells.len() + TILE * TILE, NONE);
        let end = self.cells.len();
        if std::mem::replace(&mut self.tiles[tile], end as u32) != SPARSE {
            return;
        }
        let (left, top) = (tile % TILES * TILE, tile / TILES * TILE);
        for slot in 0..TILE * TILE {
            let pair = [left + slot % TILE, top + slot / TILE].map(|n| n as i32 - MARGIN);
            if let Some(number) = NodeId::of_pair(pair).and_then(|node| self.sparse.remove(&node)) {
                self.cells[end - slot - 1] = number;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_cells_are_kept_as_a_hash_map_keeps_them() {
        let (mut map, mut model) = (NodeMap::default(), rustc_hash::FxHashMap::default());
        let node = |n: u32| {
            let bits = (n % 150_000).wrapping_mul(0x9e37_79b9);
            NodeId::of_pair([(bits >> 19) as i32, (bits % 4099) as i32]).unwrap()
        };
        for n in 0..200_000 {
            let number = (n % 7 != 0).then_some(n);
            assert_eq!(map.get(node(n)), model.insert(node(n), number).flatten());
            map.set(node(n), number);
        }
        assert!(model.iter().all(|(&node, &number)| map.get(node) == number));
        assert!(!map.sparse.is_empty() && map.cells.len() < 3 << 20);
    }
}
