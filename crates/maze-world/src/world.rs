//! What every kind of problem can be asked.

use search_core::{Heuristic, Side};

use crate::dijkstra::Dijkstra;
use crate::{Ends, LeastCosts, Link, Measure, NodeId, Obstacle, Route, Step};

/// Where something is drawn: x runs right and y runs down. A cell's is its column and its row.
pub type Point = [f64; 2];

/// How much of a world is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// Every node and every step.
    Complete,
    /// Any step can be judged, but there are more than can be listed, as with any-angle paths.
    Legality,
    /// Only what a log has shown.
    Observed,
}

/// A world as a program may have taken it, by mistake or by another convention.
pub struct Misreading {
    /// The mistake, in words.
    pub cause: String,
    /// What would make the log right, if it is only another convention.
    pub remedy: Option<Remedy>,
    /// The world under that mistake.
    pub world: Box<dyn World>,
}

/// A setting that a header can state.
#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    /// Its key.
    pub key: &'static str,
    /// Its value, as JSON.
    pub json: String,
}

/// Nodes, steps, costs, ends and positions.
///
/// Only [`ends`](Self::ends) and [`neighbours`](Self::neighbours) need be given. The rest follows
/// from them, and a world overrides what it knows better or can work out faster.
pub trait World: Send + Sync {
    /// The start and the goals.
    fn ends(&self) -> &Ends;

    /// Adds the known steps from a node to `steps` or, for [`Side::Goal`], those to it.
    fn neighbours(&self, node: NodeId, side: Side, steps: &mut Vec<Step>);

    /// How much is known.
    fn knowledge(&self) -> Knowledge {
        Knowledge::Complete
    }

    /// Whether [`neighbours`](Self::neighbours) gives every step from this node.
    fn is_whole_around(&self, _node: NodeId) -> bool {
        self.knowledge() == Knowledge::Complete
    }

    /// Why a node cannot be stood on, if it cannot.
    fn obstacle_at(&self, _node: NodeId) -> Option<Obstacle> {
        None
    }

    /// One step. Of parallel edges it takes the one nearest in cost to `claimed`, or the cheapest.
    fn step(&self, from: NodeId, to: NodeId, claimed: Option<f64>) -> Link {
        let mut steps = Vec::new();
        self.neighbours(from, Side::Start, &mut steps);
        let costs = steps.iter().filter(|step| step.node == to).map(|step| step.cost);
        Link::among(costs, claimed)
    }

    /// Several steps in a straight line, as jump point search takes them.
    fn jump(&self, from: NodeId, to: NodeId) -> Link {
        self.step(from, to, None)
    }

    /// The jump points in sight of a node that was reached from `parent`, where that is defined.
    fn jump_points(&self, _node: NodeId, _parent: Option<NodeId>) -> Vec<NodeId> {
        Vec::new()
    }

    /// What an obstacle to a step into `node` is, and what was expected in its place.
    fn describe(&self, _obstacle: Obstacle, _node: NodeId) -> [String; 2] {
        ["which is not one of its successors".into(), "a node that its explore lists".into()]
    }

    /// The values that a right program may give for a heuristic, from a node to the far end of
    /// `side`. None if the world does not define it.
    fn estimates(&self, _heuristic: Heuristic, _node: NodeId, _side: Side) -> Option<[f64; 2]> {
        None
    }

    /// A cost that no path from `from` to `to` can be below, found without a search.
    fn lower_bound(&self, _from: NodeId, _to: NodeId) -> f64 {
        0.0
    }

    /// The best known path between some ends.
    fn best_route(&self, ends: &Ends, measure: Measure) -> Option<Route> {
        Dijkstra(&|node, side, steps| self.neighbours(node, side, steps)).best_route(ends, measure)
    }

    /// The least known cost from `ends` to each node or, for [`Side::Goal`], from each node to them.
    fn least_costs(&self, ends: &[NodeId], side: Side) -> LeastCosts {
        Dijkstra(&|node, side, steps| self.neighbours(node, side, steps)).least_costs(ends, side)
    }

    /// Where a node is drawn, if the world says.
    fn position(&self, _node: NodeId) -> Option<Point> {
        None
    }

    /// The ways in which programs commonly get this world wrong.
    fn misreadings(&self) -> Vec<Misreading> {
        Vec::new()
    }
}
