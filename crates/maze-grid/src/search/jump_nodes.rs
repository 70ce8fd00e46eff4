//! A node store for jump points: they are few, far apart, and must know how they were entered.

use search_core::Space;
use search_core::nodes::{Nodes, Revisit, Status};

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

/// A jump point that has been reached.
pub(super) struct Slot {
    cell: Cell,
    /// The cell's place in row-major order.
    index: usize,
    arrival: Direction,
    /// Its node's word, if it has a node.
    word: Option<u64>,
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
    type Slot = Slot;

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
    fn successors(
        &mut self,
        jumps: &Jumps<T>,
        id: u32,
        _: Revisit,
        mut visit: impl FnMut(&mut Self, Slot, Ticks),
    ) {
        let from = self.nodes[id as usize];
        let arrival = (id != 0).then_some(Direction::ALL[from.word as usize % 8]);
        jumps.onward(
            from.cell,
            arrival,
            #[inline(always)]
            |cell, arrival, cost| {
                let index = jumps.board.grid.size().index(cell);
                let seen = self.nodes.get(self.numbers[index] as usize);
                let word = seen.filter(|seen| seen.cell == cell).map(|seen| seen.word);
                visit(self, Slot { cell, index, arrival, word }, cost);
            },
        );
    }

    #[inline(always)]
    fn status(&self, slot: &Slot) -> Status {
        match slot.word {
            None => Status::Unseen,
            Some(word) if word & CLOSED != 0 => Status::Closed,
            Some(_) => Status::Open,
        }
    }

    #[inline(always)]
    fn is_cheaper(&self, slot: &Slot, g: Ticks) -> bool {
        slot.word.is_none_or(|word| g < word >> G_SHIFT)
    }

    #[inline(always)]
    fn open(&mut self, slot: Slot, parent: u32, g: Ticks) -> u32 {
        let node = Node { cell: slot.cell, parent, word: g << G_SHIFT | slot.arrival as u64 };
        let number = &mut self.numbers[slot.index];
        if slot.word.is_some() {
            self.nodes[*number as usize] = node;
        } else {
            *number = self.nodes.len() as u32;
            self.nodes.push(node);
        }
        *number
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
