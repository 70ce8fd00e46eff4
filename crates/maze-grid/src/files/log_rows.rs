//! The symbols of a log's `rows`. Every string is a row and every leading space a cell, 1 beside 0
//! is always a wall, and nothing is doubted: a log must keep the maze that it was written for.

use super::blame::read_or_advise;
use super::dialect::{Legend, Legends};
use super::error::MazeError;
use super::fill::{even_width, fill};
use super::hints::Hints;
use super::literal;
use super::maze_file::MazeFile;
use super::reading::Refusal;
use super::row::{Row, is_even, symbols_in};
use super::symbols::{Role, WALL};
use super::table::{Margin, Table};

/// Reads a JSON array of rows.
pub(super) fn read(json: &str, hints: &Hints) -> Result<MazeFile, MazeError> {
    let mut rows = literal::rows_of(json)?;
    // Splitting a file on newlines leaves an empty last row.
    while rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    let table = Table { rows, margin: Margin::Quoted };
    read_or_advise(hints, |hints| read_table(&table, hints), |file| file)
}

fn read_table<'a>(table: &Table<'a>, hints: &Hints) -> Result<MazeFile, Refusal<'a>> {
    let indent = table.indent();
    let mut inked = table.cut(0..table.rows.len(), indent);
    let mut symbols = symbols_in(inked.iter().map(|row| &*row.cells));
    let has_ground = symbols.iter().any(|&symbol| is_written_ground(symbol, hints));
    let is_spaced = has_ground && symbols.contains(&' ') && inked.iter().all(alternates);
    if is_spaced {
        inked.iter_mut().for_each(|row| row.cells = row.cells.replace(' ', "").into());
        symbols.retain(|&symbol| symbol != ' ');
    } else if !has_ground && table.rows.iter().any(|row| row.cells.contains(' ')) {
        symbols.push(' ');
    }
    let Some(legend) = Legends::of_text(hints).explaining(&symbols) else {
        return Err(Refusal::Symbols(table.clone(), symbols));
    };
    if is_spaced || !legend.has_spaces() {
        return Ok(fill(&inked, even_width(&inked)?, indent, &legend)?);
    }
    Ok(fill(&table.rows, padded_width(table, &inked, &legend), 0, &legend)?)
}

/// Whether a symbol other than a space is ground in some dialect.
fn is_written_ground(symbol: char, hints: &Hints) -> bool {
    match hints.role(symbol) {
        Some(role) => symbol != ' ' && matches!(role, Role::Tile(tile) if tile.is_open()),
        None => symbol.is_ascii_digit() || ".oO-_*".contains(symbol),
    }
}

fn alternates(row: &Row) -> bool {
    row.cells.chars().enumerate().all(|(x, symbol)| (symbol == ' ') == (x % 2 == 1))
}

/// Spaces that end the rows are cells, unless they follow a closed edge or only they are uneven.
fn padded_width(table: &Table, inked: &[Row], legend: &Legend) -> usize {
    let ends_in_wall =
        |row: &Row| row.cells.chars().last().and_then(|c| legend.role(c)) == Some(WALL);
    let is_trimmed = is_even(inked) && (inked.iter().all(ends_in_wall) || !is_even(&table.rows));
    match inked.first() {
        Some(row) if is_trimmed => table.indent() + row.width(),
        _ => table.rows.iter().map(Row::width).max().unwrap_or(0),
    }
}
