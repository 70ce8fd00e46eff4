//! The walls and terrain of a maze.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::{BadValue, Cell, Tile, pair_of};

/// The most cells along either side of a grid.
pub const MAX_SIDE: usize = 16_384;

/// A width and a height, each from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    /// None if a side is 0 or more than [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Option<Size> {
        let side = |length| (1..=MAX_SIDE).contains(&length).then_some(length as u16);
        Some(Size { width: side(width)?, height: side(height)? })
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether a cell is inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// A cell's place in row-major order.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.y) * self.width() + usize::from(cell.x)
    }

    /// The cell at a place in row-major order.
    pub fn cell(self, index: usize) -> Cell {
        Cell::new((index % self.width()) as u16, (index / self.width()) as u16)
    }

    /// The bottom right corner.
    pub fn last(self) -> Cell {
        Cell::new(self.width - 1, self.height - 1)
    }

    /// Every cell, in row-major order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Size, BadValue> {
        pair_of(text, &['x', 'X', '×', ','])
            .and_then(|(width, height)| Size::new(width, height))
            .filter(|size| size.area() > 1)
            .ok_or(BadValue(
                "expected WIDTHxHEIGHT, such as 39x19, with at least 2 cells and at most 16384 a side",
            ))
    }
}

/// The byte of a cell whose cost is not a digit.
const OTHER_COST: u8 = u8::MAX;

/// A rectangle of tiles. Everything outside it counts as wall.
///
/// Walls and digits take one byte a cell. A grid with any other cost takes nine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    /// Each cell's [`Tile::byte`], or [`OTHER_COST`].
    bytes: Vec<u8>,
    /// Each cell's tile where its byte is [`OTHER_COST`], and a wall elsewhere. It is empty if
    /// there is no such cell, so equal grids have equal fields.
    others: Vec<Tile>,
    other_count: usize,
}

impl Grid {
    /// A grid of one kind of tile.
    pub fn filled(size: Size, tile: Tile) -> Grid {
        let bytes = vec![tile.byte().unwrap_or(OTHER_COST); size.area()];
        let other_count = if tile.byte().is_some() { 0 } else { size.area() };
        Grid { size, bytes, others: vec![tile; other_count], other_count }
    }

    /// The grid whose tiles `tile_of` gives. It is asked in row-major order.
    pub fn from_fn(size: Size, mut tile_of: impl FnMut(Cell) -> Tile) -> Grid {
        let mut grid = Grid::filled(size, Tile::WALL);
        size.cells().for_each(|cell| grid.set(cell, tile_of(cell)));
        grid
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile of a cell.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.size.contains(cell) { self.tile_at(self.size.index(cell)) } else { Tile::WALL }
    }

    /// The tile at a place in row-major order.
    #[inline]
    pub(crate) fn tile_at(&self, index: usize) -> Tile {
        match self.bytes[index] {
            OTHER_COST => self.others[index],
            byte => Tile::of_byte(byte),
        }
    }

    /// The cost of the open cell at a place in row-major order.
    #[inline(always)]
    pub(crate) fn cost_at(&self, index: usize) -> f64 {
        match self.bytes[index] {
            OTHER_COST => self.others[index].cost(),
            digit => digit.into(),
        }
    }

    /// Each cell's [`Tile::byte`] in row-major order, if every cost is a digit.
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        self.has_only_digits().then_some(&self.bytes)
    }

    /// Whether a cell is inside and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.bytes[self.size.index(cell)] != 0
    }

    /// Changes a tile. A cell outside the grid stays a wall.
    #[inline]
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if !self.size.contains(cell) {
            return;
        }
        let (index, byte) = (self.size.index(cell), tile.byte().unwrap_or(OTHER_COST));
        if byte == OTHER_COST || !self.has_only_digits() {
            self.set_other(index, tile);
        }
        self.bytes[index] = byte;
    }

    #[inline(never)]
    fn set_other(&mut self, index: usize, tile: Tile) {
        let is_other = tile.byte().is_none();
        self.others.resize(self.size.area(), Tile::WALL);
        self.other_count += usize::from(is_other);
        self.other_count -= usize::from(self.bytes[index] == OTHER_COST);
        self.others[index] = if is_other { tile } else { Tile::WALL };
        if self.other_count == 0 {
            self.others = Vec::new();
        }
    }

    /// Whether every cost is a whole number from 1 to 9.
    #[inline]
    pub fn has_only_digits(&self) -> bool {
        self.other_count == 0
    }

    /// The least and the greatest cost of an open cell, found in one pass; 1 and 1 if there is none.
    pub fn cost_range(&self) -> (f64, f64) {
        if !self.has_only_digits() {
            let costs = self.tiles().filter(|tile| tile.is_open()).map(Tile::cost);
            return costs
                .fold((f64::MAX, 0.0), |(low, high), cost| (low.min(cost), high.max(cost)));
        }
        // Less one, a wall's byte wraps round to the greatest.
        let widen =
            |(low, high): (u8, u8), &byte: &u8| (low.min(byte.wrapping_sub(1)), high.max(byte));
        let (low, high) = self.bytes.iter().fold((u8::MAX, 1), widen);
        (low.checked_add(1).unwrap_or(1).into(), high.into())
    }

    /// The factor on a heuristic's [distance](crate::Rules::distance): 1 if every cost is a digit,
    /// and otherwise the cost of the cheapest ground, found in one pass.
    pub fn heuristic_scale(&self) -> f64 {
        if self.has_only_digits() { 1.0 } else { self.cost_range().0 }
    }

    /// Every tile, in row-major order.
    pub fn tiles(&self) -> impl DoubleEndedIterator<Item = Tile> + ExactSizeIterator + Clone {
        (0..self.size.area()).map(|index| self.tile_at(index))
    }

    /// The rows from top to bottom.
    pub fn rows(
        &self,
    ) -> impl ExactSizeIterator<Item = impl Iterator<Item = Tile> + Clone> + Clone {
        let width = self.size.width();
        (0..self.size.height())
            .map(move |y| (y * width..(y + 1) * width).map(|at| self.tile_at(at)))
    }

    /// Whether each of some cells of a row is open. This is the fast way to count walls.
    ///
    /// # Panics
    /// If the row or a column is outside the grid.
    #[inline]
    pub fn open_in_row(&self, y: usize, columns: Range<usize>) -> impl Iterator<Item = bool> {
        let width = self.size.width();
        self.bytes[y * width..][..width][columns].iter().map(|&byte| byte != 0)
    }

    /// The rows of a grid of walls and digits, as [`Tile::byte`]s.
    pub(crate) fn byte_rows(&self) -> impl Iterator<Item = &[u8]> {
        assert!(self.has_only_digits(), "other costs have no byte");
        self.bytes.chunks_exact(self.size.width())
    }

    /// The same, to be filled with [`Tile::byte`]s. Other costs are [`set`](Self::set) afterwards.
    pub(crate) fn byte_rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        assert!(self.has_only_digits(), "other costs have no byte");
        self.bytes.chunks_exact_mut(self.size.width())
    }
}
