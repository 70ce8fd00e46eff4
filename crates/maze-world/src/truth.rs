//! True distances in any world, from nothing but its neighbours.

use search_core::{Algorithm, Event, Observer, Problem, Real, Side, solve};

use crate::{Ends, LeastCosts, Measure, NodeId, Route, World};

/// The cost nearest to `claimed`, or else the least.
pub(crate) fn nearest(costs: impl Iterator<Item = f64>, claimed: Option<f64>) -> Option<f64> {
    costs.min_by_key(|cost| Real((cost - claimed.unwrap_or(f64::MIN_POSITIVE)).abs()))
}

/// The state `None` stands before every source, so that one search serves for several.
fn search<W: World + ?Sized>(
    world: &W,
    (sources, side): (&[NodeId], Side),
    is_target: impl Fn(NodeId) -> bool,
    measure: Measure,
    observer: &mut impl Observer<Option<NodeId>, Real>,
) -> Option<Route> {
    let successors = |state: &Option<NodeId>| -> Vec<(Option<NodeId>, Real)> {
        let Some(node) = *state else {
            return sources.iter().map(|&source| (Some(source), Real(0.0))).collect();
        };
        let mut steps = Vec::new();
        world.neighbours(node, side, &mut steps);
        let length = |cost: f64| if measure == Measure::Steps { 1.0 } else { cost };
        // An unobserved cost is no evidence, and a negative one is a fault of its own.
        steps.retain(|step| length(step.cost) >= 0.0);
        steps.iter().map(|step| (Some(step.node), Real(length(step.cost)))).collect()
    };
    let problem = Problem::new(None, |state| state.is_some_and(&is_target), successors);
    let path = solve(&problem, Algorithm::Dijkstra, observer)?;
    Some(Route { nodes: path.states.into_iter().flatten().collect(), length: path.cost.0 })
}

pub(crate) fn best_route<W: World + ?Sized>(
    world: &W,
    ends: &Ends,
    measure: Measure,
) -> Option<Route> {
    search(
        world,
        (ends.of(Side::Start), Side::Start),
        |node| ends.is(node, Side::Goal),
        measure,
        &mut (),
    )
}

/// The best known route from the start to a node beyond which the world is not known.
pub(crate) fn nearest_unknown(world: &impl World, ends: &Ends, measure: Measure) -> Option<Route> {
    let is_unknown = |node| !world.is_whole_around(node) && !ends.is(node, Side::Goal);
    search(world, (ends.of(Side::Start), Side::Start), is_unknown, measure, &mut ())
}

pub(crate) fn least_costs<W: World + ?Sized>(world: &W, ends: &[NodeId], side: Side) -> LeastCosts {
    let mut costs = Costs::default();
    search(world, (ends, side), |_| false, Measure::Cost, &mut costs);
    Box::new(move |node| costs.0.get(&node).copied().unwrap_or(f64::INFINITY))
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
