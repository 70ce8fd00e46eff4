//! Graph files: DOT, edge lists, GraphML and DIMACS, and the log's `graph` line.
//!
//! Every reader takes UTF-8 text without a byte order mark, and holds little of it at a time.

mod attributes;
mod dimacs;
mod dot;
mod edge_list;
mod graph_line;
mod graphml;
mod text;

use std::io::Read;

pub use dimacs::{Query, read_coordinates, read_queries};
pub use dot::write_dot;
pub(crate) use graph_line::Id;
pub use graph_line::{GraphLine, read_graph_line};
pub use text::HEAD;

use crate::{Cause, GraphError, GraphFile};

/// A form of graph file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Graphviz's language.
    Dot,
    /// A row for each edge: from, to and perhaps a cost.
    EdgeList,
    /// XML, as networkx and OSMnx write it.
    GraphMl,
    /// A `.gr` file of the 9th DIMACS Implementation Challenge.
    Dimacs,
}

impl Format {
    /// The format of a file that begins with `head`, which is all of it or at least [`HEAD`] bytes.
    ///
    /// An edge list counts only if it cannot be a maze. See [`could_be_edge_list`].
    pub fn of(head: &[u8]) -> Option<Format> {
        let head = &head[..head.len().min(HEAD)];
        if dot::begins(head) {
            Some(Format::Dot)
        } else if graphml::begins(head) {
            Some(Format::GraphMl)
        } else if let Some(problem) = dimacs::problem(head) {
            (problem == "sp").then_some(Format::Dimacs)
        } else {
            edge_list::is_certain(head).then_some(Format::EdgeList)
        }
    }
}

/// Whether a file that begins with `head` reads as an edge list. A table of numbers or of single
/// letters may do so and yet be a maze.
pub fn could_be_edge_list(head: &[u8]) -> bool {
    let head = &head[..head.len().min(HEAD)];
    dimacs::problem(head).is_none() && edge_list::is_possible(head)
}

/// What a file may leave to its reader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether an edge list's edges lead one way. The other formats say so themselves.
    pub directed: bool,
    /// The attribute or column that holds an edge's cost, in place of the usual ones.
    pub edge_cost: Option<String>,
}

/// Reads a graph.
pub fn read(
    format: Format,
    mut input: impl Read,
    options: &Options,
) -> Result<GraphFile, GraphError> {
    read_dyn(format, &mut input, options)
}

/// Not generic, so that the readers are compiled once.
fn read_dyn(
    format: Format,
    input: &mut dyn Read,
    options: &Options,
) -> Result<GraphFile, GraphError> {
    let edge_cost = options.edge_cost.as_deref();
    let mut file = match (format, edge_cost) {
        (Format::Dot, _) => dot::read(input, edge_cost)?,
        (Format::EdgeList, _) => edge_list::read(input, options.directed, edge_cost)?,
        (Format::GraphMl, _) => graphml::read(input, edge_cost)?,
        (Format::Dimacs, None) => dimacs::read(input)?,
        (Format::Dimacs, Some(_)) => {
            return Err(Cause::WhichCost("a DIMACS arc has one cost, without a name".into()).into());
        }
    };
    if options.directed && !file.graph.is_directed() {
        file.notes.push("the file says that its edges lead both ways, so they do".into());
    }
    Ok(file)
}
