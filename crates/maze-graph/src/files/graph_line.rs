//! The log's `graph` line.

use std::ops::Deref;
use std::{fmt, io};

use serde::de::{SeqAccess, Visitor};
use serde::ser::{Error, SerializeMap};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::name::excerpt;
use crate::{Builder, Cause, Graph, GraphError, GraphFile, Vertex};

/// A graph and a query's ends, which serialise as the log's `graph` line.
#[derive(Clone, Copy, Debug)]
pub struct GraphLine<'a> {
    graph: &'a Graph,
    start: Option<Vertex>,
    goals: &'a [Vertex],
}

impl<'a> GraphLine<'a> {
    /// The line for a search from `start` to the nearest of `goals`.
    pub fn new(
        graph: &'a Graph,
        start: impl Into<Option<Vertex>>,
        goals: &'a [Vertex],
    ) -> GraphLine<'a> {
        GraphLine { graph, start: start.into(), goals }
    }

    /// Whether the line is shorter than `limit` bytes.
    pub(crate) fn fits(&self, limit: usize) -> bool {
        struct Room(usize);

        impl io::Write for Room {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
                Ok(bytes.len())
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }

        // Bounds from the names alone settle nearly every case without writing the line.
        let (graph, length) = (self.graph, |node| self.graph.json(node).len());
        let in_edges: usize =
            graph.edges().iter().map(|edge| length(edge.from) + length(edge.to)).sum();
        let in_ends: usize = self.goals.iter().chain(&self.start).map(|&end| length(end) + 1).sum();
        let names = graph.names.bytes() + in_edges + in_ends;
        let least = names + 8 * graph.len() + 6 * graph.edge_count();
        let most = names + 100 * graph.len() + 30 * graph.edge_count() + 100;
        most < limit || least < limit && serde_json::to_writer(Room(limit - 1), self).is_ok()
    }
}

/// A node, which serialises as its JSON.
pub(crate) struct Id<G>(pub G, pub Vertex);

impl<G: Deref<Target = Graph>> Serialize for Id<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = self.0.json(self.1);
        match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) if !text.contains('\\') => serializer.serialize_str(text),
            _ => serde_json::from_str::<&RawValue>(json)
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}

/// A number with every digit, and without `.0` if it is whole.
struct Exact(f64);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.abs() < 9e15 && self.0 as i64 as f64 == self.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// An iterator that serialises as an array.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize, Deserialize)]
struct Node<Id, Number> {
    id: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<Number>,
}

impl Serialize for GraphLine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let graph = self.graph;
        let id = |node| Id(graph, node);
        let node = |v| Node {
            id: id(v),
            at: graph.position(v).map(|at| at.map(Exact)),
            h: graph.h(v).map(Exact),
        };
        let edges = graph.edges().iter().map(|edge| (id(edge.from), id(edge.to), Exact(edge.cost)));

        let mut line = serializer.serialize_map(None)?;
        line.serialize_entry("event", "graph")?;
        if let Some(start) = self.start {
            line.serialize_entry("start", &id(start))?;
        }
        match *self.goals {
            [goal] => line.serialize_entry("goal", &id(goal))?,
            _ => line.serialize_entry("goals", &Each(self.goals.iter().copied().map(id)))?,
        }
        line.serialize_entry("directed", &graph.is_directed())?;
        line.serialize_entry("nodes", &Each(graph.vertices().map(node)))?;
        line.serialize_entry("edges", &Each(edges))?;
        line.end()
    }
}

/// The line's keys, with the long lists left as text.
#[derive(Deserialize)]
struct Keys<'a> {
    directed: Option<bool>,
    #[serde(borrow)]
    nodes: Option<&'a RawValue>,
    edges: &'a RawValue,
    start: Option<&'a RawValue>,
    goal: Option<&'a RawValue>,
    goals: Option<&'a RawValue>,
}

/// Reads a `graph` line. An error has a column where it can, and no line.
pub fn read_graph_line(text: &str) -> Result<GraphFile, GraphError> {
    let keys: Keys = serde_json::from_str(text).map_err(|error| GraphError {
        line: None,
        column: Some(error.column()),
        cause: json_fault(error),
    })?;
    let mut builder = Builder::new(keys.directed.unwrap_or(false));
    if let Some(nodes) = keys.nodes {
        for_each_item(text, "nodes", nodes, |node| add_node(&mut builder, node))?;
    }
    for_each_item(text, "edges", keys.edges, |edge| add_edge(&mut builder, edge))?;

    let start = keys.start.map(|start| builder.json_node(start.get())).transpose()?;
    let mut goals =
        Vec::from_iter(keys.goal.map(|goal| builder.json_node(goal.get())).transpose()?);
    if let Some(list) = keys.goals {
        if !goals.is_empty() {
            return Err(Cause::malformed("a graph line has \"goal\" or \"goals\", not both").into());
        }
        for_each_item(text, "goals", list, |goal| {
            builder.json_node(goal).map(|goal| goals.push(goal))
        })?;
    }
    Ok(builder.into_file(start, goals, Vec::new()))
}

fn json_fault(error: serde_json::Error) -> Cause {
    Cause::Malformed(search_core::log::Cause::message_of(&error))
}

/// A node is an object with an `id`, or else is its id.
fn add_node(builder: &mut Builder, json: &str) -> Result<(), Cause> {
    if !json.starts_with('{') {
        return builder.json_node(json).map(drop);
    }
    let Node::<&RawValue, f64> { id, at, h } = serde_json::from_str(json).map_err(json_fault)?;
    let node = builder.json_node(id.get())?;
    if let Some(at) = at {
        builder.position(node, at)?;
    }
    h.map_or(Ok(()), |h| builder.h(node, h))
}

fn add_edge(builder: &mut Builder, json: &str) -> Result<(), Cause> {
    #[derive(Deserialize)]
    struct Row<'a>(#[serde(borrow)] &'a RawValue, &'a RawValue, #[serde(default)] Option<f64>);

    let Ok(Row(from, to, cost)) = serde_json::from_str(json) else {
        let shown = excerpt(json).replace("\\\"", "\"");
        return Err(Cause::Malformed(format!(
            "an edge is [from, to] or [from, to, cost], not {shown}"
        )));
    };
    let (from, to) = (builder.json_node(from.get())?, builder.json_node(to.get())?);
    builder.edge(from, to, cost.unwrap_or(1.0))
}

/// Calls `visit` with the JSON of each item of `list`, which is part of `line`, one at a time.
fn for_each_item(
    line: &str,
    key: &str,
    list: &RawValue,
    mut visit: impl FnMut(&str) -> Result<(), Cause>,
) -> Result<(), GraphError> {
    struct Items<F>(F);

    impl<'de, F: FnMut(&str) -> bool> Visitor<'de> for Items<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
            while items.next_element::<&RawValue>()?.is_some_and(|item| (self.0)(item.get())) {}
            Ok(())
        }
    }

    let place = |part: &str, cause| {
        let column = part.as_ptr().addr() - line.as_ptr().addr() + 1;
        GraphError { line: None, column: Some(column), cause }
    };
    let mut outcome = Ok(());
    let listed = list.deserialize_seq(Items(|item: &str| {
        outcome = visit(item).map_err(|cause| place(item, cause));
        outcome.is_ok()
    }));
    outcome?;
    listed.map_err(|_| place(list.get(), Cause::Malformed(format!("\"{key}\" must be a list"))))
}
