//! The nodes and edges to draw, with their positions.

use kurbo::{Point, Rect, Size};
use maze_analysis::{Moment, Timeline};
use maze_graph::{Graph, layout};
use maze_world::{NodeId, NodeMap};

/// An edge between two nodes of a [`Network`], by their numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub ends: [u32; 2],
    /// NaN if it is not known.
    pub cost: f64,
}

/// A log's graph or, without one, all the nodes and steps that it shows.
#[derive(Debug, Default)]
pub(crate) struct Network {
    pub nodes: Vec<NodeId>,
    pub links: Vec<Link>,
    /// Whether a link leads only from its first end to its second.
    pub is_directed: bool,
    /// Whether the positions are our own, and so may be stretched.
    pub is_laid_out: bool,
    /// The width and the height of the positions, of which the greater is 1.
    pub proportions: Size,
    /// Each from 0 to 1 across and down.
    points: Vec<[f32; 2]>,
    numbers: NodeMap,
    /// How much of the log it was made from, if it was made from the log.
    seen: Option<Moment>,
}

impl Network {
    pub fn of(log: &Timeline) -> Network {
        let mut network = Network::default();
        let positions = match log.problem().graph() {
            Some(graph) => network.add_graph(log, graph),
            None => network.add_observed(log),
        };
        // Halves, so that the distance between the largest numbers is still a number.
        let points: Vec<Point> =
            positions.iter().map(|[x, y]| Point::new(x / 2.0, y / 2.0)).collect();
        let first = points.first().map_or(Rect::ZERO, |&point| Rect::from_points(point, point));
        let bounds = points.iter().fold(first, |bounds, &point| bounds.union_pt(point));
        let share = |at: f64, length: f64| if length > 0.0 { (at / length) as f32 } else { 0.5 };
        let normal = |point: Point| {
            [
                share(point.x - bounds.x0, bounds.width()),
                share(point.y - bounds.y0, bounds.height()),
            ]
        };
        network.points = points.into_iter().map(normal).collect();
        let longest = bounds.size().max_side();
        network.proportions = if longest > 0.0 { bounds.size() / longest } else { Size::ZERO };
        network
    }

    fn add_graph(&mut self, log: &Timeline, graph: &Graph) -> Vec<[f64; 2]> {
        let problem = log.problem();
        let nodes = || graph.vertices().map(|vertex| (vertex, problem.node_of_vertex(vertex)));
        let start = nodes().find(|&(_, node)| problem.ends().start() == Some(node));
        let given: Vec<_> = nodes().map(|(_, node)| problem.position(node)).collect();
        let missing = given.iter().filter(|position| position.is_none()).count();
        let laid_out =
            (missing > 0).then(|| layout::positions(graph, start.map(|(vertex, _)| vertex)));
        self.is_directed = graph.is_directed();
        self.is_laid_out = missing == graph.len();
        self.seen = (missing > 0 && problem.has_logged_positions()).then(|| log.end());

        let mut positions = Vec::with_capacity(graph.len());
        let laid_out = laid_out.flatten();
        for (vertex, node) in nodes() {
            let position =
                laid_out.as_ref().map(|all| all[vertex.index()]).or(given[vertex.index()]);
            self.add(node, position, &mut positions);
        }
        for edge in graph.edges() {
            self.link([edge.from, edge.to].map(|vertex| problem.node_of_vertex(vertex)), edge.cost);
        }
        positions
    }

    /// A log does not show that a step cannot be taken back, so its steps are drawn as two-way.
    fn add_observed(&mut self, log: &Timeline) -> Vec<[f64; 2]> {
        let mut positions = Vec::new();
        let mut add = |network: &mut Network, node| {
            if network.number(node).is_none() {
                network.add(node, log.problem().position(node), &mut positions);
            }
        };
        for entry in log.entries() {
            add(self, log.node(entry));
            if let Some(parent) = log.parent(entry) {
                let cost = log.g(entry).zip(log.g(parent)).map_or(f64::NAN, |(to, from)| to - from);
                self.link([log.node(parent), log.node(entry)], cost);
            }
        }
        for (_, entry, steps) in log.listings() {
            for step in steps {
                add(self, step.node);
                self.link([log.node(entry), step.node], step.cost);
            }
        }
        let path = log.answer().map_or(&[][..], |answer| &answer.nodes);
        for &node in path.iter().chain(log.ends().goals()) {
            add(self, node);
        }
        self.seen = Some(log.end());
        positions
    }

    fn add(&mut self, node: NodeId, position: Option<[f64; 2]>, positions: &mut Vec<[f64; 2]>) {
        if let Some(position) = position.filter(|position| position.iter().all(|n| n.is_finite())) {
            self.numbers.set(node, Some(self.nodes.len() as u32));
            self.nodes.push(node);
            positions.push(position);
        }
    }

    #[inline]
    fn link(&mut self, [from, to]: [NodeId; 2], cost: f64) {
        if let (Some(from), Some(to)) = (self.number(from), self.number(to)) {
            self.links.push(Link { ends: [from, to], cost });
        }
    }

    /// Whether more of the log has been read that it should show.
    pub fn is_behind(&self, log: &Timeline) -> bool {
        self.seen.is_some_and(|seen| seen != log.end())
    }

    /// A node's number here, if it has a position.
    #[inline]
    pub fn number(&self, node: NodeId) -> Option<u32> {
        self.numbers.get(node)
    }

    #[inline]
    pub fn point(&self, number: u32) -> Point {
        let [x, y] = self.points[number as usize];
        Point::new(x.into(), y.into())
    }

    #[inline]
    pub fn point_of(&self, node: NodeId) -> Option<Point> {
        Some(self.point(self.number(node)?))
    }

    /// Every node's number.
    pub fn numbers(&self) -> std::ops::Range<u32> {
        0..self.nodes.len() as u32
    }
}
