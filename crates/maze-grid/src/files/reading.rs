//! A table read under the first legend that explains it.

use super::costs::Priced;
use super::dialect::{Legend, Legends};
use super::error::MazeError;
use super::fill::{even_width, fill};
use super::maze_file::MazeFile;
use super::row::{Row, symbols_in};
use super::table::{Margin, Table};

/// Why some rows are not a maze.
#[derive(Debug)]
pub(super) enum Unsound {
    /// No dialect explains these symbols.
    Symbols(Vec<char>),
    Shape(MazeError),
}

/// Why no reading of a text was chosen.
pub(super) enum Refusal<'a> {
    /// The likeliest table has these symbols, which no dialect explains.
    Symbols(Table<'a>, Vec<char>),
    Other(MazeError),
}

impl<E: Into<MazeError>> From<E> for Refusal<'_> {
    fn from(error: E) -> Self {
        Refusal::Other(error.into())
    }
}

/// A table with a legend under which it is a grid.
pub(super) struct Reading<'a> {
    pub file: MazeFile,
    pub legend: Legend<'a>,
    pub symbols: Vec<char>,
}

impl<'a> Reading<'a> {
    /// `stated_size` holds the numbers of any size lines above the table.
    pub fn of(
        table: &Table,
        legends: &Legends<'a>,
        stated_size: &[usize],
    ) -> Result<Self, Unsound> {
        let mut inked = table.inked();
        let (legend, symbols) = legend_of(table, &inked, legends)?;
        let file = if legend.has_spaces() {
            fill_padded(table, &inked, &legend, stated_size)
        } else {
            inked.retain(|row| table.margin != Margin::Cells || !row.is_blank());
            even_width(&inked).and_then(|width| fill(&inked, width, table.indent(), &legend))
        };
        let mut file = file.map_err(Unsound::Shape)?;
        file.notes = legend.user.costs.unused(|priced| match priced {
            Priced::Symbol(symbol) => symbols.contains(&symbol),
            Priced::Number(number) => inked.iter().any(|row| row.numbers.contains(&number)),
            Priced::Colour(_) => false,
        });
        Ok(Reading { file, legend, symbols })
    }
}

fn legend_of<'a>(
    table: &Table,
    inked: &[Row],
    legends: &Legends<'a>,
) -> Result<(Legend<'a>, Vec<char>), Unsound> {
    let symbols = symbols_in(inked.iter().map(|row| &*row.cells));
    let Some(legend) = legends.explaining(&symbols) else { return Err(Unsound::Symbols(symbols)) };
    // Spaces at the rows' ends may be the only ground there is.
    let with_space = [&symbols[..], &[' ']].concat();
    if !symbols.iter().any(|&symbol| legend.is_ground(symbol))
        && table.rows.iter().any(|row| row.cells.contains(' '))
        && let Some(spaced) = legends.explaining(&with_space)
    {
        return Ok((spaced, with_space));
    }
    Ok((legend, symbols))
}

/// Where a space is a cell, short rows are padded, and blank cells round the rest may count.
fn fill_padded(
    table: &Table,
    inked: &[Row],
    legend: &Legend,
    stated_size: &[usize],
) -> Result<MazeFile, MazeError> {
    let ink = table.ink();
    let bare = fill(inked, ink.columns.len(), ink.columns.start, legend)?;
    let extent = table.extent(&bare.grid, stated_size);
    if extent == ink {
        return Ok(bare);
    }
    let left = extent.columns.start;
    fill(&table.cut(extent.rows, left), extent.columns.len(), left, legend)
}
