//! A log's `maze` line.

use std::fmt;

use search_core::log::Cause as LogCause;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::blame::blame;
use super::choose::{Refusal, read_quoted};
use super::dialect::{DIALECTS, Legends};
use super::{Cause, Form, Hints, MazeError, MazeFile, literal};
use crate::{Cell, Choices, StepCosts};

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    rows: Option<&'a RawValue>,
    start: Option<[f64; 2]>,
    goal: Option<[f64; 2]>,
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
    corners: Option<String>,
    step_costs: Option<[f64; 2]>,
}

/// Reads a log's `maze` line: its grid, if it has `rows`, and what else it states.
///
/// An error's place, and any line that its message names, count the rows.
pub fn read_maze_line(text: &str, hints: &Hints) -> Result<(Option<MazeFile>, Choices), MazeError> {
    let line: Line = serde_json::from_str(text)
        .map_err(|error| Cause::Malformed(LogCause::message_of(&error)))?;
    let bad = |key: &str, why: &dyn fmt::Display| Cause::Malformed(format!("\"{key}\": {why}"));
    let cell = |key, pair: Option<[f64; 2]>| {
        let parsed = pair.map(|[x, y]| format!("{x},{y}").parse::<Cell>());
        parsed.transpose().map_err(|why| bad(key, &why))
    };
    let moves = line.moves.map(|json| {
        let words =
            json.get().chars().take(200).filter(|c| !c.is_whitespace() && !"[]\"".contains(*c));
        match words.collect::<String>().trim_end_matches(".0") {
            "" => "none".parse(),
            list => list.parse(),
        }
    });
    let corners = line.corners.map(|name| name.parse());
    let step_costs = line.step_costs.map(|[straight, diagonal]| StepCosts::new(straight, diagonal));
    let stated = Choices {
        start: cell("start", line.start)?,
        goal: cell("goal", line.goal)?,
        moves: moves.transpose().map_err(|why| bad("moves", &why))?,
        corners: corners.transpose().map_err(|why| bad("corners", &why))?,
        step_costs: step_costs.transpose().map_err(|why| bad("step_costs", &why))?,
    };

    let Some(json) = line.rows else { return Ok((None, stated)) };
    let mut rows = literal::rows_of(json.get())?;
    // Splitting a file on newlines leaves an empty last row.
    while rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    let legends = Legends::new(DIALECTS, &hints.symbols);
    let file = read_quoted(rows.clone(), hints, &legends).map_err(|refusal| match refusal {
        Refusal::Other(error) => error,
        Refusal::Symbols(table, symbols) => {
            blame(&table, &symbols, &legends, &hints.symbols, |symbols| {
                read_quoted(rows.clone(), hints, &Legends::new(DIALECTS, &symbols)).ok()
            })
        }
    })?;
    // In a log, 1 is always a wall.
    Ok((Some(MazeFile { stated, form: Form::Other, notes: Vec::new(), ..file }), stated))
}
