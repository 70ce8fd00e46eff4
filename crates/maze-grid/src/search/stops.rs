//! Where jumps end.
//!
//! A straight jump ends at the goal or where a wall beside it ends, because only there can a
//! shortest path need to turn (Harabor and Grastien, "Improving Jump Point Search", 2014). One pass
//! over the map in each straight direction notes two bits for each cell: whether it is such a stop,
//! and whether a jump from it meets one before a wall. The first are laid out along the direction,
//! so that the distance to the next stop is found 64 cells at a time, by counting trailing zeros.

use std::ops::Range;

use super::board::Board;
use crate::{Cell, Direction, Size};

/// The bits of the four straight directions in a set of directions.
pub(super) const STRAIGHT: u8 = 0b1111;

/// A bit for each cell, in an order in which a step in one direction is a step to the next bit.
#[derive(Debug)]
struct Plane {
    words: Vec<u64>,
    /// A cell's bit is `origin + x·x_stride + y·y_stride`.
    origin: isize,
    x_stride: isize,
    y_stride: isize,
}

impl Plane {
    fn new(size: Size, direction: Direction) -> Plane {
        let (width, height) = (size.width() as isize, size.height() as isize);
        let (origin, x_stride, y_stride) = match direction {
            Direction::East => (0, 1, width),
            Direction::West => (width - 1, -1, width),
            // Columns a large power of two apart would fight for the same cache sets.
            Direction::South => (0, height | 64, 1),
            _ => (height - 1, height | 64, -1),
        };
        let bits = size.width() * (size.height() | 64);
        Plane { words: vec![0; bits.div_ceil(64)], origin, x_stride, y_stride }
    }

    #[inline(always)]
    fn bit(&self, cell: Cell) -> usize {
        (self.origin + cell.x as isize * self.x_stride + cell.y as isize * self.y_stride) as usize
    }

    /// Sets a cell's bit, and returns what it was.
    #[inline(always)]
    fn replace(&mut self, cell: Cell, is_stop: bool) -> bool {
        let bit = self.bit(cell);
        let (word, shift) = (&mut self.words[bit / 64], bit % 64);
        std::mem::replace(word, *word & !(1 << shift) | u64::from(is_stop) << shift) >> shift & 1
            == 1
    }
}

#[derive(Debug)]
pub(super) struct Stops {
    planes: [Plane; 4],
    /// For each cell, the straight directions in which there is a stop in sight, and the diagonals
    /// by which it can be left.
    pub ways: Vec<u8>,
}

/// The sides to which a path that arrives straight in `direction` may have to turn: those that are
/// open, where the cell behind them is not. `exits` must follow the `avoid` rule.
#[inline(always)]
pub(super) const fn forced_turns(exits: u8, direction: Direction) -> u8 {
    use Direction::*;
    const fn forced(exits: u8, side: Direction, behind: Direction) -> u8 {
        (exits >> side as u8 & !exits >> behind as u8 & 1) << side as u8
    }
    match direction {
        East => forced(exits, North, NorthWest) | forced(exits, South, SouthWest),
        West => forced(exits, North, NorthEast) | forced(exits, South, SouthEast),
        South => forced(exits, East, NorthEast) | forced(exits, West, NorthWest),
        _ => forced(exits, East, SouthEast) | forced(exits, West, SouthWest),
    }
}

impl Stops {
    pub fn new(board: &Board) -> Stops {
        let size = board.grid.size();
        let planes = Direction::STRAIGHT.map(|direction| Plane::new(size, direction));
        let mut stops = Stops { planes, ways: vec![0; size.area()] };
        stops.survey(board, 0..size.width(), 0..size.height());
        stops
    }

    /// Follows a change to one tile, along the rows and columns that touch it.
    pub fn refresh_around(&mut self, board: &Board, cell: Cell) {
        let size = board.grid.size();
        let near =
            |at: u16, side: usize| usize::from(at).saturating_sub(1)..side.min(usize::from(at) + 2);
        self.survey(board, near(cell.x, size.width()), near(cell.y, size.height()));
    }

