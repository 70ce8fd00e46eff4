//! From rows of symbols to a grid with markers.

use std::borrow::Cow;

use super::dialect::{Dialect, Legend};
use super::row::{Row, SEPARATORS, symbol_of, symbols_in};
use super::symbols::{Role, WALL};
use super::{Cause, Drawing, Form, MazeError, Place, Symbols};
use crate::{Cell, Grid, Size, Tile};

/// Reads rows that are all grid, in the first of `dialects` that explains every symbol.
pub(super) fn draw(
    rows: &[Row],
    dialects: &'static [Dialect],
    user: &Symbols,
) -> Result<Drawing, MazeError> {
    let legends: Vec<_> = Legend::all(dialects, user).collect();
    let filled = || rows.iter().filter(|row| !row.is_blank());
    let indent =
        filled().map(|row| row.cells.len() - row.cells.trim_start_matches([' ', '\t']).len());
    let indent = indent.min().ok_or(Cause::Empty)?;
    let trimmed = rows.iter().map(|row| row.cells.get(indent..).unwrap_or("").trim_end());
    let mut texts: Vec<Cow<str>> = trimmed.map(Cow::from).collect();
    let mut symbols = symbols_in(texts.iter().map(|text| &**text));

    let is_ground = |&symbol: &char| {
        symbol != ' '
            && legends.iter().any(|l| matches!(l.role(symbol), Some(Role::Tile(t)) if t.is_open()))
    };
    let has_ground = symbols.iter().any(is_ground);
    let alternates =
        |text: &Cow<str>| text.chars().enumerate().all(|(n, c)| (c == ' ') == (n % 2 == 1));
    let spaced = has_ground && symbols.contains(&' ') && texts.iter().all(alternates);
    if spaced {
        texts.iter_mut().for_each(|text| *text = text.replace(' ', "").into());
        symbols.retain(|&symbol| symbol != ' ');
    } else if !has_ground
        && !symbols.contains(&' ')
        && rows.iter().any(|row| row.cells.contains(' '))
    {
        // Spaces at the rows' ends are the only ground there is.
        symbols.push(' ');
    }

    let Some(legend) = legends.iter().find(|legend| legend.explains(&symbols)) else {
        return Err(blame(rows, &texts, &symbols, &legends, indent));
    };
    let padded = legend.has_spaces() && !spaced;
    if padded {
        // Editors add and strip spaces after a closed right edge at will.
        let width = texts[0].chars().count();
        let closed = |text: &Cow<str>| {
            text.chars().count() == width
                && text.chars().last().and_then(|c| legend.role(c)) == Some(WALL)
        };
        let ragged =
            rows.iter().any(|row| row.cells.chars().count() != rows[0].cells.chars().count());
        let even = texts.iter().all(|text| text.chars().count() == width);
        let trim = texts.iter().all(closed) || even && ragged;
        let kept = rows.iter().map(|row| if trim { row.cells.trim_end() } else { &row.cells[..] });
        texts = kept.map(Cow::from).collect();
    }

    let mut drawing = fill(rows, &texts, legend, padded)?;
    let is_plain =
        rows.iter().zip(&texts).all(|(row, text)| row.raw.trim_end().len() == text.len());
    if is_plain && user.0.is_empty() && symbols.iter().all(|&s| ".#SF23456789".contains(s)) {
        drawing.form = Form::Ours;
    } else {
        drawing.notes.push(legend.describe(&symbols));
    }
    Ok(drawing)
}

