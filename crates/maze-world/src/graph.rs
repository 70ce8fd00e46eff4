//! A graph as a world.

use std::sync::Arc;

use maze_graph::{Graph, Router, Vertex};
use search_core::{Algorithm, Heuristic, Side};

use crate::dijkstra::Dijkstra;
use crate::node::Packing;
use crate::supposed::suppose;
use crate::{
    Ends, LeastCosts, Link, Measure, Misreading, NodeId, Obstacle, Point, Remedy, Route, Step,
    World,
};

#[derive(Clone, Debug)]
pub(crate) struct GraphWorld {
    pub graph: Arc<Graph>,
    pub ends: Ends,
}

pub(crate) fn node_of(vertex: Vertex) -> NodeId {
    NodeId::named(vertex.index())
}

impl GraphWorld {
    #[inline]
    pub fn vertex(&self, node: NodeId) -> Option<Vertex> {
        match node.unpack() {
            Packing::Named(number) if number < self.graph.len() => Some(Vertex::new(number as u32)),
            _ => None,
        }
    }

    pub fn vertices(&self, nodes: &[NodeId]) -> Vec<Vertex> {
        nodes.iter().filter_map(|&node| self.vertex(node)).collect()
    }

    fn costs(&self, from: Vertex, to: Vertex) -> impl Iterator<Item = f64> {
        self.graph.successors(from).filter(move |&(next, _)| next == to).map(|(_, cost)| cost)
    }
}

impl World for GraphWorld {
    fn ends(&self) -> &Ends {
        &self.ends
    }

    fn neighbours(&self, node: NodeId, side: Side, steps: &mut Vec<Step>) {
        let Some(vertex) = self.vertex(node) else { return };
        let step = |(way, (next, cost))| Step { node: node_of(next), cost, way };
        match side {
            Side::Start => steps.extend((0..).zip(self.graph.successors(vertex)).map(step)),
            Side::Goal => steps.extend((0..).zip(self.graph.predecessors(vertex)).map(step)),
        }
    }

    fn obstacle_at(&self, node: NodeId) -> Option<Obstacle> {
        self.vertex(node).is_none().then_some(Obstacle::NoSuchNode)
    }

    fn step(&self, from: NodeId, to: NodeId, claimed: Option<f64>) -> Link {
        let Some(to) = self.vertex(to) else { return Link::Illegal(Obstacle::NoSuchNode) };
        let Some(from) = self.vertex(from) else { return Link::Illegal(Obstacle::NotJoined) };
        // Each end knows the edge, and a hub's list is too long to read for every step.
        let into =
            self.graph.predecessors(to).filter(|&(before, _)| before == from).map(|(_, cost)| cost);
        let is_hub = self.graph.successors(from).nth(64).is_some();
        let link = match is_hub {
            true => Link::among(into, claimed),
            false => Link::among(self.costs(from, to), claimed),
        };
        if link.cost().is_none() && self.costs(to, from).next().is_some() {
            return Link::Illegal(Obstacle::WrongWay);
        }
        link
    }

    fn describe(&self, obstacle: Obstacle, _: NodeId) -> [String; 2] {
        match obstacle {
            Obstacle::NoSuchNode => {
                ["which is not in the graph", "a node as the graph spells it; \"7\" is not 7"]
            }
            Obstacle::WrongWay => ["against a one-way edge", "an edge in its own direction"],
            _ => ["but no edge joins them", "a step along an edge"],
        }
        .map(String::from)
    }

    fn estimates(&self, heuristic: Heuristic, node: NodeId, side: Side) -> Option<[f64; 2]> {
        match (heuristic, side) {
            (Heuristic::Zero, _) => Some([0.0; 2]),
            (Heuristic::Table, Side::Start) => Some([self.graph.h(self.vertex(node)?)?; 2]),
            _ => None,
        }
    }

    fn best_route(&self, ends: &Ends, measure: Measure) -> Option<Route> {
        let (start, goals) = (self.vertex(ends.start()?)?, self.vertices(ends.goals()));
        let algorithm =
            if measure == Measure::Steps { Algorithm::Bfs } else { Algorithm::Dijkstra };
        let mut router = Router::new(self.graph.clone());
        let Ok(path) = router.find(start, &goals, algorithm.into(), &mut ()) else {
            return Dijkstra(&|node, side, steps| self.neighbours(node, side, steps))
                .best_route(ends, measure);
        };
        path.map(|path| Route {
            length: if measure == Measure::Steps {
                path.states.len() as f64 - 1.0
            } else {
                router.to_f64(path.cost)
            },
            nodes: path.states.into_iter().map(node_of).collect(),
        })
    }

    fn least_costs(&self, ends: &[NodeId], side: Side) -> LeastCosts {
        let (world, costs) =
            (self.clone(), Router::new(self.graph.clone()).least_costs(&self.vertices(ends), side));
        Box::new(move |node| {
            world.vertex(node).map_or(f64::INFINITY, |vertex| costs[vertex.index()])
        })
    }

    fn position(&self, node: NodeId) -> Option<Point> {
        self.graph.position(self.vertex(node)?)
    }

    fn misreadings(&self) -> Vec<Misreading> {
        type Rule = fn(&GraphWorld, NodeId, Side, &mut Vec<Step>);
        let with = |cause: &str, remedy, rule: Rule| {
            let world = self.clone();
            suppose(cause, remedy, self.ends.clone(), move |node, side, steps| {
                rule(&world, node, side, steps)
            })
        };
        let mut all = vec![with(
            "the costs are ignored: every edge is taken to cost 1",
            None,
            |world, node, side, steps| {
                let first = steps.len();
                world.neighbours(node, side, steps);
                steps[first..].iter_mut().for_each(|step| step.cost = 1.0);
            },
        )];
        let directed = |is: bool| Some(Remedy { key: "directed", json: is.to_string() });
        if self.graph.is_directed() {
            all.push(with(
                "one-way edges are taken both ways",
                directed(false),
                |world, node, _, steps| {
                    Side::BOTH.into_iter().for_each(|side| world.neighbours(node, side, steps));
                },
            ));
            all.push(with("every edge is taken backwards", None, |world, node, side, steps| {
                world.neighbours(node, side.other(), steps);
            }));
        } else {
            let (world, listed) = (self.clone(), std::sync::OnceLock::new());
            let cause = "two-way edges are taken only in the direction in which they are written";
            all.push(suppose(
                cause,
                directed(true),
                self.ends.clone(),
                move |node, side, steps| {
                    let pairs = || {
                        world
                            .graph
                            .edges()
                            .iter()
                            .map(|edge| [edge.from, edge.to].map(node_of))
                            .collect()
                    };
                    let listed: &rustc_hash::FxHashSet<[NodeId; 2]> = listed.get_or_init(pairs);
                    world.neighbours(node, side, steps);
                    steps.retain(|step| {
                        listed.contains(&if side == Side::Start {
                            [node, step.node]
                        } else {
                            [step.node, node]
                        })
                    });
                },
            ));
        }
        all
    }
}
