//! The grid as a space whose successors are neighbouring cells.

use std::sync::Arc;

use search_core::{Side, Space};

use super::board::Board;
use super::fixed_point::FixedPoint;
use super::move_table::{Move, MoveTable};
use super::target::{OneCell, Target};
use crate::{Cell, Charge, Ticks};

/// A query, from the start forwards or from the goals backwards.
///
/// `OCTILE` says that the map is known to have no terrain, and all eight moves in the usual order.
pub(super) struct GridQuery<'a, T, const OCTILE: bool = false> {
    pub board: &'a Board,
    pub fixed_point: FixedPoint,
    has_terrain: bool,
    moves: &'a MoveTable,
    /// Each cell's digit, if a move just costs that many times its cost on the cheapest ground.
    entered_digits: Option<&'a [u8]>,
    /// At least one cell.
    starts: &'a [Cell],
    target: T,
}

impl<'a, T> GridQuery<'a, T> {
    pub fn new(board: &'a Board, side: Side, starts: &'a [Cell], target: T) -> Self {
        let (fixed_point, moves) = (*board.fixed_point(), board.moves(side));
        let is_multiple = moves.charge == Charge::Enter && fixed_point.cost_range.0 == 1.0;
        GridQuery {
            entered_digits: board.grid.bytes().filter(|_| is_multiple),
            board,
            fixed_point,
            has_terrain: !fixed_point.is_uniform(),
            moves,
            starts,
            target,
        }
    }

    /// The same query, if its map is an octile one.
    pub fn octile(self) -> Option<GridQuery<'a, T, true>> {
        let GridQuery { board, fixed_point, has_terrain, moves, entered_digits, starts, target } =
            self;
        let query =
            GridQuery { board, fixed_point, has_terrain, moves, entered_digits, starts, target };
        (!has_terrain && moves.is_usual_eight()).then_some(query)
    }
}

impl<'a, T, const OCTILE: bool> GridQuery<'a, T, OCTILE> {
    #[inline(always)]
    pub fn has_diagonals(&self) -> bool {
        OCTILE || self.moves.has_diagonals
    }

    /// The legal moves among `directions` from the cell at this place in row-major order.
    #[inline(always)]
    pub fn moves(
        &self,
        index: usize,
        directions: u8,
    ) -> impl Iterator<Item = &'a Move> + use<'a, T, OCTILE> {
        let legal = directions & self.board.exits(index);
        self.moves.at(if OCTILE { legal } else { self.moves.places(legal) })
    }

    /// The cost of a move from the cell at this place in row-major order.
    #[inline(always)]
    pub fn cost(&self, index: usize, step: &Move) -> Ticks {
        if OCTILE || !self.has_terrain {
            return step.cost;
        }
        let next = index.wrapping_add_signed(step.index_offset);
        if let Some(digits) = self.entered_digits {
            return step.cost * Ticks::from(digits[next]);
        }
        let [left, entered] = [index, next].map(|index| self.board.grid.cost_at(index));
        self.fixed_point.step(step.direction, self.moves.charge.of(left, entered))
    }

    /// Each cell that one move reaches, with the move's cost.
    #[inline]
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = (Cell, Ticks)> {
        let index = self.board.grid.size().index(cell);
        self.moves(index, u8::MAX)
            .map(move |step| (cell.step(step.direction), self.cost(index, step)))
    }
}

impl<T: Target, const OCTILE: bool> Space for GridQuery<'_, T, OCTILE> {
    type State = Cell;
    type Cost = Ticks;

    // Every admissible choice is consistent, and the other makes no promise worth reopening for.
    const CONSISTENT: bool = true;

    fn start(&self) -> Cell {
        self.starts[0]
    }

    fn other_starts(&self, visit: impl FnMut(Cell)) {
        self.starts[1..].iter().copied().for_each(visit);
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.target.contains(*cell)
    }

    fn successors(&self, cell: &Cell, mut visit: impl FnMut(Cell, Ticks)) {
        self.steps(*cell).for_each(|(next, cost)| visit(next, cost));
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> Ticks {
        self.target.estimate(*cell)
    }
}

/// A forward query that keeps its board alive.
pub(super) struct OwnedQuery {
    pub board: Arc<Board>,
    pub start: Cell,
    pub target: OneCell,
}

impl Space for OwnedQuery {
    type State = Cell;
    type Cost = Ticks;
    const CONSISTENT: bool = true;

    fn start(&self) -> Cell {
        self.start
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.target.contains(*cell)
    }

    fn successors(&self, cell: &Cell, visit: impl FnMut(Cell, Ticks)) {
        GridQuery::new(&self.board, Side::Start, self.start.as_ref(), self.target)
            .successors(cell, visit);
    }

    fn heuristic(&self, cell: &Cell) -> Ticks {
        self.target.estimate(*cell)
    }
}
