//! ALT: a heuristic from the triangle inequality, over true costs to and from a few landmarks.
//!
//! Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005.

use std::cmp::Reverse;

use crate::Side;

const UNREACHED: u64 = u64::MAX;
const MAX_LANDMARKS: usize = 8;
/// A large space gets fewer landmarks, so that its table stays within this many costs if it can.
const MAX_COSTS: usize = 1 << 26;
/// How many pieces of a disconnected space are measured in looking for the largest.
const MAX_PROBES: usize = 8;
/// Beyond this many, targets share their bounds, so that an estimate stays cheap.
const MAX_GROUPS: usize = 8;
/// A query keeps this many bounds, those that are best at its start. The rest would cost more in
/// cache misses than they save in expansions.
const ACTIVE: usize = 4;

/// The least costs between every node and a few far-apart ones. Nodes are numbered from 0.
///
/// ```
/// use search_core::{Landmarks, Side};
///
/// // Ten nodes in a row, a step apart.
/// let from = |node: usize| (0..10).map(|other| node.abs_diff(other) as u64).collect();
/// let landmarks = Landmarks::two_way(10, |_| true, from);
/// assert_eq!(landmarks.estimator(4, &[0, 9], Side::Start).estimate(6), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Landmarks {
    columns: Vec<Column>,
    /// The sides that each landmark has a column for. Where steps are two-way, one serves for both.
    sides: &'static [Side],
}

/// Each node's cost from one landmark or, for [`Side::Goal`], to it.
#[derive(Clone, Debug)]
struct Column {
    side: Side,
    costs: Vec<i64>,
}

impl Column {
    /// Capping at the greatest finite cost keeps the triangle inequality over every step, so a node
    /// without a path needs no case of its own.
    fn new(side: Side, costs: &[u64]) -> Column {
        let cap = costs.iter().copied().filter(|&cost| cost != UNREACHED).max().unwrap_or(0);
        let cap = cap.min(i64::MAX as u64);
        Column { side, costs: costs.iter().map(|&cost| cost.min(cap) as i64).collect() }
    }
}

impl Landmarks {
    /// Picks landmarks among the `nodes` for which `is_open` holds, in the largest connected piece.
    ///
    /// `least_costs(node, side)` gives, for every node, the least cost from `node` to it or, for
    /// [`Side::Goal`], from it to `node`. That is `u64::MAX` where there is no path.
    pub fn new(
        nodes: usize,
        is_open: impl Fn(usize) -> bool,
        least_costs: impl FnMut(usize, Side) -> Vec<u64>,
    ) -> Landmarks {
        Landmarks::build(nodes, &Side::BOTH, is_open, least_costs)
    }

    /// The same in half the time and memory, where every step costs the same in both directions.
    pub fn two_way(
        nodes: usize,
        is_open: impl Fn(usize) -> bool,
        mut least_costs: impl FnMut(usize) -> Vec<u64>,
    ) -> Landmarks {
        Landmarks::build(nodes, &[Side::Start], is_open, |node, _| least_costs(node))
    }

    fn build(
        nodes: usize,
        sides: &'static [Side],
        is_open: impl Fn(usize) -> bool,
        mut least_costs: impl FnMut(usize, Side) -> Vec<u64>,
    ) -> Landmarks {
        let count = (MAX_COSTS / sides.len() / nodes.max(1)).clamp(1, MAX_LANDMARKS);
        let mut columns = Vec::new();
        // How far each node of the piece is from its nearest landmark; at first, from the probe.
        let mut nearest = largest_piece(nodes, is_open, |node| least_costs(node, Side::Start));
        for number in 0..count {
            let piece = (0..nearest.len()).filter(|&node| nearest[node] != UNREACHED);
            let Some(farthest) = piece.max_by_key(|&node| nearest[node]) else { break };
            for &side in sides {
                let costs = least_costs(farthest, side);
                columns.push(Column::new(side, &costs));
                let is_first = number == 0 && side == Side::Start;
                for (near, cost) in nearest.iter_mut().zip(costs) {
                    if *near != UNREACHED && cost != UNREACHED && (is_first || cost < *near) {
                        *near = cost;
                    }
                }
            }
        }
        Landmarks { columns, sides }
    }

