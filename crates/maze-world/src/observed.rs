//! A world that is known only from a log.

use search_core::Side;

use crate::dijkstra::Dijkstra;
use crate::{Ends, Knowledge, Link, Measure, NodeId, NodeMap, Route, Step, World};

/// A step that a log has shown.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Where it begins.
    pub from: NodeId,
    /// Where it leads.
    pub to: NodeId,
    /// Its cost, or NaN if the log does not give it.
    pub cost: f64,
    /// Whether it is one of a node's `successors`. If not, it is known only from a push, and its
    /// cost may be too high.
    pub is_listed: bool,
}

/// The steps that a log has shown. It is whole around the nodes whose successors were listed.
#[derive(Debug, Default)]
pub struct ObservedWorld {
    ends: Ends,
    edges: Vec<Edge>,
    /// For each side, the last edge at each node, and for each edge the one before it there.
    last: [NodeMap; 2],
    before: Vec<[Option<u32>; 2]>,
    /// For each side, the nodes whose steps have all been listed.
    whole: [NodeMap; 2],
}

impl ObservedWorld {
    /// A world of which nothing has been seen yet.
    pub fn new(ends: Ends) -> ObservedWorld {
        ObservedWorld { ends, ..ObservedWorld::default() }
    }

    /// Adds a step.
    pub fn observe(&mut self, edge: Edge) {
        // A search that comes back to a node mostly shows the same few steps again.
        let is_same = |known: &Edge| {
            (known.to, known.cost.to_bits(), known.is_listed)
                == (edge.to, edge.cost.to_bits(), edge.is_listed)
        };
        let is_first_listing = edge.is_listed && !self.is_settled(edge.from, edge.to);
        if !is_first_listing && self.edges_at(edge.from, Side::Start).take(16).any(is_same) {
            return;
        }
        let number = self.edges.len() as u32;
        self.before.push([self.last[0].get(edge.from), self.last[1].get(edge.to)]);
        self.last[0].set(edge.from, Some(number));
        self.last[1].set(edge.to, Some(number));
        self.edges.push(edge);
    }

    /// Notes that every step from a node has been listed or, for [`Side::Goal`], every step to it.
    pub fn complete(&mut self, node: NodeId, side: Side) {
        self.whole[side as usize].set(node, Some(0));
    }

    /// The best route from the start to a node, other than a goal, whose steps are not all known.
    /// Any path that has not been seen is at least as long.
    pub fn nearest_unknown(&self, measure: Measure) -> Option<Route> {
        let is_unknown = |node| !self.is_whole_around(node) && !self.ends.is(node, Side::Goal);
        Dijkstra(&|node, side, steps| self.neighbours(node, side, steps))
            .route_to(&self.ends, is_unknown, measure)
    }

    /// Whether a listing has shown every step from one node to another.
    fn is_settled(&self, from: NodeId, to: NodeId) -> bool {
        self.is_whole_around(from) || self.whole[Side::Goal as usize].get(to).is_some()
    }

    /// Newest first.
    fn edges_at(&self, node: NodeId, side: Side) -> impl Iterator<Item = &Edge> {
        let before = move |&number: &u32| self.before[number as usize][side as usize];
        std::iter::successors(self.last[side as usize].get(node), before)
            .map(|number| &self.edges[number as usize])
    }
}

impl World for ObservedWorld {
    fn ends(&self) -> &Ends {
        &self.ends
    }

    fn neighbours(&self, node: NodeId, side: Side, steps: &mut Vec<Step>) {
        let first = steps.len();
        let is_believed = |edge: &&Edge| edge.is_listed || !self.is_whole_around(edge.from);
        for edge in self.edges_at(node, side).filter(is_believed) {
            steps.push(Step {
                node: if side == Side::Start { edge.to } else { edge.from },
                cost: edge.cost,
                way: 0,
            });
        }
        steps[first..].reverse();
        (0..).zip(&mut steps[first..]).for_each(|(way, step)| step.way = way);
    }

    fn knowledge(&self) -> Knowledge {
        Knowledge::Observed
    }

    fn is_whole_around(&self, node: NodeId) -> bool {
        self.whole[Side::Start as usize].get(node).is_some()
    }

    fn step(&self, from: NodeId, to: NodeId, claimed: Option<f64>) -> Link {
        if !self.is_settled(from, to) {
            return Link::Unknown;
        }
        let edges = self.edges_at(from, Side::Start).filter(|edge| edge.is_listed && edge.to == to);
        Link::among(edges.map(|edge| edge.cost), claimed)
    }
}
