//! A step between two nodes, and whether it is legal.

use search_core::Real;

use crate::NodeId;

/// One step from a node or, on the goal's side, to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The node at its other end.
    pub node: NodeId,
    /// Its cost; NaN if that has not been observed.
    pub cost: f64,
    /// Which of the node's ways out it is: a grid's direction, or its place in a list of edges.
    pub way: u32,
}

/// What a world says of going from one node to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// It is legal, at this cost.
    Legal(f64),
    /// It is not.
    Illegal(Obstacle),
    /// It has not been observed.
    Unknown,
}

impl Link {
    /// Of the costs of parallel edges, the nearest to `claimed` or else the least.
    pub(crate) fn among(costs: impl Iterator<Item = f64>, claimed: Option<f64>) -> Link {
        costs
            .min_by_key(|cost| Real((cost - claimed.unwrap_or(f64::MIN_POSITIVE)).abs()))
            .map_or(Link::Illegal(Obstacle::NotJoined), Link::Legal)
    }

    /// The cost, if it is legal.
    #[inline]
    pub fn cost(self) -> Option<f64> {
        if let Link::Legal(cost) = self { Some(cost) } else { None }
    }
}

/// Why a step is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The world has no such node.
    NoSuchNode,
    /// The node cannot be stood on.
    Blocked,
    /// The two nodes are not joined.
    NotJoined,
    /// They are joined, but not in this direction.
    WrongWay,
    /// Something beside the step is in the way.
    Corner,
}
