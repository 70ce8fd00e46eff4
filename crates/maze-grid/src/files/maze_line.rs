//! A log's `maze` line, written and read.

use std::fmt;

use search_core::log::{Cause as LogCause, HeaderKind, Number};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Cause, Form, Hints, MazeError, MazeFile, log_rows};
use crate::tile::symbol_of;
use crate::{
    Cell, Charge, Choices, Convention, Grid, MAX_SIDE, Moves, Rules, Size, StepCosts, Tile,
};

/// How a log's search gets about on its maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// From a cell to its neighbours, as [`Rules::step`] allows.
    #[default]
    Steps,
    /// `"moves":"any"`: in straight lines, as [`Rules::line`] allows.
    AnyAngle,
    /// `"moves":"logged"`: as the log shows. The maze is only a backdrop.
    Logged,
}

/// A log's `maze` line, ready to serialise.
#[derive(Clone, Debug)]
pub struct MazeLine<'a> {
    grid: &'a Grid,
    start: Option<Cell>,
    goals: Vec<Cell>,
    rules: Rules,
    cells: Convention,
    motion: Motion,
}

impl<'a> MazeLine<'a> {
    /// The line for a problem. It leaves out a start that is `None`, and goals that are empty.
    pub fn new(
        grid: &'a Grid,
        start: impl Into<Option<Cell>>,
        goals: impl AsRef<[Cell]>,
        rules: &Rules,
        cells: Convention,
    ) -> Self {
        let (start, goals) = (start.into(), goals.as_ref().to_vec());
        MazeLine { grid, start, goals, rules: *rules, cells, motion: Motion::Steps }
    }

    /// The same line, for a search that gets about in this way.
    pub fn with_motion(self, motion: Motion) -> Self {
        MazeLine { motion, ..self }
    }

    /// The oldest version of the log that can hold this line.
    pub fn version(&self) -> u64 {
        let is_first = self.grid.has_only_digits()
            && self.goals.len() <= 1
            && (self.rules.charge, self.cells, self.motion) == Default::default();
        if is_first { 1 } else { 2 }
    }
}

impl Serialize for MazeLine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Rules { moves, corners, step_costs, charge } = self.rules;
        let pair = |&cell: &Cell| self.cells.pair(cell, self.grid.size().height());
        let mut line = serializer.serialize_map(None)?;
        line.serialize_entry("event", HeaderKind::Maze.name())?;
        line.serialize_entry("rows", &Rows(self.grid))?;
        if let Some(start) = &self.start {
            line.serialize_entry("start", &pair(start))?;
        }
        match &self.goals[..] {
            [] => {}
            [goal] => line.serialize_entry("goal", &pair(goal))?,
            goals => line.serialize_entry("goals", &goals.iter().map(pair).collect::<Vec<_>>())?,
        }
        match self.motion {
            Motion::Steps => {
                let names: Vec<_> = moves.directions().iter().map(|way| way.name()).collect();
                line.serialize_entry("moves", &names)?;
            }
            Motion::AnyAngle => line.serialize_entry("moves", "any")?,
            Motion::Logged => line.serialize_entry("moves", "logged")?,
        }
        line.serialize_entry("corners", corners.name())?;
        if step_costs != StepCosts::default() {
            line.serialize_entry("step_costs", &step_costs.numbers())?;
        }
        if charge != Charge::default() {
            line.serialize_entry("charge", charge.name())?;
        }
        if self.cells != Convention::default() {
            line.serialize_entry("cells", self.cells.name())?;
        }
        line.end()
    }
}

/// Strings of symbols if the costs are digits, and otherwise arrays of numbers.
struct Rows<'a>(&'a Grid);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.has_only_digits() {
            return serializer.collect_seq(self.0.byte_rows().map(|row| {
                let symbols = row.iter().map(|&byte| symbol_of(byte)).collect();
                String::from_utf8(symbols).expect("the symbols are ASCII")
            }));
        }
        serializer.collect_seq(self.0.rows().map(|row| row.map(Entry).collect::<Vec<_>>()))
    }
}

/// A tile in an array. A cost keeps every digit, so that the line states the very problem.
struct Entry(Tile);

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.cost() {
            f64::INFINITY => serializer.serialize_none(),
            whole if whole.fract() == 0.0 => Number(whole).serialize(serializer),
            cost => serializer.serialize_f64(cost),
        }
    }
}

/// What a log's `maze` line says.
#[derive(Clone, Debug)]
pub struct MazeHeader {
    /// Its grid, if it has `rows`.
    pub file: Option<MazeFile>,
    /// Its ends, its rules and its convention for cells.
    pub stated: Choices,
    /// How the search gets about.
    pub motion: Motion,
}

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    rows: Option<&'a RawValue>,
    start: Option<[f64; 2]>,
    goal: Option<[f64; 2]>,
    goals: Option<Vec<[f64; 2]>>,
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
    corners: Option<String>,
    step_costs: Option<[f64; 2]>,
    charge: Option<String>,
    cells: Option<String>,
}

