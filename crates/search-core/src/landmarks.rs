//! ALT: a heuristic from the triangle inequality, over true costs to and from a few landmarks.
//!
//! Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005.

use crate::Side;

const UNREACHED: u64 = u64::MAX;
const MAX_LANDMARKS: usize = 8;
/// A large space gets fewer landmarks, so that its table stays within this many costs if it can.
const MAX_COSTS: usize = 1 << 26;
/// How many pieces of a disconnected space are measured in looking for the largest.
const MAX_PROBES: usize = 8;
/// Beyond this many, targets share their bounds, so that an estimate stays cheap.
const MAX_GROUPS: usize = 8;

/// The least costs between every node and a few far-apart ones. Nodes are numbered from 0.
///
/// ```
/// use search_core::{Landmarks, Side};
///
/// // Ten nodes in a row, a step apart.
/// let from = |node: usize| (0..10).map(|other| node.abs_diff(other) as u64).collect();
/// let landmarks = Landmarks::two_way(10, |_| true, from);
/// assert_eq!(landmarks.estimator(&[0, 9], Side::Start).estimate(6), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Landmarks {
    /// A row for each node, with a column for each landmark and side.
    costs: Vec<u64>,
    columns: usize,
    /// The sides that each landmark has a column for. Where steps are two-way, one serves for both.
    sides: &'static [Side],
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
        let columns = count * sides.len();
        let mut landmarks = Landmarks { costs: vec![0; nodes * columns], columns, sides };
        // How far each node of the piece is from its nearest landmark; at first, from the probe.
        let mut nearest = largest_piece(nodes, is_open, |node| least_costs(node, Side::Start));
        for number in 0..count {
            let piece = (0..nearest.len()).filter(|&node| nearest[node] != UNREACHED);
            let Some(farthest) = piece.max_by_key(|&node| nearest[node]) else { break };
            for &side in sides {
                let costs = least_costs(farthest, side);
                landmarks.set_column(number * sides.len() + side as usize, &costs);
                let is_first = number == 0 && side == Side::Start;
                for (near, cost) in nearest.iter_mut().zip(costs) {
                    if *near != UNREACHED && cost != UNREACHED && (is_first || cost < *near) {
                        *near = cost;
                    }
                }
            }
        }
        landmarks
    }

    /// Capping at the greatest finite cost keeps the triangle inequality over every step, so a node
    /// without a path needs no case of its own.
    fn set_column(&mut self, column: usize, costs: &[u64]) {
        let cap = costs.iter().copied().filter(|&cost| cost != UNREACHED).max().unwrap_or(0);
        for (row, &cost) in self.costs.chunks_exact_mut(self.columns).zip(costs) {
            row[column] = cost.min(cap);
        }
    }

    #[inline]
    fn row(&self, node: usize) -> &[u64] {
        &self.costs[node * self.columns..][..self.columns]
    }

    /// The heuristic of a search that grows from `side` towards the nearest of `targets`. For
    /// [`Side::Start`] it estimates the cost to them, and for [`Side::Goal`] the cost from them.
    pub fn estimator(&self, targets: &[usize], side: Side) -> LandmarkEstimator<'_> {
        let mut ranges = Vec::new();
        for group in targets.chunks(targets.len().div_ceil(MAX_GROUPS).max(1)) {
            for column in 0..self.columns {
                let costs = || group.iter().map(|&target| self.row(target)[column]);
                let (least, most) = (costs().min().unwrap_or(0), costs().max().unwrap_or(0));
                ranges.push(match self.sides {
                    [_] => (least, most),
                    sides if sides[column % 2] == side => (least, u64::MAX),
                    _ => (0, most),
                });
            }
        }
        LandmarkEstimator { landmarks: self, ranges }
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
    landmarks: &'a Landmarks,
    /// For each group of targets and each column, the range of costs that the targets lie in. A
    /// node outside it is at least that far from them. An end that proves nothing is left open.
    ranges: Vec<(u64, u64)>,
}

impl LandmarkEstimator<'_> {
    /// A lower bound on the cost between `node` and the nearest target.
    #[inline]
    pub fn estimate(&self, node: usize) -> u64 {
        let row = self.landmarks.row(node);
        let gap = |(&cost, &(least, most)): (&u64, &(u64, u64))| {
            least.saturating_sub(cost).max(cost.saturating_sub(most))
        };
        let bound = |group: &[(u64, u64)]| row.iter().zip(group).map(gap).fold(0, u64::max);
        self.ranges.chunks_exact(row.len()).map(bound).min().unwrap_or(0)
    }
}
