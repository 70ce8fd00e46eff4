//! The walls and terrain of a maze.

use std::fmt;
use std::str::FromStr;

use crate::{BadValue, Cell, pair_of};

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

/// What a cell holds: a wall, or ground that costs from 1 to 9 to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(u8);

impl Tile {
    /// Cannot be entered.
    pub const WALL: Tile = Tile(0);
    /// Plain ground, of cost 1.
    pub const OPEN: Tile = Tile(1);

    /// Ground of a cost, which is brought into the range 1 to 9.
    pub fn ground(cost: u8) -> Tile {
        Tile(cost.clamp(1, 9))
    }

    /// The factor on a step that enters this tile; 0 for a wall.
    #[inline]
    pub fn cost(self) -> u8 {
        self.0
    }

    /// Whether it can be entered.
    #[inline]
    pub fn is_open(self) -> bool {
        self.0 != 0
    }

    /// Its symbol in our own form: `#`, `.` or a digit.
    #[inline]
    pub fn symbol(self) -> char {
        char::from(match self.0 {
            0 => b'#',
            1 => b'.',
            cost => b'0' + cost,
        })
    }
}

/// A rectangle of tiles. Everything outside it counts as wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    tiles: Vec<Tile>,
}

impl Grid {
    /// A grid of one kind of tile.
    pub fn filled(size: Size, tile: Tile) -> Grid {
        Grid { size, tiles: vec![tile; size.area()] }
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile of a cell.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.size.contains(cell) { self.tiles[self.size.index(cell)] } else { Tile::WALL }
    }

    /// Whether a cell is inside and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.tile(cell).is_open()
    }

    /// Changes a tile. A cell outside the grid stays a wall.
    #[inline]
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if self.size.contains(cell) {
            self.tiles[self.size.index(cell)] = tile;
        }
    }

    /// Every tile, in row-major order.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows from top to bottom.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> + Clone {
        self.tiles.chunks_exact(self.size.width())
    }

    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Tile]> {
        self.tiles.chunks_exact_mut(self.size.width())
    }

    /// The cost of the dearest tile: more than 1 means that there is terrain.
    pub(crate) fn max_cost(&self) -> u8 {
        self.tiles.iter().fold(1, |most, tile| most.max(tile.0))
    }
}
