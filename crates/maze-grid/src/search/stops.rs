//! Where a straight jump ends, found 64 cells at a time.
//!
//! A jump ends at a wall, at the goal, or where a wall beside it ends, because only there can a
//! shortest path need to turn (Harabor and Grastien, "Improving Jump Point Search", 2014). Each
//! straight direction has a plane of bits laid out along it, so that the next stop is a count of
//! trailing zeros.

use super::board::{Board, neighbourhood};
use crate::{Cell, Direction};

/// 64 cells of a plane.
#[derive(Clone, Copy, Debug)]
struct Block {
    stop: u64,
    /// The stops that are not walls.
    turn: u64,
}

#[derive(Debug)]
struct Plane {
    blocks: Vec<Block>,
    /// A cell's bit is `origin + x·x_stride + y·y_stride`, so a step in this plane's direction is
    /// always to the next bit. A wall lies between each line of cells and the next.
    origin: isize,
    x_stride: isize,
    y_stride: isize,
}

#[derive(Debug)]
pub(super) struct Stops([Plane; 4]);

/// A walker along one plane, for many scans from cells on a line.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    plane: &'a Plane,
    bit: usize,
}

impl Plane {
    fn new(board: &Board, direction: Direction) -> Plane {
        let size = board.grid.size();
        let (width, height) = (size.width() as isize, size.height() as isize);
        let (origin, x_stride, y_stride) = match direction {
            Direction::East => (0, 1, width + 1),
            Direction::West => (width - 1, -1, width + 1),
            Direction::South => (0, height + 1, 1),
            _ => (height - 1, height + 1, -1),
        };
        let bits = (size.width() + 1) * (size.height() + 1);
        let blocks = vec![Block { stop: u64::MAX, turn: 0 }; bits / 64 + 2];
        let mut plane = Plane { blocks, origin, x_stride, y_stride };
        // Band by band, so that the planes that run down columns stay in the cache too.
        for left in (0..size.width()).step_by(64) {
            for y in 0..size.height() as u16 {
                for x in left as u16..(left + 64).min(size.width()) as u16 {
                    plane.refresh(board, direction, Cell { x, y });
                }
            }
        }
        plane
    }

    #[inline(always)]
    fn bit(&self, cell: Cell) -> usize {
        (self.origin + cell.x as isize * self.x_stride + cell.y as isize * self.y_stride) as usize
    }

    #[inline(always)]
    fn mark(&mut self, cell: Cell, stop: bool, turn: bool) {
        let bit = self.bit(cell);
        let (block, shift) = (&mut self.blocks[bit / 64], bit % 64);
        block.stop = block.stop & !(1 << shift) | u64::from(stop) << shift;
        block.turn = block.turn & !(1 << shift) | u64::from(turn) << shift;
    }

    #[inline(always)]
    fn refresh(&mut self, board: &Board, direction: Direction, cell: Cell) {
        let index = board.grid.size().index(cell);
        let open = board.grid.tiles()[index].is_open();
        let turn = open & (forced_turns(board.exits(index), direction) != 0);
        self.mark(cell, !open | turn, turn);
    }
}

/// The sides to which a path that arrives straight in `direction` may have to turn: those that are
/// open, where the cell behind them is not. `exits` must follow the `avoid` rule.
#[inline(always)]
pub(super) const fn forced_turns(exits: u8, direction: Direction) -> u8 {
    use Direction::*;
    let sides = match direction {
        East => [(North, NorthWest), (South, SouthWest)],
        West => [(North, NorthEast), (South, SouthEast)],
        South => [(East, NorthEast), (West, NorthWest)],
        _ => [(East, SouthEast), (West, SouthWest)],
    };
    const fn forced(exits: u8, (side, behind): (Direction, Direction)) -> u8 {
        (exits >> side as u8 & !exits >> behind as u8 & 1) << side as u8
    }
    forced(exits, sides[0]) | forced(exits, sides[1])
}

impl Stops {
    pub fn new(board: &Board) -> Stops {
        Stops(Direction::STRAIGHT.map(|direction| Plane::new(board, direction)))
    }

    /// Follows a change to one tile.
    pub fn refresh_around(&mut self, board: &Board, cell: Cell) {
        let around = neighbourhood(cell).into_iter().flatten();
        around
            .filter(|&near| board.grid.size().contains(near))
            .for_each(|c| self.refresh(board, c));
    }

    fn refresh(&mut self, board: &Board, cell: Cell) {
        for (plane, direction) in self.0.iter_mut().zip(Direction::STRAIGHT) {
            plane.refresh(board, direction, cell);
        }
    }

    /// Runs a query with the goal marked as a stop, so that scans need not look out for it.
    pub fn with_goal<T>(
        &mut self,
        board: &Board,
        goal: Cell,
        query: impl FnOnce(&Stops) -> T,
    ) -> T {
        self.0.iter_mut().for_each(|plane| plane.mark(goal, true, true));
        let result = query(self);
        self.refresh(board, goal);
        result
    }

    /// Stands on a cell, looking in a straight direction.
    #[inline(always)]
    pub fn scanner(&self, cell: Cell, direction: Direction) -> Scanner<'_> {
        let plane = &self.0[direction as usize % 4];
        Scanner { plane, bit: plane.bit(cell) }
    }
}

impl Scanner<'_> {
    /// Moves to a neighbouring cell, still looking the same way.
    #[inline(always)]
    pub fn step(&mut self, direction: Direction) {
        let (dx, dy) = direction.delta();
        let change = isize::from(dx) * self.plane.x_stride + isize::from(dy) * self.plane.y_stride;
        self.bit = self.bit.wrapping_add_signed(change);
    }

    /// How many steps ahead the next jump point is; none if a wall comes first.
    #[inline(always)]
    pub fn scan(&self) -> Option<u16> {
        let mut at = self.bit / 64;
        let mut block = self.plane.blocks[at];
        let mut ahead = block.stop & (!1 << (self.bit % 64));
        while ahead == 0 {
            at += 1;
            block = self.plane.blocks[at];
            ahead = block.stop;
        }
        let first = ahead & ahead.wrapping_neg();
        (block.turn & first != 0)
            .then(|| (at * 64 + ahead.trailing_zeros() as usize - self.bit) as u16)
    }
}