    /// Works out some whole columns and some whole rows.
    fn survey(&mut self, board: &Board, columns: Range<usize>, rows: Range<usize>) {
        let size = board.grid.size();
        self.survey_towards(board, Direction::South, columns.clone(), 0..size.height());
        self.survey_towards(board, Direction::North, columns, 0..size.height());
        self.survey_towards(board, Direction::East, 0..size.width(), rows.clone());
        self.survey_towards(board, Direction::West, 0..size.width(), rows);
    }

    /// Goes against the direction, so that each cell can ask the next one what it sees.
    #[inline(always)]
    fn survey_towards(
        &mut self,
        board: &Board,
        direction: Direction,
        xs: Range<usize>,
        ys: Range<usize>,
    ) {
        let (size, (dx, dy), bit) = (board.grid.size(), direction.delta(), direction.bit());
        let against = |range: &Range<usize>, delta: i16, n: usize| {
            if delta > 0 { range.end - 1 - n } else { range.start + n }
        };
        let mut sees_stop = vec![false; if dx == 0 { xs.len() } else { 1 }];
        for y in (0..ys.len()).map(|n| against(&ys, dy, n)) {
            for n in 0..xs.len() {
                let cell = Cell::new(against(&xs, dx, n) as u16, y as u16);
                let (exits, ways) =
                    (board.exits(size.index(cell)), &mut self.ways[size.index(cell)]);
                let ahead = &mut sees_stop[if dx == 0 { n } else { 0 }];
                let (sees, is_stop) =
                    (*ahead & (exits & bit != 0), forced_turns(exits, direction) != 0);
                *ways =
                    *ways & STRAIGHT & !bit | u8::from(sees) << direction as u8 | exits & !STRAIGHT;
                self.planes[direction as usize].replace(cell, is_stop);
                *ahead = sees | is_stop;
            }
        }
    }

    /// Runs a query with the goals marked as stops, so that jumps need not look out for them.
    pub fn with_goals<T>(
        &mut self,
        board: &Board,
        goals: &[Cell],
        query: impl FnOnce(&Stops) -> T,
    ) -> T {
        let size = board.grid.size();
        let behind = |goal: Cell, direction: Direction, steps| {
            size.index(goal.advance(direction.opposite(), steps))
        };
        let mut marks = Vec::with_capacity(4 * goals.len());
        for &goal in goals {
            for direction in Direction::STRAIGHT {
                // The goal, and the cells behind it that saw no stop, now see one.
                let mut count = 0;
                while self.ways[behind(goal, direction, count)] & direction.bit() == 0 {
                    let index = behind(goal, direction, count);
                    self.ways[index] |= direction.bit();
                    count += 1;
                    if board.exits(index) & direction.opposite().bit() == 0 {
                        break;
                    }
                }
                let was_stop = self.planes[direction as usize].replace(goal, true);
                marks.push((goal, direction, count, was_stop));
            }
        }
        let result = query(self);
        for (goal, direction, count, was_stop) in marks.into_iter().rev() {
            for steps in 0..count {
                self.ways[behind(goal, direction, steps)] &= !direction.bit();
            }
            self.planes[direction as usize].replace(goal, was_stop);
        }
        result
    }

    /// How many steps ahead the next stop is, in a straight direction in which one is in sight.
    #[inline(always)]
    pub fn scan(&self, cell: Cell, direction: Direction) -> u32 {
        let plane = &self.planes[direction as usize % 4];
        let from = plane.bit(cell);
        let (mut at, mut ahead) = (from / 64, plane.words[from / 64] & (!1 << (from % 64)));
        while ahead == 0 {
            at += 1;
            ahead = plane.words[at];
        }
        (at * 64 + ahead.trailing_zeros() as usize - from) as u32
    }
}
