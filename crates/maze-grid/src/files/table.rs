//! Rows of cells, and which of the blank cells round them belong to the grid.

use std::borrow::Cow;
use std::ops::Range;

use super::border::Border;
use super::line::states;
use super::row::{Row, is_even};
use crate::{Cell, Grid};

/// What blank cells round the rows are, where a space is ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Margin {
    /// They were written out, between quotes, so they are ground.
    Quoted,
    /// They are a table's empty cells, which a spreadsheet may have added.
    Cells,
    /// They are white space in a text, which an editor may have added.
    Whitespace,
}

/// Rows of cells that may be a maze.
#[derive(Clone, Debug)]
pub(super) struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    pub margin: Margin,
}

/// A part of a table.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extent {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Table<'_> {
    /// From the first row that is not blank to the last.
    fn filled(&self) -> Range<usize> {
        let first = self.rows.iter().position(|row| !row.is_blank()).unwrap_or(0);
        first..self.rows.iter().rposition(|row| !row.is_blank()).map_or(0, |last| last + 1)
    }

    /// How many blank cells every row begins with.
    pub fn indent(&self) -> usize {
        let indent = |row: &Row| row.cells.len() - row.cells.trim_start_matches([' ', '\t']).len();
        self.rows.iter().filter(|row| !row.is_blank()).map(indent).min().unwrap_or(0)
    }

    /// The filled rows without their indent and what trails them.
    pub fn inked(&self) -> Vec<Row<'_>> {
        self.cut(self.filled(), self.indent())
    }

    /// Some rows without their first `indent` cells and what trails them.
    pub fn cut(&self, rows: Range<usize>, indent: usize) -> Vec<Row<'_>> {
        let mut cut = Vec::new();
        for row in &self.rows[rows] {
            let cells = Cow::Borrowed(row.cells.get(indent..).unwrap_or("").trim_end());
            let (numbers, word) = (row.numbers.clone(), row.word.clone());
            cut.push(Row { line: row.line, cells, numbers, word });
        }
        cut
    }

    /// Whether its rows are all as long, with or without what trails them.
    pub fn is_even(&self) -> bool {
        is_even(&self.rows[self.filled()]) || is_even(&self.inked())
    }

    /// The part that holds all that is not blank.
    pub fn ink(&self) -> Extent {
        let (indent, width) = (self.indent(), self.inked().iter().map(Row::width).max());
        Extent { rows: self.filled(), columns: indent..indent + width.unwrap_or(0) }
    }

    /// The part that is the grid, where a space is a cell. `bare` is the grid of the ink alone.
    /// A size line that some choice of blank cells would match is trusted.
    pub fn extent(&self, bare: &Grid, stated_size: &[usize]) -> Extent {
        let likeliest = self.likeliest_extent(bare);
        let ink = self.ink();
        let widest = self.widest().max(ink.columns.end);
        let written = self.with_blank_rows(|row| !row.cells.is_empty());
        let mut extents = vec![likeliest.clone()];
        for rows in [likeliest.rows.clone(), written, ink.rows] {
            for columns in
                [ink.columns.clone(), ink.columns.start..widest, 0..ink.columns.end, 0..widest]
            {
                extents.push(Extent { rows: rows.clone(), columns });
            }
        }
        let is_stated =
            |extent: &Extent| states(stated_size, extent.columns.len(), extent.rows.len());
        extents.into_iter().find(is_stated).unwrap_or(likeliest)
    }

    fn likeliest_extent(&self, bare: &Grid) -> Extent {
        let (ink, border) = (self.ink(), Border::round(bare));
        // Outside a wall, open ground matters only if it leads from one gap to another.
        let is_idle = border.as_ref().is_some_and(|border| border.most_on_an_edge < 2);
        if is_idle && self.margin != Margin::Quoted {
            return ink;
        }
        let is_text = self.margin == Margin::Whitespace;
        let left = if is_text { ink.columns.start } else { 0 };
        let is_trimmed =
            has_closed_right_edge(bare) || self.is_ragged() || is_text && border.is_some();
        let widest = self.widest();
        let right = if is_trimmed { ink.columns.end } else { widest };
        let rows = self.with_blank_rows(|row| match self.margin {
            Margin::Quoted => true,
            Margin::Cells => !row.cells.is_empty(),
            Margin::Whitespace => (right..=widest.max(right)).contains(&row.width()),
        });
        Extent { rows, columns: left..right }
    }

    fn widest(&self) -> usize {
        self.rows[self.filled()].iter().map(Row::width).max().unwrap_or(0)
    }

    /// Whether the blank cells that end the rows are too uneven to have been meant.
    fn is_ragged(&self) -> bool {
        !is_even(&self.rows[self.filled()])
            && (self.margin == Margin::Whitespace || is_even(&self.inked()))
    }

    /// The filled rows, and the blank ones next to them for which `is_row` holds.
    fn with_blank_rows(&self, is_row: impl Fn(&Row) -> bool) -> Range<usize> {
        let Range { start, end } = self.filled();
        let above = self.rows[..start].iter().rev().take_while(|row| is_row(row)).count();
        let below = self.rows[end..].iter().take_while(|row| is_row(row)).count();
        start - above..end + below
    }
}

fn has_closed_right_edge(grid: &Grid) -> bool {
    let last = grid.size().last();
    (0..=last.y).all(|y| !grid.is_open(Cell::new(last.x, y)))
}
