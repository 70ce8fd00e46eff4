//! A node store of one 64-bit word a cell.
//!
//! From its top bit down, a word holds the number of the search that wrote it, whether the cell is
//! closed, `MAX_G - g`, and the direction in which the cell was entered. So a greater word is a
//! better one, and one comparison asks "is this cell unseen, or open and reached more cheaply now?"
//! Words from earlier searches compare as unseen, and nothing needs clearing between queries.

use search_core::nodes::{Lookup, Nodes, Revisit};

use super::walk::Walk;
use crate::{Cell, Direction, Ticks};

const DIRECTION_BITS: u32 = 3;
const G_BITS: u32 = 51;
pub(super) const MAX_G: Ticks = (1 << G_BITS) - 1;
const CLOSED: u64 = 1 << (G_BITS + DIRECTION_BITS);
const ONE_SEARCH: u64 = CLOSED << 1;

#[derive(Debug, Default)]
pub(super) struct Dense {
    /// Row by row, after a margin that lets every cell look at eight neighbours.
    words: Vec<u64>,
    width: usize,
    /// The least word of the current search.
    floor: u64,
}

impl Dense {
    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.width + usize::from(cell.x)
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> usize {
        self.index(cell) + self.width + 1
    }

    #[inline(always)]
    fn word(&self, g: Ticks) -> u64 {
        self.floor | (MAX_G - g) << DIRECTION_BITS
    }

    /// The directions whose neighbour has a word below the bar for that kind of step. Testing them
    /// all without a branch is faster than deciding which to test.
    #[inline(always)]
    fn below(&self, index: usize, straight: u64, diagonal: Option<u64>) -> u8 {
        let row = |y: usize| &self.words[index + y * self.width..][..3];
        let rows = [row(0), row(1), row(2)];
        let test = |direction: Direction, bar: u64| {
            let (dx, dy) = direction.delta();
            u8::from(rows[(dy + 1) as usize][(dx + 1) as usize] < bar) << direction as u8
        };
        let four = |from: usize, bar| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|n| test(Direction::ALL[from + n], bar));
            a | b | c | d
        };
        four(0, straight) | diagonal.map_or(0, |bar| four(4, bar))
    }
}

#[inline(always)]
fn g_of(word: u64) -> Ticks {
    MAX_G - (word >> DIRECTION_BITS & MAX_G)
}

impl Nodes<Walk<'_>> for Dense {
    type Id = Cell;

    fn begin(&mut self, walk: &Walk) -> Cell {
        let size = walk.board.grid.size();
        self.floor = self.floor.wrapping_add(ONE_SEARCH);
        if self.words.is_empty() {
            self.width = size.width();
            self.words = vec![0; size.area() + 2 * (size.width() + 1)];
        } else if self.floor == 0 {
            self.words.fill(0);
            self.floor = ONE_SEARCH;
        }
        let place = self.place(walk.from);
        self.words[place] = self.word(0);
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
        let (index, place) = (self.index(cell), self.place(cell));
        let base = g_of(self.words[place]);
        let costs = walk.board.rules.step_costs;
        let bar = |step| match revisit {
            Revisit::Never => self.floor,
            Revisit::IfCheaper => self.word(base + step),
        };
        let diagonal = walk.gait.has_diagonals.then(|| bar(costs.diagonal()));
        let promising = self.below(index, bar(costs.straight()), diagonal);

        for stride in walk.gait.strides(promising & walk.board.exits(index)) {
            let next_place = place.wrapping_add_signed(stride.offset);
            let mut g = base + stride.cost;
            if walk.board.has_terrain {
                // The bars assumed plain ground, so look again at the true cost.
                g = base + walk.cost(index, stride);
                if self.words[next_place] >= self.word(g) {
                    continue;
                }
            }
            self.words[next_place] = self.word(g) | stride.direction as u64;
            let next = Cell::new(
                cell.x.wrapping_add_signed(stride.dx),
                cell.y.wrapping_add_signed(stride.dy),
            );
            reached(next, &next, &cell, g);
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
    fn find(&self, cell: &Cell) -> Option<Cell> {
        (self.words[self.place(*cell)] >= self.floor).then_some(*cell)
    }
}
