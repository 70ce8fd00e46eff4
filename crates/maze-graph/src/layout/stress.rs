//! Stress majorization: moving nodes until their distances in the plane are those in the graph.

use super::geometry::Point;
use super::skeleton::{Pivots, Skeleton};

/// The weighted mean of the places where other nodes would have one node be.
struct Votes {
    at: Point,
    sum: Point,
    weight: f64,
}

impl Votes {
    fn new(at: Point) -> Votes {
        Votes { at, sum: Point::ZERO, weight: 0.0 }
    }

    /// The vote of `nodes` nodes at `other`, which should be `hops` away. Near ones count for more.
    #[inline]
    fn add(&mut self, other: Point, hops: u32, nodes: f64) {
        if hops > 0 {
            let (away, hops) = (self.at - other, f64::from(hops));
            let weight = nodes / (hops * hops);
            self.sum += (other + away * (hops / (away.length() + 1e-9))) * weight;
            self.weight += weight;
        }
    }

    fn mean(&self) -> Point {
        self.sum * (1.0 / self.weight)
    }
}

/// Over every pair of nodes, all of which must be pivots.
pub fn majorize(pivots: &Pivots, points: &mut [Point]) {
    for _ in 0..60 {
        let mut longest_move = 0f64;
        for (&node, hops) in pivots.nodes.iter().zip(&pivots.hops) {
            let mut votes = Votes::new(points[node]);
            points.iter().zip(hops).for_each(|(&other, &hops)| votes.add(other, hops, 1.0));
            // Overshooting converges in fewer rounds.
            let step = (votes.mean() - points[node]) * 1.6;
            longest_move = longest_move.max(step.length_squared());
            points[node] += step;
        }
        if longest_move < 1e-5 {
            break;
        }
    }
}

/// Over the edges and the pivots only. Each pivot stands for a share of the nodes within its
/// distance.
pub fn majorize_sparse(skeleton: &Skeleton, pivots: &Pivots, points: &mut [Point]) {
    let terms = points.len() * pivots.nodes.len() + 2 * skeleton.edge_count();
    let share = points.len() as f64 / pivots.nodes.len() as f64;
    for _ in 0..(12_000_000 / terms).clamp(2, 20) {
        for node in 0..points.len() {
            let mut votes = Votes::new(points[node]);
            skeleton.neighbours(node).for_each(|next| votes.add(points[next], 1, 1.0));
            for (&pivot, hops) in pivots.nodes.iter().zip(&pivots.hops) {
                votes.add(points[pivot], hops[node], share.min(f64::from(hops[node])));
            }
            points[node] = votes.mean();
        }
    }
}