    /// The heuristic of a search that grows from `origin` towards the nearest of `targets`. For
    /// [`Side::Start`] it estimates the cost to them, and for [`Side::Goal`] the cost from them.
    pub fn estimator(&self, origin: usize, targets: &[usize], side: Side) -> LandmarkEstimator<'_> {
        let groups = targets.chunks(targets.len().div_ceil(MAX_GROUPS).max(1));
        let active = |group| {
            let mut bounds = self.bounds(group, side);
            bounds.sort_by_key(|bound| Reverse(bound.at(origin)));
            bounds.truncate(ACTIVE);
            bounds
        };
        LandmarkEstimator { groups: groups.map(active).collect() }
    }

    /// What the landmarks say of the cost between a node and the nearest of `targets`.
    fn bounds(&self, targets: &[usize], side: Side) -> Vec<Bound<'_>> {
        let (mut bounds, is_two_way) = (Vec::new(), self.sides.len() == 1);
        for Column { side: measured, costs } in &self.columns {
            let of_targets = || targets.iter().map(|&target| costs[target]);
            // The landmark is behind the node, or else beyond the targets.
            if is_two_way || *measured == side {
                bounds.push(Bound { costs, sign: -1, offset: of_targets().min().unwrap_or(0) });
            }
            if is_two_way || *measured != side {
                bounds.push(Bound { costs, sign: 1, offset: -of_targets().max().unwrap_or(0) });
            }
        }
        bounds
    }
}

/// The least costs from the node that reaches most, of the few that are tried.
fn largest_piece(
    nodes: usize,
    is_open: impl Fn(usize) -> bool,
    mut least_costs: impl FnMut(usize) -> Vec<u64>,
) -> Vec<u64> {
    let mut is_unseen: Vec<bool> = (0..nodes).map(is_open).collect();
    let (mut largest, mut largest_size) = (Vec::new(), 0);
    for _ in 0..MAX_PROBES {
        let unseen = || (0..nodes).filter(|&node| is_unseen[node]);
        let left = unseen().count();
        let Some(probe) = unseen().nth(left / 2).filter(|_| left > largest_size) else { break };
        let costs = least_costs(probe);
        for (is_unseen, &cost) in is_unseen.iter_mut().zip(&costs) {
            *is_unseen &= cost == UNREACHED;
        }
        let size = costs.iter().filter(|&&cost| cost != UNREACHED).count();
        if size > largest_size {
            (largest, largest_size) = (costs, size);
        }
    }
    largest
}

/// An admissible and consistent heuristic for one query. See [`Landmarks::estimator`].
#[derive(Clone, Debug)]
pub struct LandmarkEstimator<'a> {
    /// The active bounds of each group of targets.
    groups: Vec<Vec<Bound<'a>>>,
}

impl LandmarkEstimator<'_> {
    /// A lower bound on the cost between `node` and the nearest target.
    #[inline(always)]
    pub fn estimate(&self, node: usize) -> u64 {
        let best = |bounds: &[Bound]| bounds.iter().map(|bound| bound.at(node)).fold(0, i64::max);
        match &self.groups[..] {
            [bounds] => best(bounds) as u64,
            groups => groups.iter().map(|bounds| best(bounds)).min().unwrap_or(0) as u64,
        }
    }
}

/// The difference between a node's cost and the targets' in one column.
#[derive(Clone, Debug)]
struct Bound<'a> {
    costs: &'a [i64],
    sign: i64,
    offset: i64,
}

impl Bound<'_> {
    #[inline(always)]
    fn at(&self, node: usize) -> i64 {
        self.sign * self.costs[node] + self.offset
    }
}
