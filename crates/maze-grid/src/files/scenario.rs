//! The Moving AI benchmarks' `.scen` files: queries with their published costs.

use std::io::{BufRead, Read};
use std::sync::Arc;

use super::line::split_lines;
use super::{Cause, MazeError};
use crate::Cell;

const MAX_ROWS: usize = 5_000_000;
const MAX_LINE: u64 = 1 << 20;

/// One row of a scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The map's path as the file gives it, which is often stale.
    pub map: Arc<str>,
    /// The map's width and height as the file gives them.
    pub map_size: (usize, usize),
    /// Where the path begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The published least cost, with 8 moves and corners avoided.
    pub cost: f64,
}

impl Query {
    /// How far a cost may be from the published one, which has six digits or two decimals.
    pub fn tolerance(&self) -> f64 {
        if self.cost < 10_000.0 { 0.0051 } else { self.cost * 5.1e-6 }
    }
}

/// Reads every row of a scenario from UTF-8 `input`.
pub fn read_scenario(mut input: impl BufRead) -> Result<Vec<Query>, MazeError> {
    let mut queries: Vec<Query> = Vec::new();
    let mut bytes = Vec::new();
    let mut number = 0;
    while input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? > 0 {
        for line in split_lines(&String::from_utf8_lossy(&bytes)) {
            number += 1;
            if number > MAX_ROWS {
                return Err(Cause::Malformed(format!(
                    "a scenario may have at most {MAX_ROWS} lines"
                ))
                .into());
            }
            let line = line.trim();
            if !line.is_empty() && !line.to_ascii_lowercase().starts_with("version") {
                let query = parse_row(line, number, queries.last());
                queries.push(query.map_err(|why| Cause::Scenario(why).at(number, 1))?);
            }
        }
        bytes.clear();
    }
    if queries.is_empty() {
        return Err(Cause::Scenario("there are no rows").into());
    }
    Ok(queries)
}

fn parse_row(text: &str, line: usize, previous: Option<&Query>) -> Result<Query, &'static str> {
    // A map's name may hold spaces, so the numbers are counted from the end.
    let fields: Vec<&str> = text.split_ascii_whitespace().collect();
    let [_bucket, name @ .., width, height, sx, sy, gx, gy, cost] = &fields[..] else {
        return Err("this row has too few fields");
    };
    if name.is_empty() {
        return Err("this row has too few fields");
    }
    let whole = |field: &str| {
        field.parse::<u16>().map_err(|_| "a size or a position is not a whole number in range")
    };
    let name = name.join(" ");
    Ok(Query {
        line,
        map: previous
            .map(|query| query.map.clone())
            .filter(|map| **map == name)
            .unwrap_or_else(|| name.into()),
        map_size: (whole(width)?.into(), whole(height)?.into()),
        start: Cell::new(whole(sx)?, whole(sy)?),
        goal: Cell::new(whole(gx)?, whole(gy)?),
        cost: cost
            .parse()
            .ok()
            .filter(|cost| (0.0..1e15).contains(cost))
            .ok_or("the length is not a cost")?,
    })
}
