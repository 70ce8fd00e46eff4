//! A node store of one 64-bit word a cell.
//!
//! From its top bit down, a word holds the number of the search that wrote it, whether the cell is
//! closed, `MAX_G - g`, and the direction in which the cell was entered. So a greater word is a
//! better one, and one comparison asks "is this cell unseen, or open and reached more cheaply now?"
//! Words from earlier searches compare as unseen, and nothing needs clearing between queries.

use search_core::nodes::{Lookup, Nodes, Revisit};

use super::fresh;
use super::walk::Walk;
use crate::{Cell, Direction, Size, Ticks};

const DIRECTION_BITS: u32 = 3;
const DIRECTIONS: u64 = (1 << DIRECTION_BITS) - 1;
const G_BITS: u32 = 51;
pub(super) const MAX_G: Ticks = (1 << G_BITS) - 1;
const CLOSED: u64 = 1 << (G_BITS + DIRECTION_BITS);
const ONE_SEARCH: u64 = CLOSED << 1;

#[derive(Debug, Default)]
pub(super) struct Dense {
    /// Row by row, after a margin that lets every cell look at eight neighbours.
    words: Vec<u64>,
    /// The words from one row to the next.
    pitch: u16,
    /// The least word of the current search.
    floor: u64,
}

impl Dense {
    /// Takes the memory for a grid, unless that has been done.
    pub fn allocate(&mut self, size: Size) {
        if self.words.is_empty() {
            self.pitch = pitch(size) as u16;
            self.words = fresh((size.height() + 2) * pitch(size) + 2, 1);
        }
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.pitch) + usize::from(cell.x)
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> usize {
        self.index(cell) + usize::from(self.pitch) + 1
    }

    /// The directions whose neighbour has a word below the bar for that kind of step. Testing them
    /// all without a branch is faster than deciding which to test.
    #[inline(always)]
    fn below(&self, index: usize, straight: u64, diagonal: Option<u64>) -> u8 {
        let pitch = usize::from(self.pitch);
        let around = &self.words[index..index + 2 * pitch + 3];
        let test = |bits: u32, &direction: &Direction, bar: u64| {
            let (dx, dy) = direction.delta();
            bits + bits + u32::from(around[(dy + 1) as usize * pitch + (dx + 1) as usize] < bar)
        };
        let four = |directions: &[Direction], bits, bar| {
            directions.iter().rfold(bits, |bits, d| test(bits, d, bar))
        };
        let (straights, diagonals) = Direction::ALL.split_at(4);
        four(straights, diagonal.map_or(0, |bar| four(diagonals, 0, bar)), straight) as u8
    }
}

/// Rows whose length is a multiple of a large power of two would all fight for the same cache sets.
pub(super) fn pitch(size: Size) -> usize {
    size.width() + if size.width().is_multiple_of(64) { 8 } else { 0 }
}

#[inline(always)]
fn g_of(word: u64) -> Ticks {
    MAX_G - (word >> DIRECTION_BITS & MAX_G)
}

impl Nodes<Walk<'_>> for Dense {
    type Id = Cell;

    fn begin(&mut self, walk: &Walk) -> Cell {
        self.floor = self.floor.wrapping_add(ONE_SEARCH);
        if self.floor == 0 {
            self.words.fill(0);
            self.floor = ONE_SEARCH;
        }
        let place = self.place(walk.from);
        self.words[place] = self.floor | MAX_G << DIRECTION_BITS;
        walk.from
    }

    #[inline(always)]
    fn state<'a>(&'a self, cell: &'a Cell) -> &'a Cell {
        cell
    }

    #[inline(always)]
    fn cost(&self, cell: Cell) -> Ticks {
        g_of(self.words[self.place(cell)])
    }

    #[inline(always)]
    fn close(&mut self, cell: Cell) -> bool {
        let place = self.place(cell);
        let word = self.words[place];
        self.words[place] = word | CLOSED;
        word & CLOSED == 0
    }

    #[inline(always)]
    fn relax(
        &mut self,
        walk: &Walk,
        cell: Cell,
        revisit: Revisit,
        mut reached: impl FnMut(Cell, &Cell, &Cell, Ticks),
    ) {
        let (index, place) = (walk.board.grid.size().index(cell), self.place(cell));
        let (here, base) = (self.words[place] & !(CLOSED | DIRECTIONS), g_of(self.words[place]));
        let after = |step: Ticks| here - (step << DIRECTION_BITS);
        let (gait, costs) = (walk.gait, walk.board.rules.step_costs);
        let (straight, diagonal) = match revisit {
            Revisit::Never => (self.floor, self.floor),
            Revisit::IfCheaper => (after(costs.straight()), after(costs.diagonal())),
        };
        let promising =
            self.below(self.index(cell), straight, gait.has_diagonals.then_some(diagonal));

        let (words, has_terrain) = (&mut self.words[..], walk.board.has_terrain);
        for stride in gait.strides(promising & walk.board.exits(index)) {
            let next = Cell::unpack(cell.pack().wrapping_add(stride.packed));
            let word = &mut words[place.wrapping_add_signed(stride.word_offset)];
            let mut step = stride.cost;
            if has_terrain {
                // The bars assumed plain ground, so look again at the true cost.
                step = walk.cost(cell, next, stride);
                if *word >= after(step) {
                    continue;
                }
            }
            *word = after(step) | stride.direction as u64;
            reached(next, &next, &cell, base + step);
        }
    }

    fn route(&self, walk: &Walk, mut cell: Cell) -> Vec<Cell> {
        let mut cells = vec![cell];
        while cell != walk.from {
            let entered = Direction::ALL[self.words[self.place(cell)] as usize % 8];
            cell = cell.step(entered.opposite());
            cells.push(cell);
        }
        cells.reverse();
        cells
    }
}

impl Lookup<Walk<'_>> for Dense {
    #[inline(always)]
    fn is_closed(&self, cell: Cell) -> bool {
        self.words[self.place(cell)] & CLOSED != 0
    }

    #[inline(always)]
    fn find(&self, cell: &Cell) -> Option<Cell> {
        (self.words[self.place(*cell)] >= self.floor).then_some(*cell)
    }
}
