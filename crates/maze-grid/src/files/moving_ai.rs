//! The Moving AI benchmarks' `.map` files.

use super::dialect::MOVING_AI;
use super::draw::draw;
use super::layout::passing_note;
use super::row::Row;
use super::{Cause, Drawing, Form, MazeError, Symbols};
use crate::{MAX_SIDE, Moves};

/// Reads the map, or returns none if `rows` do not begin with its header.
pub(super) fn read(rows: &[Row], user: &Symbols) -> Option<Result<Drawing, MazeError>> {
    let end = rows.iter().take(50).position(|row| row.raw.trim().eq_ignore_ascii_case("map"))?;
    let field = |name: &str| {
        rows[..end].iter().find_map(|row| {
            let (key, value) = row.raw.trim().split_once([' ', '\t'])?;
            key.eq_ignore_ascii_case(name).then(|| (row.line, value.trim()))
        })
    };
    let (width, height) = (field("width")?, field("height")?);
    let header =
        [Some(width), Some(height), field("type")].map(|field| field.map(|(line, _)| line));
    let titles =
        rows[..end].iter().filter(|row| !row.is_blank() && !header.contains(&Some(row.line)));
    let notes = titles.map(passing_note).collect();
    Some(
        read_grid(&rows[end + 1..], width, height, user)
            .map(|map| Drawing { notes: [notes, map.notes].concat(), ..map }),
    )
}

fn read_grid(
    rows: &[Row],
    width: (usize, &str),
    height: (usize, &str),
    user: &Symbols,
) -> Result<Drawing, MazeError> {
    let side = |(line, text): (usize, &str)| match text.parse::<f64>() {
        Ok(length) if length > MAX_SIDE as f64 => Err(Cause::TooLarge.at(line, 1)),
        Ok(length) if length >= 1.0 && length.fract() == 0.0 => Ok(length as usize),
        _ => Err(Cause::Malformed("the width and height must be whole numbers above 0".into())
            .at(line, 1)),
    };
    let (columns, count) = (side(width)?, side(height)?);
    let wrong = |(line, _), fact: String| Cause::WrongHeader(columns, count, fact).at(line, 1);

    let rows = &rows[rows.iter().take_while(|row| row.is_blank()).count()..];
    let (grid, after) = rows.split_at(rows.iter().take_while(|row| !row.is_blank()).count());
    if grid.len() != count {
        return Err(wrong(height, format!("the grid has {} rows", grid.len())));
    }
    let mut drawing = draw(grid, MOVING_AI, user)?;
    if drawing.grid.size().width() != columns {
        return Err(wrong(width, format!("its rows have {} cells", drawing.grid.size().width())));
    }
    drawing.form = Form::MovingAi;
    drawing.stated.moves = Some(Moves::EIGHT);
    drawing.notes = after.iter().filter(|row| !row.is_blank()).map(passing_note).collect();
    Ok(drawing)
}
