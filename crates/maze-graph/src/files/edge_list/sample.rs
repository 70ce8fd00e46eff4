//! Judging a table by its beginning: how it is laid out, and whether it is an edge list at all.

use super::layout::{Layout, is_cost};
use super::rows::{self, Row, Rows};
use crate::files::text::{HEAD, small_integer};

/// The beginning of a table.
pub(super) struct Sample {
    pub delimiter: u8,
    pub layout: Layout,
    rows: Vec<Row>,
}

impl Sample {
    pub fn of(head: &[u8]) -> Sample {
        let last_line =
            head.iter().rposition(|byte| b"\r\n".contains(byte)).filter(|_| head.len() == HEAD);
        let head = &head[..last_line.unwrap_or(head.len())];
        let delimiter = rows::delimiter(head);
        let text = String::from_utf8_lossy(head);
        let (mut reader, mut rows, mut row) =
            (Rows::new(text.as_bytes(), delimiter), Vec::new(), Row::default());
        while let Ok(true) = reader.next(&mut row) {
            rows.push(row.clone());
        }
        Sample { delimiter, layout: Layout::of(&rows), rows }
    }

    pub fn edges(&self) -> &[Row] {
        &self.rows[self.layout.skipped..]
    }

    /// Whether more than this share of the rows are two ends, and then a cost or nothing.
    fn has_edges(&self, share: f64) -> bool {
        let Layout { ends, header, .. } = &self.layout;
        let is_end =
            |cell: &str| cell.contains(char::is_alphanumeric) && !cell.starts_with(['{', '[', '<']);
        let is_edge = |row: &&Row| {
            let third = row.cell(self.layout.third());
            let has_cost =
                third.is_empty() || is_cost(third) || header.is_some() && row.cells().any(is_cost);
            ends.iter().all(|&end| is_end(row.cell(end))) && has_cost
        };
        self.edges().iter().filter(is_edge).count() as f64 > share * self.edges().len() as f64
    }

    /// Moving AI's maps and scenarios, and pictures in text, open with rows of two words.
    fn is_another_format(&self) -> bool {
        self.rows.first().is_some_and(|row| {
            let mut words = row.cells().flat_map(str::split_whitespace);
            match (words.next().unwrap_or("").to_lowercase().as_str(), words.next()) {
                ("type", Some(kind)) => kind.starts_with("octile"),
                ("version" | "height" | "width", Some(number)) => is_cost(number),
                ("p1" | "p2" | "p3", None) => true,
                (first, _) => first.starts_with(['{', '[', '<']),
            }
        })
    }

    /// The first row, if it may count the nodes and the edges, as in programming contests.
    pub fn declared_edges(&self) -> Option<u64> {
        let (first, rest) = self.edges().split_first()?;
        let has_cost = |row: &Row| !row.cell(2).is_empty();
        if self.layout.header.is_some()
            || has_cost(first)
            || rest.is_empty()
            || !rest.iter().all(has_cost)
        {
            return None;
        }
        small_integer(first.cell(0).as_bytes()).and(small_integer(first.cell(1).as_bytes()))
    }
}

pub(in crate::files) fn is_possible(head: &[u8]) -> bool {
    let sample = Sample::of(head);
    is_text(head)
        && !sample.is_another_format()
        && (sample.layout.is_named || sample.has_edges(0.49))
}

/// Whether it has a header that names the ends, or else names that no maze has as its cells.
pub(in crate::files) fn is_certain(head: &[u8]) -> bool {
    let sample = Sample::of(head);
    let edges = sample.edges();
    if !is_text(head) || sample.is_another_format() || !sample.has_edges(0.6) {
        return false;
    }
    let has_names = |&column: &usize| {
        2 * edges.iter().filter(|row| is_name(row.cell(column))).count() >= edges.len()
    };
    // A maze's title looks like an edge, and its rows like comments or titles.
    let is_drawn = |line: &&str| {
        line.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c))
            && !line.split(|c: char| !c.is_alphanumeric()).any(is_name)
    };
    let drawn = String::from_utf8_lossy(head).split(['\r', '\n']).filter(is_drawn).count();
    sample.layout.is_named || drawn < edges.len() && sample.layout.ends.iter().all(has_names)
}

fn is_text(head: &[u8]) -> bool {
    head.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace())
}

/// Whether a cell is a few words, and not a number, a run of a maze's symbols or a word for a tile.
fn is_name(cell: &str) -> bool {
    const TILES: [&str; 10] =
        ["true", "false", "nan", "na", "null", "none", "wall", "open", "free", "floor"];
    let is_symbol = |c: char| !c.is_alphanumeric() || "SGEFXWTOBsgxo01".contains(c);
    cell.chars().filter(|c| c.is_alphanumeric()).count() >= if cell.is_ascii() { 2 } else { 1 }
        && cell.contains(char::is_alphabetic)
        && cell.split_whitespace().count() <= 5
        && !is_cost(cell)
        && !cell.chars().all(is_symbol)
        && !TILES.iter().any(|tile| tile.eq_ignore_ascii_case(cell))
}
