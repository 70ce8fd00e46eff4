//! The edges between two nodes, as one line.

use kurbo::Point;
use maze_world::NodeId;
use maze_world::text::short;

use crate::scene::Stroke;

/// All the edges from one node to another, or both ways between them.
#[derive(Debug)]
pub(super) struct Road {
    pub nodes: [NodeId; 2],
    /// From the border of one node to that of the other.
    pub ends: [Point; 2],
    /// Where it turns, if it must go round a node or keep apart from the road back.
    pub bend: Option<Point>,
    pub stroke: Stroke,
    pub is_one_way: bool,
    pub costs: Vec<f64>,
}

impl Road {
    /// The costs of its edges, as far as they are known.
    pub fn cost_text(&self) -> String {
        let known = self.costs.iter().filter(|cost| !cost.is_nan());
        let mut costs: Vec<_> = known.map(|&cost| short(cost).to_string()).take(4).collect();
        if let Some(more) = costs.get_mut(3) {
            *more = "…".into();
        }
        costs.join(", ")
    }

    /// Its one or two straight stretches.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = [Point; 2]> + use<> {
        let [from, to] = self.ends;
        self.bend.map(|bend| [from, bend]).into_iter().chain([[self.bend.unwrap_or(from), to]])
    }
}
