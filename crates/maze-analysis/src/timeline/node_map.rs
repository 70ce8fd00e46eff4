//! A number for each node, in memory that follows the nodes wherever they lie.

use maze_grid::{Cell, MAX_SIDE};

use super::NodeId;
use super::entries::NONE;

/// The cells along a side of a tile, and the tiles along a side of the largest grid.
const TILE: usize = 32;
const TILES: usize = MAX_SIDE / TILE;

/// Tiles may take this many slots, and so many more for each slot that has been filled.
const FREE_SLOTS: usize = 1 << 20;
const SLOTS_PER_NODE: usize = 8;

/// In place of a tile's end: its cells are in the hash table.
const SPARSE: u32 = u32::MAX;

/// A number for each node, or none. Cells are kept in square tiles, each made when it is first
/// needed, so that neighbours in any direction are close in memory. While the tiles are mostly
/// empty no more are made, and cells outside them go to a hash table.
#[derive(Debug, Default)]
pub(crate) struct NodeMap {
    /// Where each tile's slots end in `cells`, or 0, or [`SPARSE`].
    tiles: Vec<u32>,
    cells: Vec<u32>,
    sparse: foldhash::HashMap<NodeId, u32>,
    named: Vec<u32>,
    filled: usize,
}

/// A cell's tile, and its slot counted back from that tile's end.
#[inline]
fn locate(cell: Cell) -> (usize, usize) {
    let (x, y) = (usize::from(cell.x), usize::from(cell.y));
    (y / TILE * TILES + x / TILE, y % TILE * TILE + x % TILE + 1)
}

impl NodeMap {
    #[inline(always)]
    pub fn get(&self, node: NodeId) -> Option<u32> {
        let slot = match node.cell().map(locate) {
            Some((tile, back)) => match *self.tiles.get(tile)? {
                SPARSE => self.sparse_slot(node),
                end => self.cells.get((end as usize).wrapping_sub(back)),
            },
            None => self.named.get(node.name_number()),
        };
        slot.copied().filter(|&number| number != NONE)
    }

    #[cold]
    fn sparse_slot(&self, node: NodeId) -> Option<&u32> {
        self.sparse.get(&node)
    }

    #[inline]
    pub fn set(&mut self, node: NodeId, number: Option<u32>) {
        let slot = match node.cell().map(locate) {
            Some((tile, back)) => match self.tiles.get(tile) {
                None | Some(&(0 | SPARSE)) => return self.set_outside_tiles(node, tile, number),
                Some(&end) => &mut self.cells[end as usize - back],
            },
            None => {
                self.named.resize(self.named.len().max(node.name_number() + 1), NONE);
                &mut self.named[node.name_number()]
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
            let cell = Cell::new((left + slot % TILE) as u16, (top + slot / TILE) as u16);
            if let Some(number) = NodeId::of_cell(cell).and_then(|node| self.sparse.remove(&node)) {
                self.cells[end - locate(cell).1] = number;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_cells_are_kept_as_a_hash_map_keeps_them() {
        let (mut map, mut model) = (NodeMap::default(), std::collections::HashMap::new());
        let node = |n: u32| {
            let bits = (n % 150_000).wrapping_mul(0x9e37_79b9);
            NodeId::of_pair((bits >> 19) as i32, (bits % 4099) as i32).unwrap()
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
