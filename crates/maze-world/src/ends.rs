//! A problem's start and goals.

use search_core::Side;

use crate::NodeId;

/// Where paths begin and where they may end, as far as anyone has said.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ends {
    start: Option<NodeId>,
    goals: Vec<NodeId>,
    sorted_goals: Vec<NodeId>,
}

impl Ends {
    /// With several goals, a path is to reach the nearest.
    pub fn new(start: Option<NodeId>, goals: Vec<NodeId>) -> Ends {
        let mut sorted_goals = goals.clone();
        sorted_goals.sort_unstable();
        Ends { start, goals, sorted_goals }
    }

    /// The start.
    #[inline]
    pub fn start(&self) -> Option<NodeId> {
        self.start
    }

    /// The goals, in the order in which they were given.
    #[inline]
    pub fn goals(&self) -> &[NodeId] {
        &self.goals
    }

    /// The nodes at which one side of a search begins, and the other ends.
    #[inline]
    pub fn of(&self, side: Side) -> &[NodeId] {
        if side == Side::Start { self.start.as_slice() } else { &self.goals }
    }

    /// Whether a node is one of those.
    #[inline]
    pub fn is(&self, node: NodeId, side: Side) -> bool {
        match side {
            Side::Start => self.start == Some(node),
            Side::Goal => self.sorted_goals.binary_search(&node).is_ok(),
        }
    }
}