/// Reads a log's `maze` line. Where it names no convention for cells, that of `hints` holds.
///
/// An error's place, and any line that its message names, count the rows.
pub fn read_maze_line(text: &str, hints: &Hints) -> Result<MazeHeader, MazeError> {
    let line: Line = serde_json::from_str(text)
        .map_err(|error| Cause::Malformed(LogCause::message_of(&error)))?;
    let (motion, moves) = line.moves.map(read_moves).transpose()?.unwrap_or_default();
    let step_costs = line.step_costs.map(|[straight, diagonal]| StepCosts::new(straight, diagonal));
    let mut stated = Choices {
        moves,
        corners: keyed("corners", line.corners.map(|name| name.parse()))?,
        step_costs: keyed("step_costs", step_costs)?,
        charge: keyed("charge", line.charge.map(|name| name.parse()))?,
        cells: keyed("cells", line.cells.map(|name| name.parse()))?,
        ..Choices::default()
    };
    let file = line.rows.map(|json| read_rows(json.get(), hints)).transpose()?;

    let convention = stated.cells.or(hints.cells).unwrap_or_default();
    let height = file.as_ref().map(|file| file.grid.size().height()).or(hints.height);
    let cell = |key, pair| read_cell(pair, convention, height).map_err(|why| bad(key, why));
    stated.start = line.start.map(|pair| cell("start", pair)).transpose()?;
    stated.goals = match (line.goal, line.goals) {
        (None, None) => Vec::new(),
        (Some(pair), None) => vec![cell("goal", pair)?],
        (None, Some(pairs)) if pairs.is_empty() => {
            return Err(bad("goals", "expected at least one cell").into());
        }
        (None, Some(pairs)) => {
            pairs.into_iter().map(|pair| cell("goals", pair)).collect::<Result<_, _>>()?
        }
        (Some(_), Some(_)) => return Err(bad("goals", "it replaces \"goal\"; keep one").into()),
    };
    let file = file.map(|file| MazeFile { stated: stated.clone(), ..file });
    Ok(MazeHeader { file, stated, motion })
}

fn bad(key: &str, why: impl fmt::Display) -> Cause {
    Cause::Malformed(format!("\"{key}\": {why}"))
}

/// An optional value, or an error that names its key.
fn keyed<T>(key: &str, value: Option<Result<T, impl fmt::Display>>) -> Result<Option<T>, Cause> {
    value.transpose().map_err(|why| bad(key, why))
}

fn read_moves(json: &RawValue) -> Result<(Motion, Option<Moves>), Cause> {
    let words = json.get().chars().take(200).filter(|c| !c.is_whitespace() && !"[]\"".contains(*c));
    let moves = match words.collect::<String>().to_lowercase().trim_end_matches(".0") {
        "any" => return Ok((Motion::AnyAngle, None)),
        "logged" => return Ok((Motion::Logged, None)),
        "" => "none".parse(),
        list => list.parse(),
    };
    Ok((Motion::Steps, keyed("moves", Some(moves))?))
}

fn read_cell(
    pair: [f64; 2],
    convention: Convention,
    height: Option<usize>,
) -> Result<Cell, String> {
    if convention == Convention::XUp && height.is_none() {
        return Err("y counts from the bottom, and there are no \"rows\" to count from".into());
    }
    let is_whole = pair.iter().all(|number| number.fract() == 0.0);
    let cell = convention.cell(pair.map(|number| number as i64), height.unwrap_or(0));
    cell.filter(|_| is_whole).ok_or_else(|| {
        let name = convention.name().to_uppercase();
        format!("expected a cell of the maze as {name}, each a whole number from 0, such as 7,3")
    })
}

fn read_rows(json: &str, hints: &Hints) -> Result<MazeFile, MazeError> {
    if let Some(rows) = cost_rows(json) {
        return Ok(MazeFile::new(read_costs(&rows)?, Form::Other));
    }
    log_rows::read(json, hints)
}

/// The text of each row, if these are arrays with a `null` or a cost that is not a digit. Digits
/// alone are symbols, as in a 0/1 matrix.
fn cost_rows(json: &str) -> Option<Vec<&str>> {
    if json.contains('"') || memchr::memchr_iter(b'[', json.as_bytes()).nth(MAX_SIDE + 1).is_some()
    {
        return None;
    }
    let inside = json.strip_prefix('[')?.strip_suffix(']')?;
    let rows = inside.trim_end().split_terminator(']');
    let rows =
        rows.map(|row| row.trim_start_matches([',', ' ', '\t', '\r', '\n']).strip_prefix('['));
    let rows: Vec<&str> = rows.collect::<Option<_>>()?;
    let is_cost = |entry: &str| {
        let is_digit = |number: f64| number.fract() == 0.0 && number <= 9.0;
        entry.len() > 1 && entry.parse().map_or(entry == "null", |number| !is_digit(number))
    };
    rows.iter().flat_map(|row| row.split(',').map(str::trim)).any(is_cost).then_some(rows)
}

fn read_costs(rows: &[&str]) -> Result<Grid, MazeError> {
    let width_of = |row: &str| if row.trim().is_empty() { 0 } else { row.split(',').count() };
    let expected = width_of(rows[0]);
    if let Some(odd) = rows.iter().position(|row| width_of(row) != expected) {
        let (line, cells) = (odd + 1, width_of(rows[odd]));
        let cause = Cause::Uneven { line, cells, other: 1, expected };
        return Err(cause.at(line, cells.min(expected) + 1));
    }
    let mut grid =
        Grid::filled(Size::new(expected, rows.len()).ok_or(Cause::TooLarge)?, Tile::WALL);
    for (y, row) in rows.iter().enumerate() {
        for (x, entry) in row.split(',').map(str::trim).enumerate() {
            let tile = match entry.parse::<f64>() {
                Ok(-1.0) => Some(Tile::WALL),
                Ok(cost) => Tile::ground(cost),
                Err(_) => (entry == "null").then_some(Tile::WALL),
            };
            let Some(tile) = tile else {
                let (least, most) = Tile::COSTS.into_inner();
                let why =
                    format!("{entry:.40} is not a cost from {least} to {most}, or null for a wall");
                return Err(Cause::Malformed(why).at(y + 1, x + 1));
            };
            grid.set(Cell::new(x as u16, y as u16), tile);
        }
    }
    Ok(grid)
}
