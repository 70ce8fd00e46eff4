//! One way to read some rows, and the tests that it must pass.

use std::borrow::Cow;

use super::border::Border;
use super::dialect::{Legend, Legends, MATRIX};
use super::row::{Row, symbols_in};
use super::symbols::{Role, WALL};
use super::{Cause, Form, MazeError, MazeFile, Place};
use crate::{Cell, Grid, Size, Tile};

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

/// Why some rows are not a maze.
#[derive(Debug)]
pub(super) enum Unsound {
    /// No dialect explains these symbols.
    Symbols(Vec<char>),
    Shape(MazeError),
}

/// Rows of cells that may be a maze.
#[derive(Clone, Debug)]
pub(super) struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    pub margin: Margin,
}

/// A table with a legend under which it is a maze.
pub(super) struct Reading<'a> {
    pub file: MazeFile,
    pub legend: Legend<'a>,
    pub symbols: Vec<char>,
}

impl Table<'_> {
    /// The rows from the first that is not blank to the last, and how many come before.
    fn filled(&self) -> (usize, &[Row<'_>]) {
        let first = self.rows.iter().position(|row| !row.is_blank()).unwrap_or(0);
        let last = self.rows.iter().rposition(|row| !row.is_blank());
        (first, &self.rows[first..last.map_or(0, |last| last + 1)])
    }

    /// How many blank cells every row begins with.
    pub fn indent(&self) -> usize {
        let indent = |row: &Row| row.cells.len() - row.cells.trim_start_matches([' ', '\t']).len();
        self.rows.iter().filter(|row| !row.is_blank()).map(indent).min().unwrap_or(0)
    }

    /// The filled rows without their indent and what trails them.
    pub fn inked(&self) -> Vec<Row<'_>> {
        self.cut(self.filled().1, self.indent(), str::trim_end)
    }

    fn cut<'r>(&self, rows: &'r [Row], indent: usize, trim: fn(&str) -> &str) -> Vec<Row<'r>> {
        let cut = |row: &'r Row| Row {
            line: row.line,
            cells: Cow::Borrowed(trim(row.cells.get(indent..).unwrap_or(""))),
            numbers: row.numbers.clone(),
            word: row.word.clone(),
        };
        rows.iter().map(cut).collect()
    }

    pub fn read<'l>(&self, legends: &Legends<'l>) -> Result<Reading<'l>, Unsound> {
        let mut inked = self.inked();
        let mut symbols = symbols_in(inked.iter().map(|row| &*row.cells));
        let Some(mut legend) = legends.explaining(&symbols) else {
            return Err(Unsound::Symbols(symbols));
        };
        // Spaces at the rows' ends may be the only ground there is.
        if !symbols.iter().any(|&symbol| legend.is_ground(symbol))
            && self.rows.iter().any(|row| row.cells.contains(' '))
            && let Some(spaced) = legends.explaining(&[&symbols[..], &[' ']].concat())
        {
            symbols.push(' ');
            legend = spaced;
        }
        if self.margin == Margin::Cells && !legend.has_spaces() {
            inked.retain(|row| !row.is_blank());
        }
        let mut file = match legend.has_spaces() {
            true => self.fill_padded(&inked, &legend),
            false => {
                even_width(&inked).and_then(|width| fill(&inked, width, self.indent(), &legend))
            }
        }
        .map_err(Unsound::Shape)?;
        if legend.dialect.name == MATRIX.name && symbols.contains(&'1') {
            file.form = Form::Matrix;
        }
        file.notes.push(legend.describe(&symbols));
        Ok(Reading { file, legend, symbols })
    }

    /// Where a space is a cell, short rows are padded, and blank cells round the rest may count.
    fn fill_padded(&self, inked: &[Row], legend: &Legend) -> Result<MazeFile, MazeError> {
        let ((first, filled), indent) = (self.filled(), self.indent());
        let ink_width = inked.iter().map(Row::width).max().unwrap_or(0);
        let bare = fill(inked, ink_width, indent, legend)?;
        let is_even = |rows: &[Row]| rows.iter().all(|row| row.width() == rows[0].width());
        let is_ragged = !is_even(filled) && (is_even(inked) || self.margin == Margin::Whitespace);
        let is_closed = bare.grid.byte_rows().all(|row| row[ink_width - 1] == 0);
        let border = Border::round(&bare.grid);
        let is_outside_wall = border.is_some() && self.margin == Margin::Whitespace;

        let left = if self.margin == Margin::Whitespace { indent } else { 0 };
        let widest = filled.iter().map(Row::width).max().unwrap_or(0);
        let right =
            if is_closed || is_ragged || is_outside_wall { indent + ink_width } else { widest };
        let is_row = |row: &&Row| match self.margin {
            Margin::Quoted => true,
            Margin::Cells => !row.cells.is_empty(),
            Margin::Whitespace => (right..=widest.max(right)).contains(&row.width()),
        };
        let end = first + filled.len();
        let above = self.rows[..first].iter().rev().take_while(is_row).count();
        let below = self.rows[end..].iter().take_while(is_row).count();
        // Outside a wall, open ground matters only if it leads from one gap to another.
        let is_outside = border.is_some_and(|border| border.most_on_an_edge < 2);
        if is_outside && self.margin != Margin::Quoted
            || (above, below, left, right) == (0, 0, indent, indent + ink_width)
        {
            return Ok(bare);
        }
        let rows = self.cut(&self.rows[first - above..end + below], left, str::trim_end);
        fill(&rows, right - left, left, legend)
    }
}

