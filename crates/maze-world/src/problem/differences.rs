//! How two problems differ.

use maze_graph::Graph;
use maze_grid::Grid;

use super::{AnyWorld, Problem};
use crate::NodeId;
use crate::text::{clipped, printable};

impl Problem {
    /// How two worlds differ, as far as both are known.
    pub fn differences(&self, other: &Problem) -> Vec<String> {
        match (&self.world, &other.world) {
            (AnyWorld::Grid(mine), AnyWorld::Grid(theirs)) => {
                let is_same = mine.rules.same_steps(&theirs.rules)
                    && mine.is_any_angle == theirs.is_any_angle;
                let rules = self.caption().zip(other.caption()).filter(|_| !is_same);
                let rules = rules.map(|(mine, theirs)| format!("{mine} against {theirs}"));
                self.grid_difference(&mine.grid, &theirs.grid).into_iter().chain(rules).collect()
            }
            (AnyWorld::Graph(mine), AnyWorld::Graph(theirs)) => {
                graph_difference(&mine.graph, &theirs.graph).into_iter().collect()
            }
            (AnyWorld::Grid(_), AnyWorld::Graph(_)) => vec!["a grid and a graph".into()],
            (AnyWorld::Graph(_), AnyWorld::Grid(_)) => vec!["a graph and a grid".into()],
            _ => self
                .grid()
                .zip(other.grid())
                .and_then(|(a, b)| self.grid_difference(a, b))
                .into_iter()
                .collect(),
        }
    }

    fn grid_difference(&self, mine: &Grid, theirs: &Grid) -> Option<String> {
        if mine.size() != theirs.size() {
            return Some(format!("a {} grid and a {} one", mine.size(), theirs.size()));
        }
        let index = (mine != theirs)
            .then(|| mine.tiles().zip(theirs.tiles()).position(|(a, b)| a != b))??;
        Some(format!(
            "the grids first differ at {}",
            self.nodes.name(NodeId::of_cell(mine.size().cell(index)))
        ))
    }
}

/// Edges are compared by their nodes' values, in whatever order each graph lists them.
pub(super) fn graph_difference(mine: &Graph, theirs: &Graph) -> Option<String> {
    fn edges_from<'a>(graph: &'a Graph, json: &str) -> Vec<(&'a str, u64)> {
        let steps = graph.find(json).into_iter().flat_map(|vertex| graph.successors(vertex));
        let mut edges: Vec<_> =
            steps.map(|(next, cost)| (graph.json(next), cost.to_bits())).collect();
        edges.sort_unstable();
        edges
    }
    if mine == theirs {
        return None;
    }
    let mut nodes = [mine, theirs]
        .into_iter()
        .flat_map(|graph| graph.vertices().map(|vertex| graph.json(vertex)));
    let node = nodes.find(|json| edges_from(mine, json) != edges_from(theirs, json))?;
    Some(format!("the graphs first differ in the edges from {}", clipped(&printable(node), 80)))
}
