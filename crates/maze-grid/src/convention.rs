//! The ways in which a pair of numbers can name a cell.

use std::str::FromStr;

use search_core::{UnknownName, by_name};

use crate::Cell;

/// How a log or a user writes a cell. Each counts from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Convention {
    /// The column, then the row from the top.
    #[default]
    XY,
    /// The row from the top, then the column.
    RowCol,
    /// The column, then the row from the bottom.
    XUp,
}

impl Convention {
    /// Every convention.
    pub const ALL: [Convention; 3] = [Convention::XY, Convention::RowCol, Convention::XUp];

    /// The name used in logs and on the command line.
    pub fn name(self) -> &'static str {
        ["x,y", "row,col", "x,up"][self as usize]
    }

    /// The cell that a pair names on a grid of this height. It may lie past the right or the bottom
    /// edge; past the left or the top there is none.
    #[inline]
    pub fn cell(self, [first, second]: [i64; 2], height: usize) -> Option<Cell> {
        let (x, y) = match self {
            Convention::XY => (first, second),
            Convention::RowCol => (second, first),
            Convention::XUp => (first, (height as i64 - 1).checked_sub(second)?),
        };
        Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?))
    }

    /// The pair that names a cell on a grid of this height.
    #[inline]
    pub fn pair(self, cell: Cell, height: usize) -> [i64; 2] {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        match self {
            Convention::XY => [x, y],
            Convention::RowCol => [y, x],
            Convention::XUp => [x, height as i64 - 1 - y],
        }
    }
}

impl FromStr for Convention {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Convention, UnknownName> {
        by_name(&text.replace(' ', ""), &Convention::ALL, Convention::name)
    }
}
