//! The Moving AI benchmarks' `.map` files.

use super::dialect::{LAND, Legends, WATER};
use super::error::{Cause, MazeError, Place};
use super::hints::Hints;
use super::line::{Line, Lines};
use super::maze_file::{Form, MazeFile};
use super::reading::{Reading, Unsound};
use super::row::Row;
use super::table::{Margin, Table};
use crate::{MAX_SIDE, Moves};

/// A line of the header: its number, and its value.
type Field<'a> = (usize, &'a str);

/// Reads the map, or returns none if `lines` do not begin with its header.
pub(super) fn read(lines: &[Line], hints: &Hints) -> Option<Result<(MazeFile, Lines), MazeError>> {
    let end = lines.iter().take(50).position(|line| line.sample().eq_ignore_ascii_case("map"))?;
    let field = |name: &str| {
        lines[..end].iter().find_map(|line| {
            let (key, value) = line.sample().split_once([' ', '\t'])?;
            key.eq_ignore_ascii_case(name).then(|| (line.number, value.trim()))
        })
    };
    let (width, height, kind) = (field("width")?, field("height")?, field("type"));
    if let Some((line, name)) = kind.filter(|(_, name)| !name.eq_ignore_ascii_case("octile")) {
        return Some(Err(Cause::MapType(name.into()).at(line, 6)));
    }
    let first = width.0.min(height.0).min(kind.map_or(usize::MAX, |(line, _)| line));
    let map = read_grid(&lines[end + 1..], width, height, hints);
    Some(map.map(|(file, last)| (file, Lines { first, last })))
}

fn read_grid(
    lines: &[Line],
    width: Field,
    height: Field,
    hints: &Hints,
) -> Result<(MazeFile, usize), MazeError> {
    let side = |(line, text): Field| match text.parse::<f64>() {
        Ok(length) if length > MAX_SIDE as f64 => Err(Cause::TooLarge.at(line, 1)),
        Ok(length) if length >= 1.0 && length.fract() == 0.0 => Ok(length as usize),
        _ => Err(Cause::Malformed("the width and height must be whole numbers above 0".into())
            .at(line, 1)),
    };
    let (columns, count) = (side(width)?, side(height)?);
    let wrong = |(line, _), fact: String| Cause::WrongHeader(columns, count, fact).at(line, 1);
    let grid = lines.iter().skip_while(|line| line.is_blank()).take_while(|line| !line.is_blank());
    let rows: Vec<Row> = grid.map(|line| Row::packed(line.number, line.text)).collect();
    if rows.len() != count {
        return Err(wrong(height, format!("the grid has {} rows", rows.len())));
    }
    let (last, table) = (rows[count - 1].line, Table { rows, margin: Margin::Whitespace });
    let land = Legends::new(LAND, hints);
    let Reading { mut file, symbols, .. } =
        Reading::of(&table, &land, &[]).map_err(|why| match why {
            Unsound::Shape(error) => error,
            Unsound::Symbols(_) => unknown_symbol(&table, &land),
        })?;
    if file.grid.size().width() != columns {
        return Err(wrong(width, format!("its rows have {} cells", file.grid.size().width())));
    }
    if symbols.iter().any(|&s| s.eq_ignore_ascii_case(&'W') && hints.role(s).is_none()) {
        let plain = Hints::default();
        let water = Reading::of(&table, &Legends::new(WATER, &plain), &[]);
        file.water = water.ok().map(|reading| reading.file.grid);
    }
    (file.form, file.stated.moves) = (Form::MovingAi, Some(Moves::EIGHT));
    let why = "a Moving AI map has no start or goal, and no --scen FILE --row N supplies them";
    file.why_no_ends = Some(why.into());
    Ok((file, last))
}

fn unknown_symbol(table: &Table, legends: &Legends) -> MazeError {
    let found = table.inked().into_iter().find_map(|row| {
        let (x, symbol) = row.cells.chars().enumerate().find(|&(_, c)| !legends.knows(c))?;
        Some((symbol, Place { line: row.line, column: x + 1 }))
    });
    let Some((symbol, place)) = found else { return Cause::Empty.into() };
    let (why, advice) = ("is not one of a Moving AI map's", Vec::new());
    Cause::Symbol { symbol, place, why, advice }.at(place.line, place.column)
}
