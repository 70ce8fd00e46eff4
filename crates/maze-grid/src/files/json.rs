//! Mazes in JSON: an array of rows, and a log's `maze` line.

use std::borrow::Cow;
use std::fmt;

use search_core::log::Cause as LogCause;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::dialect::DIALECTS;
use super::draw::draw;
use super::row::{Row, symbol_of};
use super::{Cause, Drawing, Form, MazeError, Symbols};
use crate::{Cell, Choices, MAX_SIDE, StepCosts};

/// An array that is refused as soon as it is longer than a grid's side.
struct Side<'a>(Vec<&'a RawValue>);

impl<'de: 'a, 'a> Deserialize<'de> for Side<'a> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_seq(Side(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Side<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut items: S) -> Result<Self, S::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == MAX_SIDE {
                return Err(Error::custom(Cause::TooLarge));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}

/// A row is a string, or an array of digits and one-symbol strings.
fn cells_of(row: &RawValue) -> Result<Cow<'_, str>, Cause> {
    #[derive(Deserialize)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    if row.get().starts_with('"') {
        let Text(text) = serde_json::from_str(row.get()).map_err(cause_of)?;
        return Ok(match text {
            Cow::Borrowed(text) => text.into(),
            Cow::Owned(text) => text.trim_end_matches(['\r', '\n']).to_owned().into(),
        });
    }
    let Side(cells) = serde_json::from_str(row.get()).map_err(cause_of)?;
    let symbol = |cell: &&RawValue| {
        let text = serde_json::from_str(cell.get()).map_or(cell.get().into(), |Text(text)| text);
        symbol_of(&text).ok_or_else(|| Cause::not_a_symbol(cell.get()))
    };
    cells.iter().map(symbol).collect::<Result<String, _>>().map(Cow::from)
}

fn cause_of(error: serde_json::Error) -> Cause {
    Cause::Malformed(LogCause::message_of(&error))
}

/// Splits a text into what comes before a JSON array of rows, those rows, and what comes after.
pub(super) fn split_array(text: &str) -> Result<(&str, Vec<Row<'_>>, &str), MazeError> {
    let opens_rows = |&(at, _): &(usize, &str)| {
        let (before, after) =
            (text[..at].trim_end_matches([' ', '\t']), text[at + 1..].trim_start());
        (before.is_empty() || before.ends_with('\n')) && after.starts_with(['[', '"'])
    };
    let Some((start, _)) = text.match_indices('[').take(100).find(opens_rows) else {
        return Ok((text, Vec::new(), ""));
    };
    let lines_in = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
    let mut line = lines_in(&text[..start]) + 1;
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Side>();
    let Side(items) = values.next().ok_or(Cause::Empty)?.map_err(|error| {
        let (line, column) = (line + error.line().max(1) - 1, error.column());
        Cause::Malformed(format!("this is not a JSON array: {}", cause_of(error))).at(line, column)
    })?;

    let mut rows = Vec::new();
    let mut counted = start;
    for item in items {
        let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
        line += lines_in(&text[counted..offset]);
        counted = offset;
        let cells = cells_of(item).map_err(|cause| cause.at(line, 1))?;
        rows.push(Row { line, raw: item.get(), cells });
    }
    Ok((&text[..start], rows, &text[start + values.byte_offset()..]))
}

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    rows: Option<Side<'a>>,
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
pub fn read_maze_line(text: &str, user: &Symbols) -> Result<(Option<Drawing>, Choices), MazeError> {
    let line: Line = serde_json::from_str(text).map_err(cause_of)?;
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

    let Some(Side(items)) = line.rows else { return Ok((None, stated)) };
    let row = |(line, item)| Ok(Row { cells: cells_of(item)?, ..Row::plain(line, item.get()) });
    let mut rows = (1..).zip(items).map(row).collect::<Result<Vec<_>, Cause>>()?;
    // Splitting a file on newlines leaves an empty last row.
    while rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    let drawing = draw(&rows, DIALECTS, user)?;
    Ok((Some(Drawing { stated, form: Form::Other, notes: Vec::new(), ..drawing }), stated))
}
