//! How hard a small drawing is to read, and a local search that makes it easier.
//!
//! Stress knows nothing of crossings, of the boxes drawn on nodes, or of the costs written on the
//! middles of edges. The penalty here does, for drawings whose edges are about 1 long.

use super::geometry::{self, Point, Rect};
use super::skeleton::Skeleton;

const MAX_EDGES: usize = 100;

const CROSSING: f64 = 15.0;
/// For a node on an edge that is not its own.
const NODE_ON_EDGE: f64 = 30.0;
/// For the middle of an edge on another edge.
const MIDDLE_ON_EDGE: f64 = 4.0;
/// For each unit by which node 0 is to the right.
const START_TO_THE_RIGHT: f64 = 4.0;
/// For an edge that is neither level nor upright, which a terminal draws as a staircase.
const SLANT: f64 = 0.3;

/// How far a node, and the middle of an edge, should be from other edges.
const NODE_ROOM: f64 = 0.6;
const MIDDLE_ROOM: f64 = 0.3;

pub struct Judge<'a> {
    skeleton: &'a Skeleton,
    edges: Vec<[usize; 2]>,
}

impl<'a> Judge<'a> {
    /// `None` if there are too many edges to compare each with each, or to untangle.
    pub fn new(skeleton: &'a Skeleton) -> Option<Self> {
        let is_small = skeleton.len() <= MAX_EDGES
            && skeleton.edge_count() <= MAX_EDGES.min(2 * skeleton.len() + 8);
        is_small.then(|| Judge { skeleton, edges: skeleton.edges().collect() })
    }

    /// Stretches the drawings to fill `frame`, improves the most promising, and returns the best.
    pub fn best(&self, mut drawings: Vec<Vec<Point>>, frame: Rect) -> Vec<Point> {
        drawings.iter_mut().for_each(|points| stretch(points, frame));
        let mut drawings = self.ranked(drawings);
        drawings.truncate((400 / (self.edges.len() * self.edges.len())).clamp(1, 6));
        let nodes: Vec<_> = (0..self.skeleton.len()).collect();
        drawings.iter_mut().for_each(|points| self.improve(points, &nodes, frame));
        self.ranked(drawings).swap_remove(0)
    }

    fn ranked(&self, drawings: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
        let scored = drawings.into_iter().map(|points| {
            let penalties = (0..points.len()).map(|node| self.penalty(&points, node, f64::MAX));
            (penalties.sum::<f64>(), points)
        });
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        scored.into_iter().map(|(_, points)| points).collect()
    }

    /// Moves each of `nodes` within `frame` for as long as it helps, in ever shorter steps.
    pub fn improve(&self, points: &mut [Point], nodes: &[usize], frame: Rect) {
        let directions: Vec<_> = geometry::circle(8).collect();
        for step in [0.2, 0.2, 1.6, 1.0, 0.6, 0.3, 0.3, 0.15, 0.15, 0.08, 0.08, 0.04] {
            for &node in nodes {
                let from = points[node];
                let (mut best, mut least) = (from, self.penalty(points, node, f64::MAX));
                let mut places: Vec<_> = directions.iter().map(|&way| from + way * step).collect();
                for Point { x, y } in self.skeleton.neighbours(node).map(|next| points[next]) {
                    let aligned = [Point { x, ..from }, Point { y, ..from }];
                    places.extend(aligned.iter().filter(|&&at| (at - from).length() < 0.4));
                }
                for place in places {
                    points[node] = frame.clamp(place);
                    let penalty = self.penalty(points, node, least);
                    if penalty < least {
                        (best, least) = (points[node], penalty);
                    }
                }
                points[node] = best;
            }
        }
    }

    /// The part of the penalty that depends on where `node` is. It stops counting at `limit`.
    fn penalty(&self, points: &[Point], node: usize, limit: f64) -> f64 {
        let at = points[node];
        let mut sum = if node == 0 { START_TO_THE_RIGHT * at.x } else { 0.0 };
        let others = || points.iter().enumerate().filter(|&(other, _)| other != node);
        for (_, &other) in others() {
            let squared = (other - at).length_squared() + 1e-9;
            sum += 1.0 / (squared * squared);
        }
        for next in self.skeleton.neighbours(node) {
            let along = points[next] - at;
            sum +=
                0.5 * along.length_squared() + if along.x * along.y == 0.0 { 0.0 } else { SLANT };
        }
        if sum >= limit {
            return sum;
        }
        for edge in self.edges.iter().filter(|edge| !edge.contains(&node)) {
            sum += NODE_ON_EDGE * intrusion(at, edge.map(|end| points[end]), NODE_ROOM);
        }
        for next in self.skeleton.neighbours(node) {
            if sum >= limit {
                return sum;
            }
            let mine = [at, points[next]];
            for (_, &other) in others().filter(|&(other, _)| other != next) {
                sum += NODE_ON_EDGE * intrusion(other, mine, NODE_ROOM);
            }
            for edge in self.edges.iter().filter(|&&edge| edge != [node.min(next), node.max(next)])
            {
                sum += clash(mine, edge.map(|end| points[end]));
            }
        }
        sum
    }
}

/// The penalty between two edges.
#[inline]
fn clash(a: [Point; 2], b: [Point; 2]) -> f64 {
    let middle = |[from, to]: [Point; 2]| (from + to) * 0.5;
    let crowding = intrusion(middle(a), b, MIDDLE_ROOM) + intrusion(middle(b), a, MIDDLE_ROOM);
    MIDDLE_ON_EDGE * crowding + if geometry::cross(a, b) { CROSSING } else { 0.0 }
}

/// From 1 for a point on the edge, down to 0 for one that is `room` away.
#[inline]
fn intrusion(point: Point, edge: [Point; 2], room: f64) -> f64 {
    let squared = geometry::distance_squared(point, edge);
    if squared >= room * room {
        return 0.0;
    }
    let depth = 1.0 - squared.sqrt() / room;
    depth * depth
}

fn stretch(points: &mut [Point], frame: Rect) {
    let bounds = Rect::around(points.iter().copied());
    let (from, to) = (bounds.size(), frame.size());
    for point in points {
        let Point { x, y } = *point - bounds.min;
        *point = frame.min + Point { x: x * to.x / (from.x + 1e-9), y: y * to.y / (from.y + 1e-9) };
    }
}
