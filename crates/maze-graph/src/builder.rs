//! Making a graph, within the limits.

use search_core::log::{MAX_VALUE, canonical};

use crate::{Cause, Edge, Graph, GraphFile, Vertex, name};

/// The most nodes in a graph.
pub const MAX_NODES: usize = 20_000_000;

/// The most edges in a graph.
pub const MAX_EDGES: usize = 60_000_000;

/// A graph in the making.
///
/// ```
/// let mut builder = maze_graph::Builder::directed();
/// let (a, b) = (builder.node("A")?, builder.node("B")?);
/// builder.edge(a, b, 2.5)?;
/// let graph = builder.build();
/// assert_eq!(graph.predecessors(b).collect::<Vec<_>>(), [(a, 2.5)]);
/// # Ok::<(), maze_graph::Cause>(())
/// ```
#[derive(Debug, Default)]
pub struct Builder {
    pub(crate) graph: Graph,
    json: String,
}

impl Builder {
    /// For a graph whose edges lead one way.
    pub fn directed() -> Builder {
        Builder::new(true)
    }

    /// For a graph whose edges lead both ways.
    pub fn undirected() -> Builder {
        Builder::new(false)
    }

    pub(crate) fn new(is_directed: bool) -> Builder {
        let mut builder = Builder::default();
        builder.graph.is_directed = is_directed;
        builder
    }

    /// The node with this name, which is added if it is new.
    #[inline]
    pub fn node(&mut self, name: &str) -> Result<Vertex, Cause> {
        self.json.clear();
        name::push_json(name, &mut self.json);
        intern(&mut self.graph, &self.json)
    }

    /// The same for a node that is any JSON value but `null`. The text must be valid JSON.
    pub(crate) fn json_node(&mut self, json: &str) -> Result<Vertex, Cause> {
        if json == "null" {
            return Err(Cause::malformed("a node may not be null"));
        }
        let json = canonical(json).map_err(|cause| Cause::Malformed(cause.to_string()))?;
        intern(&mut self.graph, &json)
    }

    /// Adds an edge between two of this builder's nodes.
    #[inline]
    pub fn edge(&mut self, from: Vertex, to: Vertex, cost: f64) -> Result<(), Cause> {
        let cost = checked_cost(cost)?;
        self.reserve_edges(1)?;
        self.graph.edges.push(Edge { from, to, cost });
        Ok(())
    }

    #[inline]
    pub(crate) fn reserve_edges(&mut self, more: usize) -> Result<(), Cause> {
        let edges = &mut self.graph.edges;
        if more > MAX_EDGES - edges.len() {
            return Err(Cause::Limit(MAX_EDGES, "edges"));
        }
        Ok(edges.try_reserve(more)?)
    }

    /// Says where a node is drawn, as `[x, y]` with y running down.
    pub fn position(&mut self, node: Vertex, position: [f64; 2]) -> Result<(), Cause> {
        // Beyond this, the square of a distance would overflow.
        if !position.iter().all(|coordinate| coordinate.abs() <= 1e150) {
            return Err(Cause::malformed(
                "a position must be two numbers between -1e150 and 1e150",
            ));
        }
        Ok(self.graph.positions.set(node, position.map(without_negative_zero))?)
    }

    /// Gives a node its estimate of the cost that remains.
    pub fn h(&mut self, node: Vertex, h: f64) -> Result<(), Cause> {
        if !(h >= 0.0 && h.is_finite()) {
            return Err(Cause::Malformed(format!("an h must be finite and 0 or more, not {h}")));
        }
        Ok(self.graph.table.set(node, without_negative_zero(h))?)
    }

    /// The graph.
    pub fn build(self) -> Graph {
        self.graph
    }

    pub(crate) fn into_file(
        mut self,
        start: Option<Vertex>,
        goals: Vec<Vertex>,
        mut notes: Vec<String>,
    ) -> GraphFile {
        let graph = &self.graph;
        if graph.table.count() > 0 {
            let mut lacking =
                graph.vertices().filter(|v| graph.h(*v).is_none() && !goals.contains(v));
            if let Some(first) = lacking.next() {
                let (first, count) = (name::excerpt(&graph.name(first)), lacking.count() + 1);
                notes.push(format!(
                    "h is taken as 0 where it is missing: {count} in all, first at {first}"
                ));
            }
        }
        self.graph.table_goals.clone_from(&goals);
        GraphFile { graph: self.graph, start, goals, notes }
    }
}

#[inline]
fn intern(graph: &mut Graph, json: &str) -> Result<Vertex, Cause> {
    if let Some(node) = graph.find(json) {
        return Ok(node);
    }
    if json.len() > MAX_VALUE {
        return Err(Cause::Limit(MAX_VALUE, "bytes in a node's name"));
    }
    if graph.len() == MAX_NODES {
        return Err(Cause::Limit(MAX_NODES, "nodes"));
    }
    if !graph.names.reserve(1, json.len()) {
        return Err(Cause::Memory);
    }
    Ok(Vertex(graph.names.intern(json)))
}

#[inline]
pub(crate) fn checked_cost(cost: f64) -> Result<f64, Cause> {
    if cost < 0.0 {
        Err(Cause::NegativeCost(cost))
    } else if cost.is_finite() {
        Ok(without_negative_zero(cost))
    } else {
        Err(Cause::Malformed(format!("a cost must be finite, not {cost}; leave the edge out")))
    }
}

fn without_negative_zero(number: f64) -> f64 {
    number + 0.0
}
