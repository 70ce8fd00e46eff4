//! The grid as a space whose successors are jump points.
//!
//! Of the many equal paths across open ground, jump point search follows only one: diagonal steps
//! before straight ones or, with four moves, vertical steps before horizontal ones.

use search_core::Space;

use super::board::Board;
use super::stops::{Stops, forced_turns};
use crate::Direction::{self, *};
use crate::{Cell, Estimator, Ticks};

pub(super) struct Jumps<'a> {
    pub board: &'a Board,
    stops: &'a Stops,
    start: Cell,
    goal: Cell,
    estimator: Estimator,
    eight: bool,
}

impl<'a> Jumps<'a> {
    pub fn new(
        board: &'a Board,
        stops: &'a Stops,
        start: Cell,
        goal: Cell,
        estimator: Estimator,
    ) -> Self {
        Jumps { board, stops, start, goal, estimator, eight: board.rules.moves.has_diagonals() }
    }

    /// Calls `visit` with each jump point that a path may go on to, having come to `cell` by
    /// `arrival`, with the direction to it and the cost.
    #[inline(always)]
    pub fn onward(
        &self,
        cell: Cell,
        arrival: Option<Direction>,
        mut visit: impl FnMut(Cell, Direction, Ticks),
    ) {
        let index = self.board.grid.size().index(cell);
        let exits = self.board.exits(index);
        let mut directions = usize::from(
            PRUNED[usize::from(self.eight)][arrival.map_or(8, |d| d as usize)][usize::from(exits)],
        );
        while directions != 0 {
            let direction = Direction::ALL[directions.trailing_zeros() as usize % 8];
            directions &= directions - 1;
            let steps = match sweeps(direction, self.eight) {
                Some(sides) => self.sweep(cell, index, direction, sides),
                None => self.stops.scanner(cell, direction).scan(),
            };
            if let Some(steps) = steps {
                let cost = self.board.rules.step_costs.of(direction) * Ticks::from(steps);
                visit(cell.advance(direction, steps), direction, cost);
            }
        }
    }

    /// Steps in `direction` until the goal, or a cell from which a scan to a side finds something.
    #[inline(always)]
    fn sweep(
        &self,
        mut cell: Cell,
        mut index: usize,
        direction: Direction,
        sides: [Direction; 2],
    ) -> Option<u16> {
        let (dx, dy) = direction.delta();
        let offset = isize::from(dy) * self.board.grid.size().width() as isize + isize::from(dx);
        let [mut one, mut other] = sides.map(|side| self.stops.scanner(cell, side));
        let mut steps = 0;
        while self.board.exits(index) & direction.bit() != 0 {
            steps += 1;
            index = index.wrapping_add_signed(offset);
            cell = cell.step(direction);
            one.step(direction);
            other.step(direction);
            if one.scan().is_some() | other.scan().is_some() | (cell == self.goal) {
                return Some(steps);
            }
        }
        None
    }
}

/// The two straight directions that branch off each step in this one, if any do.
#[inline(always)]
const fn sweeps(direction: Direction, eight: bool) -> Option<[Direction; 2]> {
    match direction {
        SouthEast => Some([South, East]),
        SouthWest => Some([South, West]),
        NorthEast => Some([North, East]),
        NorthWest => Some([North, West]),
        South | North if !eight => Some([East, West]),
        _ => None,
    }
}

/// The directions worth taking from a cell with these exits, after arriving in a direction.
const fn pruned(eight: bool, arrival: usize, exits: u8) -> u8 {
    let moves = if eight { exits } else { exits & 0b1111 };
    if arrival == Direction::ALL.len() {
        return moves;
    }
    let direction = Direction::ALL[arrival];
    if let Some([one, other]) = sweeps(direction, eight) {
        return moves & (direction.bit() | one.bit() | other.bit());
    }
    // A forced turn opens both that side and the diagonal between it and straight on.
    let mut wanted = direction.bit() | forced_turns(exits, direction);
    let mut diagonal = 4;
    while diagonal < 8 {
        if let Some([one, other]) = sweeps(Direction::ALL[diagonal], true) {
            let both = one.bit() | other.bit();
            wanted |= ((wanted & both == both) as u8) << diagonal;
        }
        diagonal += 1;
    }
    moves & wanted
}

/// [`pruned`] for four and for eight moves, each arrival or none, and each set of exits.
static PRUNED: [[[u8; 256]; 9]; 2] = {
    let mut table = [[[0; 256]; 9]; 2];
    let mut n = 0;
    while n < 2 * 9 * 256 {
        let (eight, arrival, exits) = (n / (9 * 256), n / 256 % 9, n % 256);
        table[eight][arrival][exits] = pruned(eight == 1, arrival, exits as u8);
        n += 1;
    }
    table
};

impl Space for Jumps<'_> {
    type State = Cell;
    type Cost = Ticks;

    const CONSISTENT: bool = true;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.goal
    }

    fn successors(&self, cell: &Cell, mut visit: impl FnMut(Cell, Ticks)) {
        self.onward(*cell, None, |next, _, cost| visit(next, cost));
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> Ticks {
        self.estimator.between(*cell, self.goal)
    }
}
