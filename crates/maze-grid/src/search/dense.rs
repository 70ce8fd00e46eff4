//! A node store of one 64-bit word a cell.
//!
//! From its top bit down, a word holds the number of the search that wrote it, whether the cell is
//! closed, `MAX_G - g`, and the direction in which the cell was entered. So a greater word is a
//! better one, and one comparison asks "is this cell unseen, or open and reached more cheaply now?"
//! Words from earlier searches compare as unseen, and nothing needs clearing between queries.

use search_core::Space;
use search_core::nodes::{Lookup, Nodes, Revisit, Status};

use super::fixed_point::{G_BITS, MAX_G};
use super::memory::{allocate_unused, pitch};
use super::query::GridQuery;
use super::target::Target;
use crate::{Cell, Direction, Size, Ticks};

const DIRECTION_BITS: u32 = 3;
const CLOSED: u64 = 1 << (G_BITS + DIRECTION_BITS);
const ONE_SEARCH: u64 = CLOSED << 1;

/// A neighbour of the cell that is being expanded.
pub(super) struct Slot {
    cell: Cell,
    place: usize,
    arrival: Direction,
}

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
            self.words = allocate_unused((size.height() + 2) * pitch(size) + 2, 1);
        }
    }

    /// The cost of the best route to a cell in the latest search, if that has reached it.
    #[inline(always)]
    pub fn cost_of(&self, cell: Cell) -> Option<Ticks> {
        let word = self.words[self.place(cell)];
        (word >= self.floor).then(|| g_of(word))
    }

    fn seed(&mut self, cell: Cell) -> Cell {
        let place = self.place(cell);
        self.words[place] = self.word(0);
        cell
    }

    /// The least word of an open cell whose route costs `g`.
    #[inline(always)]
    fn word(&self, g: Ticks) -> u64 {
        self.floor + (MAX_G << DIRECTION_BITS) - (g << DIRECTION_BITS)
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

#[inline(always)]
fn g_of(word: u64) -> Ticks {
    MAX_G - (word >> DIRECTION_BITS & MAX_G)
}

impl<T: Target, const OCTILE: bool> Nodes<GridQuery<'_, T, OCTILE>> for Dense {
    type Id = Cell;
    type Slot = Slot;

    fn begin(&mut self, query: &GridQuery<T, OCTILE>) -> Cell {
        self.floor = self.floor.wrapping_add(ONE_SEARCH);
        if self.floor == 0 {
            self.words.fill(0);
            self.floor = ONE_SEARCH;
        }
        self.seed(query.start())
    }

    fn add_start(&mut self, _: &GridQuery<T, OCTILE>, cell: Cell) -> Option<Cell> {
        self.cost_of(cell).is_none().then(|| self.seed(cell))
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
    fn successors(
        &mut self,
        query: &GridQuery<T, OCTILE>,
        cell: Cell,
        revisit: Revisit,
        mut visit: impl FnMut(&mut Self, Slot, Ticks),
    ) {
        let (index, place) = (query.board.grid.size().index(cell), self.place(cell));
        let here = g_of(self.words[place]);
        // A neighbour that the cheapest ground would not improve is left out.
        let [straight, diagonal] = match revisit {
            Revisit::Never => [self.floor; 2],
            Revisit::IfCheaper => query.fixed_point.cheapest.map(|step| self.word(here + step)),
        };
        let promising =
            self.below(self.index(cell), straight, query.has_diagonals().then_some(diagonal));
        for step in query.moves(index, promising) {
            let slot = Slot {
                cell: Cell::unpack(cell.pack().wrapping_add(step.packed)),
                place: place.wrapping_add_signed(step.word_offset),
                arrival: step.direction,
            };
            visit(self, slot, query.cost(index, step));
        }
    }

    #[inline(always)]
    fn status(&self, slot: &Slot) -> Status {
        match self.words[slot.place] {
            // `successors` offers no closed cell, so the search need not test for one.
            word if !OCTILE && word >= self.floor + CLOSED => Status::Closed,
            word if word >= self.floor => Status::Open,
            _ => Status::Unseen,
        }
    }

    #[inline(always)]
    fn is_cheaper(&self, slot: &Slot, g: Ticks) -> bool {
        // On an octile map, `successors` has made this very comparison.
        OCTILE || self.words[slot.place] < self.word(g)
    }

    #[inline(always)]
    fn open(&mut self, slot: Slot, _: Cell, g: Ticks) -> Cell {
        self.words[slot.place] = self.word(g) | slot.arrival as u64;
        slot.cell
    }

    fn route(&self, _: &GridQuery<T, OCTILE>, mut cell: Cell) -> Vec<Cell> {
        let mut cells = vec![cell];
        // Every step costs something, so only a start has no cost.
        while g_of(self.words[self.place(cell)]) != 0 {
            let entered = Direction::ALL[self.words[self.place(cell)] as usize % 8];
            cell = cell.step(entered.opposite());
            cells.push(cell);
        }
        cells.reverse();
        cells
    }
}

impl<T: Target> Lookup<GridQuery<'_, T>> for Dense {
    #[inline(always)]
    fn is_closed(&self, cell: Cell) -> bool {
        self.words[self.place(cell)] & CLOSED != 0
    }

    #[inline(always)]
    fn find(&self, cell: &Cell) -> Option<Cell> {
        self.cost_of(*cell).map(|_| *cell)
    }
}
