//! The files of the 9th DIMACS Implementation Challenge: `.gr`, `.co` and `.p2p`.

use std::io::Read;

use super::attributes::{number, project};
use super::text::{for_each_line, small_integer};
use crate::name::excerpt;
use crate::{Builder, Cause, Graph, GraphError, GraphFile, MAX_EDGES, MAX_NODES, Vertex};

/// One row of a `.p2p` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// Its line, from 1.
    pub line: usize,
    /// The name of its start.
    pub start: String,
    /// The name of its goal.
    pub goal: String,
}

/// A line's words, of which no line needs more than six. A comment has none.
#[inline]
fn words<'a, 'b>(line: &'a [u8], room: &'b mut [&'a [u8]; 6]) -> &'b [&'a [u8]] {
    let mut count = 0;
    for word in line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take(6) {
        room[count] = word;
        count += 1;
    }
    let is_comment = count > 0 && matches!(room[0][0], b'c' | b'#');
    &room[..if is_comment { 0 } else { count }]
}

/// `sp` for a graph and `aux` for the files beside it, if the text is DIMACS.
pub(super) fn problem(head: &[u8]) -> Option<&'static str> {
    for line in head.split(|byte| b"\r\n".contains(byte)) {
        match words(line, &mut Default::default()) {
            [] => {}
            [b"p", b"sp", _, _] => return Some("sp"),
            [b"p", b"aux", b"sp", ..] => return Some("aux"),
            _ => break,
        }
    }
    None
}

#[inline]
fn decimal(name: &str, word: &[u8]) -> Result<f64, Cause> {
    match small_integer(word) {
        Some(whole) => Ok(whole as f64),
        None => number(name, &String::from_utf8_lossy(word)),
    }
}

fn count(word: &[u8], limit: usize, things: &'static str) -> Result<usize, Cause> {
    match decimal("a count", word)? {
        count if count > limit as f64 => Err(Cause::Limit(limit, things)),
        count if count as usize as f64 == count => Ok(count as usize),
        count => Err(Cause::Malformed(format!("there cannot be {count} {things}"))),
    }
}

#[inline]
fn vertex(word: &[u8], nodes: usize) -> Result<Vertex, Cause> {
    match small_integer(word) {
        Some(number) if (1..=nodes as u64).contains(&number) => Ok(Vertex(number as u32 - 1)),
        _ => {
            let word = excerpt(&String::from_utf8_lossy(word));
            Err(Cause::Malformed(format!(
                "the graph's nodes are 1 to {nodes}, and {word} is not one"
            )))
        }
    }
}

fn expected(form: &str) -> Cause {
    Cause::Malformed(format!("expected a line of the form \"{form}\""))
}

pub(super) fn read(input: impl Read) -> Result<GraphFile, GraphError> {
    let mut builder = Builder::directed();
    let mut declared: Option<(usize, usize, usize)> = None;
    for_each_line(input, |line, number| match (words(line, &mut Default::default()), declared) {
        ([], _) => Ok(()),
        ([b"a", from, to, cost], Some((nodes, ..))) => {
            builder.edge(vertex(from, nodes)?, vertex(to, nodes)?, decimal("a cost", cost)?)
        }
        ([b"p", b"sp", nodes, arcs], None) => {
            declared =
                Some((count(nodes, MAX_NODES, "nodes")?, count(arcs, MAX_EDGES, "edges")?, number));
            Ok(())
        }
        (_, None) => Err(expected("p sp NODES ARCS")),
        (_, Some(_)) => Err(expected("a FROM TO COST")),
    })?;

    let (nodes, arcs, line) = declared.ok_or_else(|| expected("p sp NODES ARCS"))?;
    let found = builder.graph.edge_count();
    if found != arcs {
        return Err(Cause::Malformed(format!(
            "this line declares {arcs} arcs, and the file has {found}"
        ))
        .at(line));
    }
    if !builder.graph.names.reserve(nodes, 0) {
        return Err(Cause::Memory.into());
    }
    let mut digits = itoa::Buffer::new();
    for number in 1..=nodes {
        builder.node(digits.format(number))?;
    }
    Ok(builder.into_file(None, Vec::new(), Vec::new()))
}

/// Gives a graph from a `.gr` file the positions in its `.co` file. Coordinates that could be
/// millionths of a degree are taken to be. After an error the graph is as it was.
pub fn read_coordinates(input: impl Read, graph: &mut Graph) -> Result<(), GraphError> {
    let (mut placed, nodes) = (Builder::default(), graph.len());
    for_each_line(input, |line, _| match words(line, &mut Default::default()) {
        [] => Ok(()),
        [b"v", node, x, y] => {
            placed.position(vertex(node, nodes)?, [decimal("x", x)?, -decimal("y", y)?])
        }
        [b"p", b"aux", b"sp", b"co", declared] => match count(declared, MAX_NODES, "nodes")? {
            declared if declared == nodes => Ok(()),
            other => Err(Cause::Malformed(format!(
                "this file places {other} nodes, and the graph has {nodes}"
            ))),
        },
        _ => Err(expected("v NODE X Y")),
    })?;
    let found = placed.graph.positions.count();
    if found < nodes {
        return Err(Cause::Malformed(format!(
            "this file places {found} of the graph's {nodes} nodes"
        ))
        .into());
    }
    graph.positions = placed.graph.positions;
    project(graph, 1e6);
    Ok(())
}

/// Reads the queries of a `.p2p` file.
pub fn read_queries(input: impl Read) -> Result<Vec<Query>, GraphError> {
    const MAX_QUERIES: usize = 10_000_000;
    let mut queries = Vec::new();
    for_each_line(input, |text, line| match words(text, &mut Default::default()) {
        [] | [b"p", b"aux", b"sp", b"p2p", _] => Ok(()),
        _ if queries.len() == MAX_QUERIES => Err(Cause::Limit(MAX_QUERIES, "queries")),
        [b"q", start, goal] => {
            let [start, goal] =
                [start, goal].map(|word| String::from_utf8_lossy(word).into_owned());
            queries.push(Query { line, start, goal });
            Ok(())
        }
        _ => Err(expected("q START GOAL")),
    })?;
    Ok(queries)
}
