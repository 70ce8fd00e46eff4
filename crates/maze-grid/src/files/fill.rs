//! From rows that a legend explains to a grid with markers.

use super::dialect::Legend;
use super::error::{Cause, MazeError, Place};
use super::maze_file::{Form, Marker, MazeFile};
use super::row::{NUMBER, Row};
use super::symbols::Role;
use crate::{Cell, Grid, Size, Tile};

/// The width of rows that must all be as long.
pub(super) fn even_width(rows: &[Row]) -> Result<usize, MazeError> {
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

/// Short rows are padded with spaces. `indent` is what was cut from the start of each.
pub(super) fn fill(
    rows: &[Row],
    width: usize,
    indent: usize,
    legend: &Legend,
) -> Result<MazeFile, MazeError> {
    if rows.is_empty() || width == 0 {
        return Err(Cause::Empty.into());
    }
    let size = Size::new(width, rows.len()).ok_or(Cause::TooLarge)?;
    let mut file = MazeFile::new(Grid::filled(size, Tile::WALL), Form::Other);
    let mut roles = Roles::new(legend);
    for y in fill_plain_rows(&mut file.grid, rows, &roles) {
        let (row, mut numbers) = (&rows[y], rows[y].numbers.iter());
        let padded = row.cells.chars().chain(std::iter::repeat(' '));
        for (x, symbol) in padded.take(width).enumerate() {
            let cell = Cell::new(x as u16, y as u16);
            let place = Place { line: row.line, column: indent + x + 1 };
            let marker = |ours| {
                let symbol = if legend.user.role(symbol).is_some() { ours } else { symbol };
                Marker { cell, place, symbol }
            };
            let mut tile = Tile::OPEN;
            if symbol == NUMBER
                && let Some(&number) = numbers.next()
            {
                tile = legend.number(number).ok_or_else(|| odd_number(number, place, legend))?;
            } else {
                match roles.of(symbol) {
                    Some(Role::Tile(found)) => tile = found,
                    Some(Role::Start) => file.markers.add_start(marker('S')),
                    Some(Role::Goal) => file.markers.add_goal(marker('F')),
                    None => {}
                }
            }
            file.grid.set(cell, tile);
        }
    }
    Ok(file)
}

/// Fills each row that has only walls and digits, which is nearly every row, by a table and without
/// a branch. Returns the other rows.
fn fill_plain_rows(grid: &mut Grid, rows: &[Row], roles: &Roles) -> Vec<usize> {
    const NOT_PLAIN: u8 = 0x80;
    let table: [u8; 256] = std::array::from_fn(|code| match roles.ascii.get(code) {
        Some(Some(Role::Tile(tile))) if code != NUMBER as usize => tile.byte().unwrap_or(NOT_PLAIN),
        _ => NOT_PLAIN,
    });
    let mut others = Vec::new();
    for (y, (bytes, row)) in grid.byte_rows_mut().zip(rows).enumerate() {
        let (written, padding) = bytes.split_at_mut(row.cells.len().min(bytes.len()));
        for (byte, symbol) in written.iter_mut().zip(row.cells.bytes()) {
            *byte = table[usize::from(symbol)];
        }
        padding.fill(table[usize::from(b' ')]);
        if bytes.iter().fold(0, |all, byte| all | byte) & NOT_PLAIN != 0 {
            bytes.fill(0);
            others.push(y);
        }
    }
    others
}

fn odd_number(number: f64, place: Place, legend: &Legend) -> MazeError {
    let cause = match legend.has_costs() || !legend.user.costs.has_tile_numbers() {
        true => Cause::NotACost(number, place),
        false => Cause::Unpriced(vec![number.to_string()], place),
    };
    cause.at(place.line, place.column)
}

/// A legend's roles, remembered for every ASCII symbol and for the last other one.
struct Roles<'a> {
    legend: &'a Legend<'a>,
    ascii: [Option<Role>; 128],
    last: (char, Option<Role>),
}

impl<'a> Roles<'a> {
    fn new(legend: &'a Legend) -> Roles<'a> {
        let ascii = std::array::from_fn(|code| legend.role(char::from(code as u8)));
        Roles { legend, ascii, last: (' ', legend.role(' ')) }
    }

    fn of(&mut self, symbol: char) -> Option<Role> {
        if let Some(&role) = self.ascii.get(symbol as usize) {
            return role;
        }
        if symbol != self.last.0 {
            self.last = (symbol, self.legend.role(symbol));
        }
        self.last.1
    }
}
