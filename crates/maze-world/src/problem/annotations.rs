//! What a log says of how to draw its nodes.

use search_core::log::Names;

use crate::{NodeId, NodeMap, Point};

/// Each node keeps the first place and the first label that it is given.
#[derive(Debug, Default)]
pub(super) struct Annotations {
    point_of: NodeMap,
    points: Vec<Point>,
    label_of: NodeMap,
    labels: Names,
}

impl Annotations {
    pub fn add(&mut self, node: NodeId, at: Option<Point>, label: Option<&str>) {
        if let Some(at) = at.filter(|_| self.point_of.get(node).is_none()) {
            self.point_of.set(node, Some(self.points.len() as u32));
            self.points.push(at);
        }
        if let Some(label) =
            label.filter(|label| !label.is_empty() && self.label_of.get(node).is_none())
        {
            self.label_of.set(node, Some(self.labels.intern(label)));
        }
    }

    pub fn has_points(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn at(&self, node: NodeId) -> Option<Point> {
        Some(self.points[self.point_of.get(node)? as usize])
    }

    pub fn label(&self, node: NodeId) -> Option<&str> {
        Some(self.labels.get(self.label_of.get(node)?))
    }
}
