//! Edge lists, as spreadsheets, networkx and people write them.

mod layout;
mod numbers;
mod rows;
mod sample;

use rustc_hash::FxHashMap;
use std::io::Read;

use unicode_normalization::UnicodeNormalization;

use self::numbers::{Column, dictionary};
use self::rows::{Row, Rows};
use self::sample::Sample;
pub(super) use self::sample::{is_certain, is_possible};
use super::attributes::{CostTally, number};
use super::text::HEAD;
use crate::name::excerpt;
use crate::{Builder, Cause, Graph, GraphError, GraphFile};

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
    let notes = tally.finish(named)?.into_iter().chain(look_alikes(&builder.graph)).collect();
    Ok(builder.into_file(None, Vec::new(), notes))
}

/// A note on the first two names that may be one, typed in two ways. A large file is not typed.
fn look_alikes(graph: &Graph) -> Option<String> {
    if graph.len() > 10_000 {
        return None;
    }
    let mut seen = FxHashMap::default();
    graph.vertices().find_map(|node| {
        let name = graph.name(node);
        let key = name.trim_end_matches('.').nfkc().collect::<String>().to_lowercase();
        let other = graph.name(seen.insert(key, node).filter(|_| name.len() > 1)?);
        Some(format!("{} and {} look alike, and are two nodes", excerpt(&other), excerpt(&name)))
    })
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