fn even_width(rows: &[Row]) -> Result<usize, MazeError> {
    let widths: Vec<usize> = rows.iter().map(Row::width).collect();
    let mut sorted = widths.clone();
    sorted.sort_unstable();
    // The middle width is the one that most rows have, so the odd row gets the blame.
    let expected = *sorted.get(sorted.len() / 2).ok_or(Cause::Empty)?;
    let Some(odd) = widths.iter().position(|&cells| cells != expected) else { return Ok(expected) };
    let (line, cells) = (rows[odd].line, widths[odd]);
    let other = rows[widths.iter().position(|&cells| cells == expected).unwrap_or(0)].line;
    let cause = match cells {
        0 => Cause::BlankLine,
        _ => Cause::Uneven { line, cells, other, expected },
    };
    Err(cause.at(line, cells.min(expected) + 1))
}

/// The grid and the markers of rows that `legend` explains.
fn fill(rows: &[Row], width: usize, indent: usize, legend: &Legend) -> Result<MazeFile, MazeError> {
    if rows.is_empty() {
        return Err(Cause::Empty.into());
    }
    let size = Size::new(width, rows.len()).ok_or(Cause::TooLarge)?;
    let padding = if legend.role(' ') == Some(WALL) { Tile::WALL } else { Tile::OPEN };
    let mut file = MazeFile::new(Grid::filled(size, padding), Form::Other);
    let padding = u8::from(padding.is_open());
    let ascii: [_; 128] = std::array::from_fn(|code| legend.role(char::from(code as u8)));
    let plain_tiles: [_; 256] = std::array::from_fn(|code| match ascii.get(code) {
        Some(&Some(Role::Tile(tile))) => tile.byte(),
        _ => None,
    });
    let mut last_other = (' ', legend.role(' '));
    for (y, (tiles, row)) in file.grid.byte_rows_mut().zip(rows).enumerate() {
        // Nearly every row is all plain tiles, which a table settles without a branch.
        let mut is_plain = true;
        for (tile, byte) in tiles.iter_mut().zip(row.cells.bytes()) {
            let plain = plain_tiles[usize::from(byte)];
            (*tile, is_plain) = (plain.unwrap_or(padding), is_plain & plain.is_some());
        }
        if is_plain {
            continue;
        }
        tiles.fill(padding);
        for (x, (tile, symbol)) in tiles.iter_mut().zip(row.cells.chars()).enumerate() {
            if !symbol.is_ascii() && symbol != last_other.0 {
                last_other = (symbol, legend.role(symbol));
            }
            match ascii.get(symbol as usize).copied().unwrap_or(last_other.1) {
                Some(Role::Tile(found)) => *tile = found.byte().expect("a legend has only digits"),
                Some(marker) => {
                    *tile = 1;
                    let markers = &mut file.markers[usize::from(marker == Role::Goal)];
                    if markers.len() < 2 {
                        let place = Place { line: row.line, column: indent + x + 1 };
                        markers.push((Cell::new(x as u16, y as u16), place));
                    }
                }
                None => {}
            }
        }
    }
    Ok(file)
}
