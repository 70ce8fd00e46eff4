//! Edge lists, as spreadsheets, networkx and people write them.

mod layout;
mod numbers;
mod rows;

use std::io::Read;

use self::layout::{Layout, is_cost};
use self::numbers::{Column, dictionary};
use self::rows::{Row, Rows};
use super::HEAD;
use super::attributes::{CostTally, number};
use super::text::small_integer;
use crate::name::excerpt;
use crate::{Builder, Cause, GraphError, GraphFile};

/// The beginning of a table.
struct Sample {
    delimiter: u8,
    layout: Layout,
    rows: Vec<Row>,
}

impl Sample {
    fn of(head: &[u8]) -> Sample {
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

    fn edges(&self) -> &[Row] {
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
    fn declared_edges(&self) -> Option<u64> {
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

pub(super) fn is_possible(head: &[u8]) -> bool {
    let sample = Sample::of(head);
    !sample.is_another_format() && (sample.layout.is_named || sample.has_edges(0.49))
}

/// Whether it has a header that names the ends, or else names that no maze has as its cells.
pub(super) fn is_certain(head: &[u8]) -> bool {
    let sample = Sample::of(head);
    let has_names = |&column: &usize| {
        let names = sample.edges().iter().filter(|row| is_name(row.cell(column)));
        2 * names.count() >= sample.edges().len()
    };
    let is_named = sample.layout.is_named && sample.edges().iter().any(|row| row.len() >= 2);
    !sample.is_another_format()
        && (is_named || sample.has_edges(0.6) && sample.layout.ends.iter().all(has_names))
}

/// Whether a cell is a word, and not a number, a run of a maze's symbols or a word for a tile.
fn is_name(cell: &str) -> bool {
    const TILES: [&str; 10] =
        ["true", "false", "nan", "na", "null", "none", "wall", "open", "free", "floor"];
    let is_symbol = |c: char| !c.is_alphanumeric() || "SGEFXWTOBsgxo01".contains(c);
    cell.chars().filter(|c| c.is_alphanumeric()).count() >= if cell.is_ascii() { 2 } else { 1 }
        && cell.contains(char::is_alphabetic)
        && !is_cost(cell)
        && !cell.chars().all(is_symbol)
        && !TILES.iter().any(|tile| tile.eq_ignore_ascii_case(cell))
}

pub(super) fn read(
    input: &mut dyn Read,
    is_directed: bool,
    named: Option<&str>,
) -> Result<GraphFile, GraphError> {
    let mut head = Vec::new();
    input.take(HEAD as u64).read_to_end(&mut head).map_err(Cause::Io)?;
    let sample = Sample::of(&head);
    let (layout, declared_edges) = (&sample.layout, sample.declared_edges());
    let mut reader = Reader {
        builder: Builder::new(is_directed),
        ends: layout.ends,
        cost_column: layout.cost_column(sample.edges(), named)?,
        named,
        delimiter: sample.delimiter,
        costs: Column::default(),
        tally: CostTally::default(),
        first_blank: None,
    };
    let (mut rows, mut row) =
        (Rows::new(head.as_slice().chain(input), sample.delimiter), Row::default());
    for _ in 0..layout.skipped + usize::from(declared_edges.is_some()) {
        rows.next(&mut row)?;
    }
    let last_skipped = row.line;
    while rows.next(&mut row)? {
        reader.add(&row).map_err(|cause| cause.at(row.line))?;
    }

    let Reader { mut builder, costs, tally, first_blank, .. } = reader;
    let edges = builder.graph.edge_count();
    if edges == 0 {
        return Err(Cause::malformed("this edge list has no edges").into());
    }
    if let Some(declared) = declared_edges.filter(|&declared| declared != edges as u64) {
        let message = format!(
            "this row has no cost, and is not a count: it says {declared} edges, and {edges} follow"
        );
        return Err(Cause::Malformed(message).at(last_skipped));
    }
    if let Some(line) = first_blank.filter(|_| tally.has_costs()) {
        return Err(
            Cause::malformed("this row's cost is empty; fill it in, or leave the row out").at(line)
        );
    }
    costs.settle(&mut builder.graph.edges, sample.delimiter)?;
    let notes = Vec::from_iter(tally.finish(named)?);
    Ok(builder.into_file(None, Vec::new(), notes))
}

struct Reader<'a> {
    builder: Builder,
    ends: [usize; 2],
    cost_column: Option<usize>,
    named: Option<&'a str>,
    delimiter: u8,
    costs: Column,
    tally: CostTally,
    /// The first line whose cell for a cost is there, and empty.
    first_blank: Option<usize>,
}

impl Reader<'_> {
    #[inline]
    fn add(&mut self, row: &Row) -> Result<(), Cause> {
        let [from, to] = self.ends.map(|column| row.cell(column));
        if from.is_empty() || to.is_empty() {
            return Err(Cause::malformed("an edge needs two nodes, and this row lacks one"));
        }
        let (from, to) = (self.builder.node(from)?, self.builder.node(to)?);
        let cost = self.cost(row)?;
        self.builder.edge(from, to, self.tally.cost_or_one(cost, row.line))
    }

    #[inline]
    fn cost(&mut self, row: &Row) -> Result<Option<f64>, Cause> {
        let Some(column) = self.cost_column.filter(|&column| column < row.len()) else {
            return Ok(None);
        };
        let cell = row.cell(column);
        if cell.is_empty() {
            self.first_blank.get_or_insert(row.line);
            return Ok(None);
        }
        if cell.starts_with('{') {
            let gap = if self.delimiter == b',' { "," } else { " " };
            return self.cost_in(&row.cells().skip(column).collect::<Vec<_>>().join(gap));
        }
        let cost = self.costs.read(cell, self.builder.graph.edge_count(), row.line);
        cost.map(Some).ok_or_else(|| {
            let hint =
                if self.delimiter == b' ' { "; a name with a space needs quotes" } else { "" };
            Cause::Malformed(format!("a cost must be a number, not {}{hint}", excerpt(cell)))
        })
    }

    /// The cost among networkx's data.
    fn cost_in(&mut self, data: &str) -> Result<Option<f64>, Cause> {
        let names = if self.named.is_some() {
            self.named.as_slice()
        } else {
            &["cost", "weight", "length"]
        };
        if let Some((name, value)) =
            names.iter().find_map(|name| dictionary(data).find(|(key, _)| key == name))
        {
            return number(name, value).map(Some);
        }
        for (name, value) in dictionary(data) {
            self.tally.pass_over(name, value);
        }
        Ok(None)
    }
}