fn fill(
    rows: &[Row],
    texts: &[Cow<str>],
    legend: &Legend,
    padded: bool,
) -> Result<Drawing, MazeError> {
    let widths: Vec<usize> = texts.iter().map(|text| text.chars().count()).collect();
    let mut sorted = widths.clone();
    sorted.sort_unstable();
    // The middle width is the one that most rows have, so the odd row gets the blame.
    let width = if padded { sorted[sorted.len() - 1] } else { sorted[sorted.len() / 2] };
    if let Some(odd) = widths.iter().position(|&cells| cells != width).filter(|_| !padded) {
        let (line, cells) = (rows[odd].line, widths[odd]);
        let other = rows[widths.iter().position(|&cells| cells == width).unwrap_or(0)].line;
        let cause = match cells {
            0 => Cause::BlankLine,
            _ => Cause::Uneven { line, cells, other, expected: width },
        };
        return Err(cause.at(line, cells.min(width) + 1));
    }

    let size = Size::new(width, rows.len()).ok_or(Cause::TooLarge)?;
    let padding = if legend.role(' ') == Some(WALL) { Tile::WALL } else { Tile::OPEN };
    let mut drawing = Drawing::new(Grid::filled(size, padding), Form::Other);
    let ascii: [_; 128] = std::array::from_fn(|code| legend.role(char::from(code as u8)));
    let plain_tiles: [_; 256] = std::array::from_fn(|code| match ascii.get(code) {
        Some(&Some(Role::Tile(tile))) => Some(tile),
        _ => None,
    });
    let block = legend.role('█');
    for (y, (tiles, text)) in drawing.grid.rows_mut().zip(texts).enumerate() {
        // Nearly every row is all plain tiles, which a table settles without a branch.
        let mut is_plain = true;
        for (tile, byte) in tiles.iter_mut().zip(text.bytes()) {
            let plain = plain_tiles[usize::from(byte)];
            (*tile, is_plain) = (plain.unwrap_or(padding), is_plain & plain.is_some());
        }
        if is_plain {
            continue;
        }
        tiles.fill(padding);
        for (x, (tile, symbol)) in tiles.iter_mut().zip(text.chars()).enumerate() {
            let role = match ascii.get(symbol as usize) {
                Some(&role) => role,
                None if symbol == '█' => block,
                None => legend.role(symbol),
            };
            match role {
                Some(Role::Tile(found)) => *tile = found,
                Some(marker) => {
                    *tile = Tile::OPEN;
                    let markers = &mut drawing.markers[usize::from(marker == Role::Goal)];
                    if markers.len() < 2 {
                        let place = Place { line: rows[y].line, column: x + 1 };
                        markers.push((Cell::new(x as u16, y as u16), place));
                    }
                }
                None => {}
            }
        }
    }
    Ok(drawing)
}

/// Names the first symbol that the nearest dialect does not explain.
fn blame(
    rows: &[Row],
    texts: &[Cow<str>],
    symbols: &[char],
    legends: &[Legend],
    indent: usize,
) -> MazeError {
    let sample: Vec<char> = texts.iter().flat_map(|text| text.chars()).take(10_000).collect();
    let misses = |legend: &&Legend| {
        let kinds =
            symbols.iter().take(100).filter(|&&symbol| legend.role(symbol).is_none()).count();
        (kinds, sample.iter().filter(|&&symbol| legend.role(symbol).is_none()).count())
    };
    let nearest = legends.iter().filter(|legend| legend.is_plausible(symbols)).min_by_key(misses);
    let strange: Vec<char> =
        symbols.iter().copied().filter(|&s| nearest.is_none_or(|l| l.role(s).is_none())).collect();
    let found = rows.iter().zip(texts).find_map(|(row, text)| {
        let (x, symbol) = text.chars().enumerate().find(|(_, c)| strange.contains(c))?;
        Some((symbol, Place { line: row.line, column: indent + x + 1 }))
    });
    let (symbol, place) = found.unwrap_or((' ', Place { line: rows[0].line, column: 1 }));
    let is_prose =
        |row: &Row| row.raw.split(' ').any(|w| w.len() > 2 && w.chars().all(char::is_alphabetic));
    // Among separated rows, one that stayed whole has a cell that is more than a symbol.
    let is_separated =
        rows.iter().any(|row| row.raw.contains(SEPARATORS) && !row.cells.contains(SEPARATORS));
    let fields = rows
        .iter()
        .find(|row| row.line == place.line)
        .map(|row| row.raw.split(SEPARATORS).enumerate());
    if let Some((x, field)) =
        fields.into_iter().flatten().find(|(_, field)| is_separated && symbol_of(field).is_none())
    {
        return Cause::not_a_symbol(field).at(place.line, x + 1);
    }
    let why = match symbol {
        '\0' | '\u{fffd}' => return Cause::NotText.at(place.line, place.column),
        '*' => "may be a wall or open ground",
        '0'..='9' if symbols.contains(&'0') => {
            "cannot be placed: 0 is neither a cost nor part of a 0/1 matrix here"
        }
        _ if symbol.is_alphabetic() && rows.iter().any(|r| r.line == place.line && is_prose(r)) => {
            "is unknown (a title or a note needs a blank line between it and the grid)"
        }
        _ if legends.iter().any(|l| l.role(symbol).is_some()) => {
            "does not go with the other symbols"
        }
        _ => "is unknown",
    };
    Cause::Symbol(symbol, place, why).at(place.line, place.column)
}
