//! Positions on a grid, and the eight ways to step between them.

use std::fmt;
use std::str::FromStr;

use crate::{BadValue, pair_of};

/// A position: x runs right and y runs down, both from 0. In JSON it is `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Cell {
        Cell { x, y }
    }

    /// Both coordinates in one word, so that a step is one addition and one store.
    #[inline(always)]
    pub(crate) fn pack(self) -> u32 {
        u32::from(self.y) << 16 | u32::from(self.x)
    }

    #[inline(always)]
    pub(crate) fn unpack(word: u32) -> Cell {
        Cell { x: word as u16, y: (word >> 16) as u16 }
    }

    /// The neighbour in a direction. Off the top or left edge, it is outside every grid.
    #[inline]
    pub fn step(self, direction: Direction) -> Cell {
        self.advance(direction, 1)
    }

    /// The cell some steps away in a straight line.
    #[inline]
    pub fn advance(self, direction: Direction, steps: u16) -> Cell {
        let (dx, dy) = direction.delta();
        let along = |from: u16, delta: i16| from.wrapping_add((delta as u16).wrapping_mul(steps));
        Cell { x: along(self.x, dx), y: along(self.y, dy) }
    }

    /// The direction that leads towards `other`, diagonally while it can. None if they are equal.
    #[inline]
    pub fn towards(self, other: Cell) -> Option<Direction> {
        use Direction::*;
        const AROUND: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        let side = |to: u16, from: u16| (to.cmp(&from) as i8 + 1) as usize;
        AROUND[side(other.y, self.y)][side(other.x, self.x)]
    }

    /// How many king's moves away `other` is.
    #[inline]
    pub fn distance(self, other: Cell) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The cells after this one on the way to `other`, diagonals first, ending with `other`.
    pub fn line_to(self, other: Cell) -> impl Iterator<Item = Cell> {
        let next = move |cell: &Cell| Some(cell.step(cell.towards(other)?));
        std::iter::successors(next(&self), next)
    }
}

impl AsRef<[Cell]> for Cell {
    /// One cell, where several may be given.
    fn as_ref(&self) -> &[Cell] {
        std::slice::from_ref(self)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Cell, BadValue> {
        let (x, y) = pair_of(text, &[','])
            .ok_or(BadValue("expected a cell as X,Y, each from 0 to 16383, such as 7,3"))?;
        Ok(Cell { x, y })
    }
}

#[cfg(feature = "files")]
impl serde::Serialize for Cell {
    #[inline]
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y).serialize(serializer)
    }
}

/// A step to one of the eight neighbours. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    South,
    North,
    East,
    West,
    SouthEast,
    SouthWest,
    NorthEast,
    NorthWest,
}

impl Direction {
    /// The eight in their default order, which is that of their `as usize` values.
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [South, North, East, West, SouthEast, SouthWest, NorthEast, NorthWest]
    };

    /// The four that are not diagonal.
    pub const STRAIGHT: [Direction; 4] = [Self::South, Self::North, Self::East, Self::West];

    /// How x and y change.
    #[inline]
    pub const fn delta(self) -> (i16, i16) {
        const DELTAS: &[(i16, i16); 8] =
            &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        DELTAS[self as usize]
    }

    /// What a step adds to [`Cell::pack`], so long as it stays on the grid.
    #[inline]
    pub(crate) fn packed(self) -> u32 {
        let (dx, dy) = self.delta();
        ((i32::from(dy) << 16) + i32::from(dx)) as u32
    }

    /// Whether both x and y change.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// The step that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Direction {
        Self::ALL[self as usize ^ if self.is_diagonal() { 3 } else { 1 }]
    }

    /// The name used in logs and on the command line.
    pub fn name(self) -> &'static str {
        ["s", "n", "e", "w", "se", "sw", "ne", "nw"][self as usize]
    }

    /// The arrow that points this way.
    pub fn arrow(self) -> char {
        ['↓', '↑', '→', '←', '↘', '↙', '↗', '↖'][self as usize]
    }

    /// This direction's bit in a set of directions.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}
