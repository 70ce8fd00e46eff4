//! One half of a query, as the space that the core's loop searches.

use search_core::{Side, Space};

use super::estimate::Estimate;
use super::ticks::Scale;
use crate::adjacency::Adjacency;
use crate::{Graph, Vertex};

/// A step to a neighbour. It is packed so that more of them share a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Step {
    pub ticks: u64,
    pub to: Vertex,
}

/// The steps of a search from `side`. Parallel edges are one step, in the place of the first and
/// at the cost of the cheapest, and loops are none.
pub(super) fn steps(graph: &Graph, side: Side, scale: Scale) -> Adjacency<Step> {
    let count = graph.edge_count() * if graph.is_directed() { 1 } else { 2 };
    let mut places = vec![0u32; graph.len()];
    Adjacency::build(graph.len(), count, |node, steps: &mut Vec<Step>| {
        for (to, cost) in graph.neighbours(node, side).filter(|&(to, _)| to != node) {
            let ticks = scale.ticks(cost);
            match steps.get_mut(places[to.index()] as usize) {
                Some(step) if step.to == to => step.ticks = ticks.min(step.ticks),
                _ => {
                    places[to.index()] = steps.len() as u32;
                    steps.push(Step { ticks, to });
                }
            }
        }
    })
}

pub(super) struct Query<'a, H> {
    pub steps: &'a Adjacency<Step>,
    /// At least one.
    pub starts: &'a [Vertex],
    /// Sorted.
    pub goals: &'a [Vertex],
    pub estimate: H,
    /// Each node's place in alphabetical order, or empty.
    pub ranks: &'a [u32],
}

impl<H: Estimate> Space for Query<'_, H> {
    type State = Vertex;
    type Cost = u64;

    const CONSISTENT: bool = H::CONSISTENT;

    fn start(&self) -> Vertex {
        self.starts[0]
    }

    fn other_starts(&self, visit: impl FnMut(Vertex)) {
        self.starts[1..].iter().copied().for_each(visit);
    }

    #[inline(always)]
    fn is_goal(&self, node: &Vertex) -> bool {
        match self.goals {
            [goal] => goal == node,
            goals => goals.binary_search(node).is_ok(),
        }
    }

    #[inline(always)]
    fn successors(&self, node: &Vertex, mut visit: impl FnMut(Vertex, u64)) {
        for step in self.steps.of(*node) {
            visit(step.to, step.ticks);
        }
    }

    #[inline(always)]
    fn heuristic(&self, node: &Vertex) -> u64 {
        self.estimate.ticks(*node)
    }

    #[inline(always)]
    fn rank(&self, node: &Vertex) -> Option<u32> {
        self.ranks.get(node.index()).copied()
    }
}
