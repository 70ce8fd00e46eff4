//! Telling a file's grid from the titles, notes and size lines around it.

use std::ops::Range;

use super::dialect::{DIALECTS, Legend};
use super::draw::draw;
use super::row::{Row, symbols_in};
use super::symbols::Role;
use super::{Cause, Drawing, MazeError, Symbols};
use crate::Size;

/// Reads the grid among `rows`, and reports each line that it passes over.
pub(super) fn read_among(rows: &[Row], user: &Symbols) -> Result<Drawing, MazeError> {
    let grid = grid_range(rows, user).ok_or(Cause::Empty)?;
    let body = single_spaced(&rows[grid.clone()]);
    let (size_lines, mut drawing) = read_after_size_lines(&body, user)?;
    let passed_over = rows[..grid.start].iter().chain(&body[..size_lines]).chain(&rows[grid.end..]);
    let notes = passed_over.filter(|row| !row.is_blank()).map(passing_note);
    drawing.notes.splice(..0, notes);
    Ok(drawing)
}

/// Printing lines that already end in a newline leaves an empty one after each. Where spaces are
/// ground those could be rows, unless the others all begin with a wall.
fn single_spaced<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let alternates = rows.iter().enumerate().all(|(n, row)| row.raw.is_empty() == (n % 2 == 1));
    let filled = rows.iter().step_by(2);
    let is_walled = |row: &Row| row.cells.starts_with(['#', 'X', '█', '%', '+', '|']);
    let has_ground = || filled.clone().any(|row| row.cells.contains(['.', '0']));
    if rows.len() >= 5 && alternates && (has_ground() || filled.clone().all(is_walled)) {
        return filled.cloned().collect();
    }
    rows.to_vec()
}

pub(super) fn passing_note(row: &Row) -> String {
    let shown: String = row.raw.trim().chars().take(60).collect();
    format!("passed over line {}, which is not a row of the grid: {shown:?}", row.line)
}

/// Finds the paragraph that is most like a grid, and takes in every other that has a row like its.
fn grid_range(rows: &[Row], user: &Symbols) -> Option<Range<usize>> {
    let mut paragraphs = Vec::new();
    let mut start = 0;
    for run in rows.chunk_by(|a, b| a.is_blank() == b.is_blank()) {
        if !run[0].is_blank() {
            paragraphs.push(start..start + run.len());
        }
        start += run.len();
    }
    if paragraphs.len() < 2 {
        return paragraphs.pop();
    }

    let legends: Vec<_> = Legend::all(DIALECTS, user).collect();
    let symbols = |rows: &[Row]| symbols_in(rows.iter().map(|row| row.cells.trim()));
    let is_tile =
        |c: char| c != ' ' && legends.iter().any(|l| matches!(l.role(c), Some(Role::Tile(_))));
    let likeness = |range: &&Range<usize>| {
        let rows = &rows[(*range).clone()];
        // A rule under a title is made of grid symbols too, but it has no company.
        let mostly_tiles = |row: &&Row| {
            let sample = || row.cells.chars().filter(|&c| c != ' ').take(64);
            2 * sample().filter(|&c| is_tile(c)).count() >= sample().count()
        };
        let alike = rows.iter().filter(mostly_tiles).count();
        (alike, alike == rows.len(), symbols(rows).len())
    };
    let body = paragraphs.iter().max_by_key(likeness)?.clone();

    let last = &rows[body.end - 1];
    let known = symbols(&rows[body.start + (body.len() - 1).min(2)..body.end]);
    let belongs = |row: &Row, is_prose: bool| {
        let cells = row.cells.trim();
        let as_wide = cells.chars().count() == last.cells.trim().chars().count();
        let together: Vec<_> = known.iter().copied().chain(symbols_in([cells])).collect();
        let is_number = cells.chars().all(|c| c.is_ascii_digit() || c == ' ');
        let familiar = cells.chars().filter(|c| *c != ' ' && known.contains(c)).count();
        // A row with a slip in it is still a row: better an error than a smaller maze.
        !is_prose
            && legends.iter().any(|legend| legend.explains(&together))
            && (as_wide || !is_number)
            || as_wide && 2 * familiar > cells.chars().count()
    };
    let in_grid = |range: &&Range<usize>| {
        let rows = &rows[(*range).clone()];
        let is_strange =
            |c: &char| c.is_alphabetic() && legends.iter().all(|l| l.role(*c).is_none());
        let is_prose = symbols(rows).iter().any(is_strange);
        **range == body || rows.iter().any(|row| belongs(row, is_prose))
    };
    Some(paragraphs.iter().find(in_grid)?.start..paragraphs.iter().rfind(in_grid)?.end)
}

/// Reads `rows` whole or, failing that, without up to two first lines that state the grid's size.
fn read_after_size_lines(rows: &[Row], user: &Symbols) -> Result<(usize, Drawing), MazeError> {
    let whole = draw(rows, DIALECTS, user);
    let mut error = match whole {
        Ok(drawing) => return Ok((0, drawing)),
        Err(error) => error,
    };
    let mut numbers = Vec::new();
    for (taken, row) in (1..rows.len()).zip(rows).take(2) {
        let Some(more) = size_numbers(row.raw) else { break };
        numbers.extend(more);
        let is_odd_one =
            row.cells.trim().chars().count() != rows[rows.len() - 1].cells.trim().chars().count();
        match draw(&rows[taken..], DIALECTS, user) {
            Ok(drawing) if states(&numbers, drawing.grid.size()) => return Ok((taken, drawing)),
            Ok(drawing) => error = Cause::WrongSize(drawing.grid.size()).at(row.line, 1),
            Err(below) if is_odd_one => error = below,
            Err(_) => {}
        }
    }
    Err(error)
}

/// The numbers of a line such as `5 11`, `11x5` or `width: 11`.
fn size_numbers(line: &str) -> Option<Vec<usize>> {
    const WORDS: [&str; 9] = ["", "x", "size", "width", "height", "rows", "cols", "columns", "by"];
    // A table's row can have two numbers too, but only with empty cells among them.
    let has_gap = || line.trim_end_matches([',', ';']).split([',', ';']).any(str::is_empty);
    if line.len() > 64 || line.contains(['#', '.']) || has_gap() {
        return None;
    }
    let lower = line.to_lowercase();
    let is_plain = lower.split(|c: char| !c.is_alphabetic()).all(|word| WORDS.contains(&word));
    let digits = lower.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<usize> = digits.map(str::parse).collect::<Result<_, _>>().ok()?;
    (is_plain && (1..=2).contains(&numbers.len())).then_some(numbers)
}

fn states(numbers: &[usize], size: Size) -> bool {
    let (width, height) = (size.width(), size.height());
    numbers == [width, height]
        || numbers == [height, width]
        || numbers == [width] && width == height
}
