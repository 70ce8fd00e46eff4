//! The tests that a reading must pass, beyond having a legend and even rows.

use super::border::flood;
use super::candidate::{Candidate, longest_wall};
use super::dialect::{BOX_DRAWING, Legends};
use super::error::Cause;
use super::hints::Hints;
use super::line::states;
use super::reading::{Reading, Unsound};
use super::row::{NUMBER, Row, Separator};
use super::stacked::stacked_mazes;
use super::symbols::WALL;
use super::table::Margin;
use crate::{Grid, Moves, Rules};

type Test = fn(&Candidate, &Reading, &Hints) -> Result<(), Unsound>;

const TESTS: [Test; 6] = [
    matches_its_size_line,
    spaces_separate_something,
    numbers_are_not_runs_of_cells,
    ones_are_not_walls_among_dots,
    walls_are_cells,
    is_one_maze,
];

/// The candidate's reading, if it passes every test.
pub(super) fn sound_reading<'a>(
    candidate: &Candidate,
    hints: &Hints,
    legends: &Legends<'a>,
) -> Result<Reading<'a>, Unsound> {
    let omitted = &candidate.omitted;
    let size = if omitted.size.is_empty() { &omitted.possible_size } else { &omitted.size };
    let reading = Reading::of(&candidate.table, legends, size)?;
    for test in TESTS {
        test(candidate, &reading, hints)?;
    }
    Ok(reading)
}

fn matches_its_size_line(
    candidate: &Candidate,
    reading: &Reading,
    _: &Hints,
) -> Result<(), Unsound> {
    let (stated, size) = (&candidate.omitted.size, reading.file.grid.size());
    if stated.is_empty() || states(stated, size.width(), size.height()) {
        return Ok(());
    }
    Err(Unsound::Shape(Cause::WrongSize(size).at(candidate.lines.first - 1, 1)))
}

/// With spaces as the only ground, it takes walls side by side to suggest that they also separate.
fn spaces_separate_something(
    candidate: &Candidate,
    reading: &Reading,
    hints: &Hints,
) -> Result<(), Unsound> {
    let Reading { file, legend, symbols } = reading;
    let has_ground = symbols.iter().any(|&symbol| symbol != ' ' && legend.is_ground(symbol));
    if candidate.separator != Separator::Space || hints.separator.is_some() || has_ground {
        return Ok(());
    }
    let is_in_columns = candidate.table.margin == Margin::Whitespace;
    let is_wide = file.grid.size().width() >= 3 || longest_wall(&candidate.table) >= 2;
    blame_symbols_if(!(is_in_columns && has_walls(reading) && is_wide), reading)
}

/// Spaces also cut `111 111`, and `2 1011` with its row's number, into what look like costs.
fn numbers_are_not_runs_of_cells(
    candidate: &Candidate,
    reading: &Reading,
    hints: &Hints,
) -> Result<(), Unsound> {
    let rows = &candidate.table.rows;
    if candidate.separator != Separator::Space
        || hints.separator.is_some()
        || !reading.symbols.contains(&NUMBER)
    {
        return Ok(());
    }
    let is_ones = |number: &f64| number.to_string().bytes().all(|byte| byte == b'1');
    let has_only_ones = rows.iter().flat_map(|row| &row.numbers).all(is_ones)
        && !reading.symbols.iter().any(|symbol| ('2'..='9').contains(symbol));
    let ends_in_a_run = |row: &Row| {
        row.is_blank()
            || row.width() <= 2
                && row.numbers.last().is_some_and(|n| *n >= 100.0 && n.fract() == 0.0)
    };
    if !has_only_ones && !rows.iter().all(ends_in_a_run) {
        return Ok(());
    }
    let doubt = "each number may be a cost, or a run of cells".into();
    let flags = ["--separator space", "--separator none"].map(String::from);
    Err(Unsound::Shape(Cause::Doubt(doubt, flags).at(candidate.lines.first, 1)))
}

/// Beside dots, a 1 that cost 1 would be written as a dot too.
fn ones_are_not_walls_among_dots(
    candidate: &Candidate,
    reading: &Reading,
    hints: &Hints,
) -> Result<(), Unsound> {
    let is_ones_and_dots = reading.symbols.iter().filter(|c| !c.is_alphabetic()).eq(&['.', '1']);
    let is_settled = has_walls(reading) || hints.role('1').is_some() || candidate.is_array;
    blame_symbols_if(is_ones_and_dots && !is_settled, reading)
}

/// Box-drawing characters may stand for the corners of cells, with passages between lines that do
/// not meet. Taken as walls, they then cut the ground into pieces.
fn walls_are_cells(candidate: &Candidate, reading: &Reading, _: &Hints) -> Result<(), Unsound> {
    const GOES_DOWN: &str = "│┌┐├┤┬┼╷╭╮┃┏┓┣┫┳╋╻║╔╗╠╣╦╬";
    let has_passage = |[above, below]: &[Row; 2]| {
        let mut pairs = above.cells.chars().zip(below.cells.chars());
        pairs.any(|(a, b)| !a.is_ascii() && !b.is_ascii() && !GOES_DOWN.contains(a))
    };
    if *reading.legend.dialect == BOX_DRAWING
        && candidate.table.rows.array_windows().any(has_passage)
        && is_in_pieces(&reading.file.grid)
    {
        return Err(Unsound::Shape(Cause::ThinWalls.at(candidate.lines.first, 1)));
    }
    Ok(())
}

fn is_one_maze(candidate: &Candidate, reading: &Reading, hints: &Hints) -> Result<(), Unsound> {
    if hints.lines.is_some() || candidate.is_array || !candidate.omitted.size.is_empty() {
        return Ok(());
    }
    match stacked_mazes(&candidate.table, &reading.file) {
        Some([first, second]) => {
            Err(Unsound::Shape(Cause::TwoMazes(first, second).at(second.first, 1)))
        }
        None => Ok(()),
    }
}

fn blame_symbols_if(is_unsound: bool, reading: &Reading) -> Result<(), Unsound> {
    if is_unsound { Err(Unsound::Symbols(reading.symbols.clone())) } else { Ok(()) }
}

fn has_walls(reading: &Reading) -> bool {
    reading.symbols.iter().any(|&symbol| reading.legend.role(symbol) == Some(WALL))
}

fn is_in_pieces(grid: &Grid) -> bool {
    let size = grid.size();
    let Some(first) = size.cells().find(|&cell| grid.is_open(cell)) else { return true };
    let is_reached = flood(grid, &Rules::new(Moves::FOUR), first);
    size.cells().any(|cell| grid.is_open(cell) && !is_reached[size.index(cell)])
}
