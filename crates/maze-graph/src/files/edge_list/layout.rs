//! What a table's first rows show: its header, and which column holds what.

use super::numbers::parse;
use super::rows::Row;
use crate::Cause;
use crate::name::excerpt;

/// Headers for an edge's two ends, in lower case and without punctuation.
const FROM: &str = "from source src origin start tail u node1 nodea vertex1 city1 id1 parent von \
    quelle de desde origen origem départ depart origine da van från fra od z из от откуда 从 起点 始点 出発";
const TO: &str = "to target dst dest destination end goal head v node2 nodeb vertex2 city2 id2 child \
    nach ziel bis à a vers hasta hacia destino para arrivée arrivee destinazione naar till til do в до \
    куда 到 终点 終点 到着";

/// Headers for a cost that is not in the third column.
const COST_NAMES: [&str; 4] = ["cost", "weight", "length", "distance"];

/// How far down a header may be, under titles.
const MAX_TITLES: usize = 10;

pub(super) struct Layout {
    pub header: Option<Row>,
    /// How many rows come before the first edge.
    pub skipped: usize,
    /// The columns of an edge's tail and head.
    pub ends: [usize; 2],
    /// Whether the header has known words for the ends.
    pub is_named: bool,
}

impl Layout {
    pub fn of(rows: &[Row]) -> Layout {
        let margin = |row: &Row| row.cells().take_while(|cell| cell.is_empty()).count();
        let has_two = |row: &&Row| row.cells().filter(|cell| !cell.is_empty()).count() >= 2;
        let first = rows.iter().filter(has_two).map(margin).min().unwrap_or(0);
        let titles = rows.iter().take(MAX_TITLES).take_while(|row| !has_two(row)).count();
        let mut layout =
            Layout { header: None, skipped: titles, ends: [first, first + 1], is_named: false };
        for (index, row) in rows.iter().enumerate().take(MAX_TITLES).skip(titles) {
            let (below, named) = (&rows[index + 1..], named_ends(row));
            let ends = named.unwrap_or([first, first + 1]);
            let is_node =
                |cell: &str| below.iter().any(|row| ends.iter().any(|&end| row.cell(end) == cell));
            let names_a_node = ends.iter().any(|&end| is_node(row.cell(end)));
            let has_number = row.cells().skip(first + 2).any(is_cost);
            let is_above_numbers = |column| is_word(row.cell(column)) && is_numeric(below, column);
            let heads_costs = (first + 2..row.len()).any(is_above_numbers);
            if has_number {
                break;
            }
            if named.is_some()
                && (heads_costs || !names_a_node || row.cell(ends[0]).eq_ignore_ascii_case("from"))
            {
                return Layout {
                    header: Some(row.clone()),
                    skipped: index + 1,
                    ends,
                    is_named: true,
                };
            }
            if !names_a_node && (heads_costs || ends.into_iter().all(is_above_numbers)) {
                (layout.header, layout.skipped) = (Some(row.clone()), index + 1);
            }
        }
        layout
    }

    /// The column after the two ends.
    pub fn third(&self) -> usize {
        self.ends[0].max(self.ends[1]) + 1
    }

    /// The column of the costs, if there may be one. `rows` are the first edges.
    pub fn cost_column(&self, rows: &[Row], named: Option<&str>) -> Result<Option<usize>, Cause> {
        let third = self.third();
        let has_dictionaries = rows.iter().any(|row| row.cell(third).starts_with('{'));
        let Some(header) = self.header.as_ref().filter(|_| !has_dictionaries) else {
            let unnamed = |name| {
                Cause::WhichCost(format!(
                    "no column is named {}, since there is no header; give its number",
                    excerpt(name)
                ))
            };
            return match named.filter(|_| !has_dictionaries) {
                Some(name) => self.numbered(name).map(Some).ok_or_else(|| unnamed(name)),
                None => Ok(Some(third)),
            };
        };
        let others = || (0..header.len()).filter(|column| !self.ends.contains(column));
        let find = |name: &str| {
            others()
                .find(|&column| header.cell(column).to_lowercase() == name.trim().to_lowercase())
        };
        let which = |fault: String| {
            let names: Vec<_> =
                header.cells().filter(|cell| !cell.is_empty()).take(12).map(excerpt).collect();
            Cause::WhichCost(format!("{fault}; the columns are {}", names.join(", ")))
        };
        if let Some(name) = named {
            let column = find(name).or_else(|| self.numbered(name));
            return column
                .map(Some)
                .ok_or_else(|| which(format!("no column is named {}", excerpt(name))));
        }
        let is_id = |column| matches!(&plain(header.cell(column))[..], "" | "id" | "key" | "index");
        let has_digits = |column| rows.iter().any(|row| is_cost(row.cell(column)));
        let is_blank = || rows.iter().all(|row| row.cell(third).is_empty());
        if (!is_id(third) || header.cell(third).is_empty()) && has_digits(third) {
            return Ok(Some(third));
        }
        if let Some(column) = COST_NAMES.into_iter().find_map(find) {
            return Ok(Some(column));
        }
        let is_amount =
            |column| rows.iter().any(|row| row.cell(column).contains(|c: char| c.is_ascii_digit()));
        let numeric: Vec<_> =
            others().filter(|&column| !is_id(column) && has_digits(column)).collect();
        if let ([only], 3) = (&numeric[..], header.len()) {
            return Ok(Some(*only));
        }
        if !numeric.is_empty() {
            return Err(which(
                "the third column does not hold costs, so name the one that does".into(),
            ));
        }
        // Cells such as "5 km" are meant as costs, and are refused where they stand.
        Ok((is_blank() || !is_id(third) && is_amount(third)).then_some(third))
    }

    /// A column by its number, from 1.
    fn numbered(&self, name: &str) -> Option<usize> {
        name.parse::<usize>().ok()?.checked_sub(1).filter(|column| !self.ends.contains(column))
    }
}

fn plain(cell: &str) -> String {
    cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The columns that a header calls `from` and `to`, or the like. `from_node` counts as `from`.
fn named_ends(row: &Row) -> Option<[usize; 2]> {
    let is_among = |cell: &str, words: &str| {
        let cell = plain(cell);
        let is_suffix = |rest| {
            matches!(rest, "" | "id" | "node" | "nodeid" | "vertex" | "city" | "name" | "station")
        };
        words.split(' ').any(|word| cell.strip_prefix(word).is_some_and(is_suffix))
    };
    let from = row.cells().position(|cell| is_among(cell, FROM))?;
    let to = (0..row.len()).find(|&column| column != from && is_among(row.cell(column), TO))?;
    // A maze's title may be `from S to G` or `start (0,0) goal (4,4)`.
    let is_heading =
        |cell: &str| cell.is_empty() || cell.chars().filter(|c| c.is_alphabetic()).count() > 1;
    if !(from.min(to) + 1..from.max(to)).all(|column| is_heading(row.cell(column))) {
        return None;
    }
    // A row of single letters, such as `z a`, is an edge unless it is the usual `u v`.
    let is_letter = |column| row.cell(column).len() == 1;
    (!is_letter(from) || !is_letter(to) || [row.cell(from), row.cell(to)] == ["u", "v"])
        .then_some([from, to])
}

/// A number, or networkx's data.
pub(super) fn is_cost(cell: &str) -> bool {
    parse(cell).is_some() || cell.starts_with('{')
}

fn is_word(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && !is_cost(cell)
}

/// Whether most of a column's cells are numbers.
fn is_numeric(rows: &[Row], column: usize) -> bool {
    2 * rows.iter().filter(|row| is_cost(row.cell(column))).count() > rows.len()
}
