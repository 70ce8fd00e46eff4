//! A node store for jump points: they are few, far apart, and must know how they were entered.

use search_core::Space;
use search_core::nodes::{Nodes, Revisit};

use super::board::Board;
use super::jump::Jumps;
use super::memory::allocate_unused;
use super::target::Target;
use crate::{Cell, Direction, Ticks};

/// The low bits of [`Node::word`]: the direction of arrival, then whether the node is closed.
const CLOSED: u64 = 8;
const G_SHIFT: u32 = 4;

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Cell,
    parent: u32,
    word: u64,
}

/// The start is node 0.
#[derive(Debug)]
pub(super) struct JumpNodes {
    nodes: Vec<Node>,
    /// For each cell, its node's number. That counts only if the node names the cell in return, so
    /// nothing needs clearing between queries.
    numbers: Vec<u32>,
}

impl JumpNodes {
    pub fn new(board: &Board) -> JumpNodes {
        JumpNodes { nodes: Vec::new(), numbers: allocate_unused(board.grid.size().area(), 1) }
    }
}

impl<T: Target> Nodes<Jumps<'_, T>> for JumpNodes {
    type Id = u32;

    fn begin(&mut self, jumps: &Jumps<T>) -> u32 {
        let cell = jumps.start();
        self.nodes.clear();
        self.nodes.push(Node { cell, parent: 0, word: 0 });
        self.numbers[jumps.board.grid.size().index(cell)] = 0;
        0
    }

    #[inline(always)]
    fn state<'a>(&'a self, id: &'a u32) -> &'a Cell {
        &self.nodes[*id as usize].cell
    }

    #[inline(always)]
    fn cost(&self, id: u32) -> Ticks {
        self.nodes[id as usize].word >> G_SHIFT
    }

    #[inline(always)]
    fn close(&mut self, id: u32) -> bool {
        let word = &mut self.nodes[id as usize].word;
        std::mem::replace(word, *word | CLOSED) & CLOSED == 0
    }

    #[inline(always)]
    fn relax(
        &mut self,
        jumps: &Jumps<T>,
        id: u32,
        _: Revisit,
        mut reached: impl FnMut(u32, &Cell, &Cell, Ticks),
    ) {
        let from = self.nodes[id as usize];
        let arrival = (id != 0).then_some(Direction::ALL[from.word as usize % 8]);
        jumps.onward(
            from.cell,
            arrival,
            #[inline(always)]
            |cell, direction, cost| {
                let g = (from.word >> G_SHIFT) + cost;
                let node = Node { cell, parent: id, word: g << G_SHIFT | direction as u64 };
                let number = &mut self.numbers[jumps.board.grid.size().index(cell)];
                match self.nodes.get_mut(*number as usize).filter(|seen| seen.cell == cell) {
                    Some(seen) if seen.word & CLOSED != 0 || seen.word >> G_SHIFT <= g => return,
                    Some(seen) => *seen = node,
                    None => {
                        *number = self.nodes.len() as u32;
                        self.nodes.push(node);
                    }
                }
                reached(*number, &cell, &from.cell, g);
            },
        );
    }

    /// Fills in the cells between the jump points.
    fn route(&self, jumps: &Jumps<T>, id: u32) -> Vec<Cell> {
        let mut node = self.nodes[id as usize];
        let most_steps = (node.word >> G_SHIFT) / jumps.board.fixed_point().cheapest[0];
        let mut cells = Vec::with_capacity(most_steps as usize + 1);
        while node.cell != self.nodes[0].cell {
            let parent = self.nodes[node.parent as usize];
            let (from, back) =
                (node.cell.pack(), Direction::ALL[node.word as usize % 8].opposite().packed());
            let steps = 0..u32::from(node.cell.distance(parent.cell));
            cells.extend(steps.map(|n| Cell::unpack(from.wrapping_add(n.wrapping_mul(back)))));
            node = parent;
        }
        cells.push(node.cell);
        cells.reverse();
        cells
    }
}
