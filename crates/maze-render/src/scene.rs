//! A moment of a search in layers, before it is characters or pixels.

use kurbo::{Point, Rect};
use maze_analysis::EntryId;
use maze_world::NodeId;

use crate::dots::Dots;
use crate::{Fill, Key, Raster};

/// Layers from the lowest up, in the units of one [`Medium`](crate::Medium). Any may be empty.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What it fills. Nothing shows outside this.
    pub(crate) area: Rect,
    /// The cells of a grid.
    pub(crate) raster: Option<Raster>,
    /// Lines that are too many to draw one by one.
    pub(crate) dots: Option<Dots>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) labels: Vec<Label>,
    /// What a legend must explain, beyond the usual fills.
    pub keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: Point,
    pub to: Point,
    pub fill: Fill,
    pub stroke: Stroke,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Plain,
    /// With a head at its end.
    Arrow,
    /// From a parent in a tree down to its child.
    Branch,
    /// The same, past levels that are left out.
    Elision,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub id: NodeId,
    /// In a tree, which of the node's entries this is.
    pub entry: Option<EntryId>,
    pub area: Rect,
    /// What shows on top.
    pub fill: Fill,
    /// The same without routes and markers.
    pub under: Fill,
    /// The text inside it. With none it is a dot.
    pub lines: Vec<String>,
    pub is_selected: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub area: Rect,
    pub text: String,
    pub role: Role,
}

/// What a label says, which decides how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The name of a node that is drawn as a dot.
    Name,
    /// The cost of a step.
    Cost,
    /// A node's `f`, `g` or `h`.
    Score,
    /// Which expansion a node's was.
    Order,
    /// What is left out, or the numbers of an axis.
    Note,
    /// A word in the colour of a fill.
    Tag(Fill),
}

impl Node {
    pub fn dot(id: NodeId, area: Rect, fill: Fill) -> Node {
        Node { id, entry: None, area, fill, under: fill, lines: Vec::new(), is_selected: false }
    }
}

impl Scene {
    pub(crate) fn new(area: Rect) -> Scene {
        let (edges, nodes, labels, keys) = Default::default();
        Scene { area, raster: None, dots: None, edges, nodes, labels, keys }
    }

    /// The uppermost node at a point, and in a tree its entry.
    pub fn node_at(&self, point: Point) -> Option<(NodeId, Option<EntryId>)> {
        let node = self.nodes.iter().rfind(|node| node.area.contains(point))?;
        Some((node.id, node.entry))
    }

    /// Where the selected node is.
    pub fn selection(&self) -> Option<Rect> {
        self.nodes.iter().find(|node| node.is_selected).map(|node| node.area)
    }
}
