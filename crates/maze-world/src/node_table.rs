//! Between a node's identity and its value in a log.

use std::borrow::Cow;
use std::sync::Arc;

use maze_graph::{Graph, Vertex};
use maze_grid::{Cell, Convention, MAX_SIDE};
use search_core::log::{Names, as_pair};

use crate::NodeId;
use crate::node::Packing;
use crate::text::printable;

/// The nodes of one problem. A graph's come first, in its own order.
#[derive(Clone, Debug, Default)]
pub struct NodeTable {
    graph: Option<Arc<Graph>>,
    others: Names,
    /// How the log writes a cell, and the height of its grid.
    convention: Convention,
    height: i32,
    /// The greatest x and y of any pair so far, with those below 0 counted as huge.
    most: Option<[u32; 2]>,
}

impl NodeTable {
    pub(crate) fn of_graph(graph: Arc<Graph>) -> NodeTable {
        NodeTable { graph: Some(graph), ..NodeTable::default() }
    }

    pub(crate) fn of_cells(convention: Convention, height: usize) -> NodeTable {
        NodeTable { convention, height: height as i32, ..NodeTable::default() }
    }

    pub(crate) fn write_cells_as(&mut self, other: &NodeTable) {
        (self.convention, self.height) = (other.convention, other.height);
    }

    /// The greatest x and y of the nodes so far, if those are all cells.
    pub(crate) fn extent(&self) -> Option<Cell> {
        let [x, y] = self.most.filter(|_| self.graph.is_none() && self.others.is_empty())?;
        (((x | y) as usize) < MAX_SIDE).then_some(Cell::new(x as u16, y as u16))
    }

    /// From a log's pair to x and y, or back: each convention is its own inverse.
    #[inline]
    pub(crate) fn turn(&self, [a, b]: [i32; 2]) -> [i32; 2] {
        match self.convention {
            Convention::XY => [a, b],
            Convention::RowCol => [b, a],
            Convention::XUp => [a, (self.height - 1).wrapping_sub(b)],
        }
    }

    /// Whether a log has brought a node that is neither a pair of small numbers nor a graph's.
    pub fn has_names(&self) -> bool {
        !self.others.is_empty()
    }

    /// How many bytes those nodes take.
    pub fn bytes(&self) -> usize {
        self.others.bytes()
    }

    /// Makes room for more nodes. False if there is no memory for them.
    pub fn reserve(&mut self, nodes: usize, bytes: usize) -> bool {
        self.others.is_empty() || self.others.reserve(nodes, bytes)
    }

    /// The node of a pair of whole numbers.
    #[inline]
    pub fn intern_pair(&mut self, x: i32, y: i32) -> NodeId {
        let ([most_x, most_y], cell) = (self.most.unwrap_or_default(), self.turn([x, y]));
        self.most = Some([most_x.max(cell[0] as u32), most_y.max(cell[1] as u32)]);
        self.packed([x, y]).unwrap_or_else(|| self.intern_name(&format!("[{x},{y}]")))
    }

    /// The node of any [`canonical`](search_core::log::canonical) JSON.
    pub fn intern(&mut self, json: &str) -> NodeId {
        as_pair(json)
            .and_then(|(x, y)| self.packed([x, y]))
            .unwrap_or_else(|| self.intern_name(json))
    }

    /// The same, if the problem or its log has that node.
    pub fn find(&self, json: &str) -> Option<NodeId> {
        let packed = as_pair(json).and_then(|(x, y)| self.packed([x, y]));
        let other = || Some(NodeId::named(self.graph_len() + self.others.find(json)? as usize));
        packed.or_else(|| self.in_graph(json)).or_else(other)
    }

    /// The node here with the value that `node` has in another problem.
    #[inline]
    pub fn translate(&self, node: NodeId, theirs: &NodeTable) -> Option<NodeId> {
        if self.graph.is_none() && node.pair().is_some() {
            Some(node)
        } else {
            self.find(&theirs.json(node))
        }
    }

    /// A node as its log writes it.
    pub fn json(&self, node: NodeId) -> Cow<'_, str> {
        match (node.unpack(), &self.graph) {
            (Packing::Named(number), Some(graph)) if number < graph.len() => {
                graph.json(Vertex::new(number as u32)).into()
            }
            (Packing::Named(number), _) => {
                self.others.get((number - self.graph_len()) as u32).into()
            }
            (Packing::Pair(..), _) => {
                let [a, b] = self.turn(node.pair().unwrap_or_default());
                format!("[{a},{b}]").into()
            }
        }
    }

    /// A node's value for people to read, safe to print.
    pub fn name(&self, node: NodeId) -> String {
        let json = self.json(node);
        if let Ok((x, y)) = serde_json::from_str::<(i64, i64)>(&json) {
            return format!("({x},{y})");
        }
        // Flags in a state would push what tells it from the next out of any list.
        if json.starts_with('[') && !json.contains('"') {
            return crate::text::clipped(&json.replace("true", "T").replace("false", "F"), 80);
        }
        let text = serde_json::from_str::<String>(&json).ok().filter(|text| !text.is_empty());
        crate::text::clipped(&printable(text.as_deref().unwrap_or(&json)), 80)
    }

    #[inline]
    fn packed(&self, pair: [i32; 2]) -> Option<NodeId> {
        NodeId::of_pair(self.turn(pair)).filter(|_| self.graph.is_none())
    }

    fn intern_name(&mut self, json: &str) -> NodeId {
        self.in_graph(json)
            .unwrap_or_else(|| NodeId::named(self.graph_len() + self.others.intern(json) as usize))
    }

    fn in_graph(&self, json: &str) -> Option<NodeId> {
        Some(NodeId::named(self.graph.as_ref()?.find(json)?.index()))
    }

    fn graph_len(&self) -> usize {
        self.graph.as_ref().map_or(0, |graph| graph.len())
    }
}
