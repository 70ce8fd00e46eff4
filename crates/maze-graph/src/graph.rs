//! A weighted graph with named nodes.

use std::borrow::Cow;
use std::sync::OnceLock;

use search_core::Side;
use search_core::log::{Names, canonical};
use serde::de::IgnoredAny;

use crate::adjacency::Adjacency;
use crate::{Edge, UnknownNode, Vertex, name};

/// Nodes, which may have a position and an `h`, and edges in the order of their file.
///
/// Parallel edges, loops and costs of 0 are legal. [`Builder`](crate::Builder) makes one. A method
/// that is given a node of another graph may panic.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub(crate) names: Names,
    pub(crate) edges: Vec<Edge>,
    pub(crate) is_directed: bool,
    pub(crate) positions: Attribute<[f64; 2]>,
    pub(crate) table: Attribute<f64>,
    /// The goals that the file names, which are those that its table was written for.
    pub(crate) table_goals: Vec<Vertex>,
    /// For each side, the numbers of the edges at each node. Made when first asked for.
    incident: [OnceLock<Adjacency<u32>>; 2],
}

/// A graph, and what else its file says.
#[derive(Clone, Debug, PartialEq)]
pub struct GraphFile {
    /// The graph.
    pub graph: Graph,
    /// The start, if the file names one.
    pub start: Option<Vertex>,
    /// The goals that the file names.
    pub goals: Vec<Vertex>,
    /// What the reader assumed or passed over, as sentences for the user.
    pub notes: Vec<String>,
}

impl Graph {
    /// How many nodes there are.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// How many edges there are. One that leads both ways counts once.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Whether edges lead only from their tail to their head.
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    /// Every node.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone + use<> {
        (0..self.len() as u32).map(Vertex)
    }

    /// Every edge.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The node's [`canonical`] JSON. A node from a file is a string.
    pub fn json(&self, node: Vertex) -> &str {
        self.names.get(node.0)
    }

    /// The node's plain text: a string without its quotes, and any other value as JSON.
    pub fn name(&self, node: Vertex) -> Cow<'_, str> {
        name::plain(self.json(node))
    }

    /// The node with this [`canonical`] JSON.
    pub fn find(&self, json: &str) -> Option<Vertex> {
        self.names.find(json).map(Vertex)
    }

    /// The node that a user means: the one with this plain name, or else this JSON value.
    pub fn lookup(&self, typed: &str) -> Result<Vertex, UnknownNode> {
        let as_json = || {
            serde_json::from_str::<IgnoredAny>(typed).ok()?;
            self.find(&canonical(typed.trim()).ok()?)
        };
        let found = self.named(typed).or_else(as_json).or_else(|| self.named(typed.trim()));
        found.ok_or_else(|| UnknownNode::among(typed, self.vertices().map(|node| self.name(node))))
    }

    pub(crate) fn named(&self, name: &str) -> Option<Vertex> {
        let mut json = String::new();
        name::push_json(name, &mut json);
        self.find(&json)
    }

    /// Where each edge from `node` leads, and its cost, in the order of the file.
    pub fn successors(&self, node: Vertex) -> impl Iterator<Item = (Vertex, f64)> {
        self.neighbours(node, Side::Start)
    }

    /// Where each edge to `node` comes from, and its cost, in the order of the file.
    pub fn predecessors(&self, node: Vertex) -> impl Iterator<Item = (Vertex, f64)> {
        self.neighbours(node, Side::Goal)
    }

    /// The steps that a search from `side` may take.
    pub(crate) fn neighbours(
        &self,
        node: Vertex,
        side: Side,
    ) -> impl Iterator<Item = (Vertex, f64)> {
        let side = if self.is_directed { side } else { Side::Start };
        let incident = self.incident[side as usize].get_or_init(|| {
            let ends = self.edges.iter().zip(0..).flat_map(|(edge, number)| {
                let ends = [edge.from, edge.to];
                let back = (!self.is_directed && edge.from != edge.to).then_some((edge.to, number));
                std::iter::once((ends[side as usize], number)).chain(back)
            });
            Adjacency::group(self.len(), ends)
        });
        incident.of(node).iter().map(move |&number| {
            let Edge { from, to, cost } = self.edges[number as usize];
            (if from == node { to } else { from }, cost)
        })
    }

    /// Where the node is drawn, as `[x, y]` with y running down.
    #[inline]
    pub fn position(&self, node: Vertex) -> Option<[f64; 2]> {
        self.positions.get(node)
    }

    /// The node's entry in the file's table of estimates.
    #[inline]
    pub fn h(&self, node: Vertex) -> Option<f64> {
        self.table.get(node)
    }
}

/// Graphs are equal if they have the same nodes and edges in the same order.
impl PartialEq for Graph {
    fn eq(&self, other: &Graph) -> bool {
        let is_same = |node| {
            (self.json(node), self.position(node), self.h(node))
                == (other.json(node), other.position(node), other.h(node))
        };
        (self.len(), self.is_directed, &self.edges)
            == (other.len(), other.is_directed, &other.edges)
            && self.vertices().all(is_same)
    }
}

/// A value that each node may have. It takes no memory until one does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attribute<T> {
    values: Vec<Option<T>>,
    count: usize,
}

impl<T: Copy> Attribute<T> {
    #[inline]
    pub fn get(&self, node: Vertex) -> Option<T> {
        *self.values.get(node.index())?
    }

    pub fn set(&mut self, node: Vertex, value: T) -> Result<(), std::collections::TryReserveError> {
        if node.index() >= self.values.len() {
            self.values.try_reserve(node.index() + 1 - self.values.len())?;
            self.values.resize(node.index() + 1, None);
        }
        self.count += usize::from(self.values[node.index()].replace(value).is_none());
        Ok(())
    }

    pub fn remove(&mut self, node: Vertex) {
        self.count -=
            usize::from(self.values.get_mut(node.index()).and_then(Option::take).is_some());
    }

    /// How many nodes have one.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut().flatten()
    }
}
