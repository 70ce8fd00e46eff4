//! Best routes and least costs, from nothing but each node's neighbours.

use search_core::{Algorithm, Event, Observer, Problem, Real, Side, solve};

use crate::{Ends, NodeId, Step};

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

/// A world's steps, as `World::neighbours` gives them.
pub(crate) struct Dijkstra<'a>(pub &'a dyn Fn(NodeId, Side, &mut Vec<Step>));

impl Dijkstra<'_> {
    /// The best route from the start to any node that passes a test.
    pub fn route_to(
        &self,
        ends: &Ends,
        is_target: impl Fn(NodeId) -> bool,
        measure: Measure,
    ) -> Option<Route> {
        self.search(ends.of(Side::Start), Side::Start, is_target, measure, &mut ())
    }

    pub fn best_route(&self, ends: &Ends, measure: Measure) -> Option<Route> {
        self.route_to(ends, |node| ends.is(node, Side::Goal), measure)
    }

    pub fn least_costs(&self, sources: &[NodeId], side: Side) -> LeastCosts {
        let mut costs = Costs::default();
        self.search(sources, side, |_| false, Measure::Cost, &mut costs);
        Box::new(move |node| costs.0.get(&node).copied().unwrap_or(f64::INFINITY))
    }

    /// The state `None` stands before every source, so that one search serves for several.
    fn search(
        &self,
        sources: &[NodeId],
        side: Side,
        is_target: impl Fn(NodeId) -> bool,
        measure: Measure,
        observer: &mut impl Observer<Option<NodeId>, Real>,
    ) -> Option<Route> {
        let successors = |state: &Option<NodeId>| -> Vec<(Option<NodeId>, Real)> {
            let Some(node) = *state else {
                return sources.iter().map(|&source| (Some(source), Real(0.0))).collect();
            };
            let mut steps = Vec::new();
            self.0(node, side, &mut steps);
            let length = |cost: f64| if measure == Measure::Steps { 1.0 } else { cost };
            // An unobserved cost is no evidence, and a negative one is a fault of its own.
            steps.retain(|step| length(step.cost) >= 0.0);
            steps.iter().map(|step| (Some(step.node), Real(length(step.cost)))).collect()
        };
        let problem = Problem::new(None, |state| state.is_some_and(&is_target), successors);
        let path = solve(&problem, Algorithm::Dijkstra, observer)?;
        Some(Route { nodes: path.states.into_iter().flatten().collect(), length: path.cost.0 })
    }
}

/// Keeps the last `g` of each node, which is its least.
#[derive(Default)]
struct Costs(rustc_hash::FxHashMap<NodeId, f64>);

impl Observer<Option<NodeId>, Real> for Costs {
    fn observe(&mut self, _: Side, event: Event<'_, Option<NodeId>, Real>) {
        if let Event::Push { node: &Some(node), g, .. } = event {
            self.0.insert(node, g.0);
        }
    }
}
