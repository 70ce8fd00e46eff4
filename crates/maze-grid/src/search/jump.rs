//! The grid as a space whose successors are jump points.
//!
//! Of the many equal paths across open ground, jump point search follows only one: diagonal steps
//! before straight ones or, with four moves, vertical steps before horizontal ones.

use search_core::Space;

use super::board::Board;
use super::stops::{STRAIGHT, Stops, forced_turns};
use super::target::Target;
use crate::Direction::{self, *};
use crate::{Cell, Ticks};

/// A direction, with all that a jump in it needs.
#[derive(Clone, Copy)]
struct Heading {
    direction: Direction,
    /// The directions that branch off each step; none if it is scanned, not swept.
    branches: u8,
    /// How a step changes [`Cell::pack`], and the cell's index.
    packed: u32,
    offset: isize,
    cost: Ticks,
}

pub(super) struct Jumps<'a, T> {
    pub board: &'a Board,
    stops: &'a Stops,
    start: Cell,
    target: T,
    headings: [Heading; 8],
    pruned: &'static [[u8; 256]; 9],
    /// The directions that are tried whether or not a stop is in sight.
    swept: u8,
}

impl<'a, T> Jumps<'a, T> {
    pub fn new(board: &'a Board, stops: &'a Stops, start: Cell, target: T) -> Self {
        let eight = board.rules.moves.has_diagonals();
        let cheapest = board.fixed_point().cheapest;
        let headings = Direction::ALL.map(|direction| {
            let (dx, dy) = direction.delta();
            Heading {
                direction,
                branches: sweeps(direction, eight)
                    .map_or(0, |[one, other]| one.bit() | other.bit()),
                packed: direction.packed(),
                offset: isize::from(dy) * board.grid.size().width() as isize + isize::from(dx),
                cost: cheapest[usize::from(direction.is_diagonal())],
            }
        });
        let swept = headings.iter().filter(|h| h.branches != 0).map(|h| h.direction.bit()).sum();
        Jumps { board, stops, start, target, headings, pruned: &PRUNED[usize::from(eight)], swept }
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
        let worthwhile =
            self.pruned[arrival.map_or(8, |d| d as usize)][usize::from(self.board.exits(index))];
        let mut directions = u32::from(worthwhile & (self.stops.ways[index] | self.swept));
        while directions != 0 {
            let heading = &self.headings[directions.trailing_zeros() as usize % 8];
            directions &= directions - 1;
            let steps = match heading.branches {
                0 => self.stops.scan(cell, heading.direction),
                _ => match self.sweep(index, heading) {
                    Some(steps) => steps,
                    None => continue,
                },
            };
            let next = Cell::unpack(cell.pack().wrapping_add(steps.wrapping_mul(heading.packed)));
            visit(next, heading.direction, heading.cost * Ticks::from(steps));
        }
    }

    /// Steps on until a cell from which a stop is in sight to one side. The first step is legal.
    #[inline(always)]
    fn sweep(&self, mut index: usize, heading: &Heading) -> Option<u32> {
        let ways = &self.stops.ways[..];
        let exits = if heading.direction.is_diagonal() { ways } else { self.board.all_exits() };
        let mut steps = 0;
        loop {
            steps += 1;
            index = index.wrapping_add_signed(heading.offset);
            if ways[index] & heading.branches != 0 {
                return Some(steps);
            }
            if exits[index] & heading.direction.bit() == 0 {
                return None;
            }
        }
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
    let moves = if eight { exits } else { exits & STRAIGHT };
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

impl<T: Target> Space for Jumps<'_, T> {
    type State = Cell;
    type Cost = Ticks;

    const CONSISTENT: bool = true;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.target.contains(*cell)
    }

    fn successors(&self, cell: &Cell, mut visit: impl FnMut(Cell, Ticks)) {
        self.onward(*cell, None, |next, _, cost| visit(next, cost));
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> Ticks {
        self.target.estimate(*cell)
    }
}
