//! The heuristics, in ticks.

use search_core::LandmarkEstimator;

use super::ticks::Scale;
use crate::{Graph, Vertex};

/// An estimate of the cost between a node and the nearest target.
pub(super) trait Estimate {
    const CONSISTENT: bool = true;

    fn ticks(&self, node: Vertex) -> u64;
}

pub(super) struct Zero;

impl Estimate for Zero {
    #[inline(always)]
    fn ticks(&self, _: Vertex) -> u64 {
        0
    }
}

/// The nodes' own `h`.
pub(super) struct Table<'a>(pub &'a Graph, pub Scale);

impl Estimate for Table<'_> {
    const CONSISTENT: bool = false;

    #[inline]
    fn ticks(&self, node: Vertex) -> u64 {
        self.1.ticks(self.0.h(node).unwrap_or(0.0))
    }
}

impl Estimate for LandmarkEstimator<'_> {
    #[inline]
    fn ticks(&self, node: Vertex) -> u64 {
        self.estimate(node.index())
    }
}

/// The straight line, priced as the edge that is cheapest for its length.
pub(super) struct Euclidean<'a> {
    graph: &'a Graph,
    targets: Vec<[f64; 2]>,
    ticks_per_length: f64,
    bound: u64,
}

impl<'a> Euclidean<'a> {
    /// The greatest price of a unit of length at which no edge costs less than its straight line.
    pub fn ticks_per_length(graph: &Graph, scale: Scale) -> f64 {
        let prices = graph.edges().iter().filter_map(|edge| {
            let length =
                squared_distance(graph.position(edge.from)?, graph.position(edge.to)?).sqrt();
            (length > 0.0).then(|| scale.ticks(edge.cost) as f64 / length)
        });
        prices.reduce(f64::min).unwrap_or(0.0)
    }

    pub fn new(graph: &'a Graph, targets: &[Vertex], ticks_per_length: f64, scale: Scale) -> Self {
        let targets = targets.iter().filter_map(|&target| graph.position(target)).collect();
        Euclidean { graph, targets, ticks_per_length, bound: scale.bound }
    }
}

impl Estimate for Euclidean<'_> {
    #[inline]
    fn ticks(&self, node: Vertex) -> u64 {
        let Some(here) = self.graph.position(node) else { return 0 };
        let squares = self.targets.iter().map(|&target| squared_distance(here, target));
        let length = squares.fold(f64::INFINITY, f64::min).sqrt();
        // Steps cost whole ticks, so rounding down keeps it consistent. The nudge saves a length
        // that is whole but for a float's error.
        ((length * self.ticks_per_length + 1e-3) as u64).min(self.bound)
    }
}

#[inline]
fn squared_distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    let (dx, dy) = (a[0] - b[0], a[1] - b[1]);
    dx * dx + dy * dy
}
