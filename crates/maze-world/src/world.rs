//! What every kind of problem can be asked.

use search_core::{Heuristic, Side};

use crate::{NodeId, truth};

/// Where something is drawn: x runs right and y runs down. A cell's is its column and its row.
pub type Point = [f64; 2];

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

/// What makes one path better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The sum of its steps' costs.
    Cost,
    /// How many steps it has.
    Steps,
}

/// A path, and its length by some [`Measure`].
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// From the start to a goal.
    pub nodes: Vec<NodeId>,
    /// Its length.
    pub length: f64,
}

/// The least length of a path between each node and some ends; infinite where none is known.
pub type LeastCosts = Box<dyn Fn(NodeId) -> f64 + Send + Sync>;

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
        truth::nearest(costs, claimed).map_or(Link::Illegal(Obstacle::NotJoined), Link::Legal)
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
        truth::best_route(self, ends, measure)
    }

    /// The least known cost from `ends` to each node or, for [`Side::Goal`], from each node to them.
    fn least_costs(&self, ends: &[NodeId], side: Side) -> LeastCosts {
        truth::least_costs(self, ends, side)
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
