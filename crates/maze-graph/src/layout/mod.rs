//! Where to draw the nodes of a graph whose file does not say.
//!
//! Lengths are in edges: costs play no part, so that nodes are evenly spread. Only arithmetic and
//! square roots are used, because IEEE 754 fixes their results and not those of `sin` or `powf`.

mod geometry;
mod legibility;
mod mds;
mod pack;
mod partial;
mod skeleton;
mod spread;
mod stress;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use self::geometry::{Point, Rect};
use self::legibility::Judge;
use self::skeleton::{Pivots, Skeleton};
use crate::{Graph, Vertex};

/// The most nodes that [`positions`] lays out.
pub const MAX_NODES: usize = 100_000;

/// Up to this many nodes, stress counts every pair of them.
const MAX_DENSE: usize = 300;

/// A finite position for each node, by its index, as `[x, y]` with y running down.
///
/// If more than half of the nodes have a position, they keep it and the rest go near their
/// neighbours. Otherwise the whole graph is laid out to fill an area about twice as wide as high,
/// with `start` to the left. A short path is a straight line, which has no height.
///
/// No node is put on another, and the result is the same on every run and platform. It is `None`
/// only if a position is missing and there are more than [`MAX_NODES`] nodes.
pub fn positions(graph: &Graph, start: Option<Vertex>) -> Option<Vec<[f64; 2]>> {
    let given = graph.vertices().map(|node| graph.position(node));
    if graph.positions.count() == graph.len() {
        return given.collect();
    }
    if graph.len() > MAX_NODES {
        return None;
    }
    let skeleton = Skeleton::of(graph);
    let points = if 2 * graph.positions.count() > graph.len() {
        let given: Vec<_> = given.map(|position| position.map(Point::from)).collect();
        partial::complete(&skeleton, &given)
    } else {
        lay_out(&skeleton, start.map(Vertex::index))
    };
    Some(points.into_iter().map(|point| [point.x, point.y]).collect())
}

fn lay_out(whole: &Skeleton, start: Option<usize>) -> Vec<Point> {
    let components = whole.components(start.unwrap_or(0));
    let drawings = components.iter().map(|component| {
        let skeleton = &component.skeleton;
        if let Some(path) = skeleton.as_path() {
            serpentine(&path)
        } else if whole.len() <= MAX_DENSE {
            small(skeleton)
        } else {
            large(skeleton, (1_000_000 / whole.len()).min(50))
        }
    });
    let mut drawings: Vec<_> = drawings.collect();
    drawings.iter_mut().for_each(|points| pack::face_right(points));
    pack::side_by_side(&mut drawings);

    let mut points = vec![Point::ZERO; whole.len()];
    for (component, drawing) in components.iter().zip(drawings) {
        component.nodes.iter().zip(drawing).for_each(|(&node, point)| points[node] = point);
    }
    points
}

/// A path in rows that run to and fro. Their number is odd, so that its ends are on opposite sides.
fn serpentine(path: &[usize]) -> Vec<Point> {
    let rows = if path.len() <= 8 { 1 } else { ((path.len() / 2).isqrt() | 1).max(3) };
    let columns = path.len().div_ceil(rows);
    let mut points = vec![Point::ZERO; path.len()];
    for (n, &node) in path.iter().enumerate() {
        let (row, along) = (n / columns, n % columns);
        let column = if row % 2 == 0 { along } else { columns - 1 - along };
        points[node] = Point { x: column as f64, y: row as f64 };
    }
    points
}

/// Majorizes the stress from several starts, and keeps the most legible result.
fn small(skeleton: &Skeleton) -> Vec<Point> {
    let nodes = skeleton.len();
    let judge = Judge::new(skeleton);
    if judge.is_none() && 4 * skeleton.edge_count() > nodes * nodes {
        // With most pairs joined, only a circle keeps nodes clear of the edges.
        let radius = nodes as f64 / 6.0;
        return geometry::circle(nodes).map(|point| point * -radius).collect();
    }
    let (pivots, mut random) = (Pivots::choose(skeleton, nodes), Pcg32::seed_from_u64(0));
    let settle = |mut points: Vec<Point>| {
        stress::majorize(&pivots, &mut points);
        pack::turn_level(&mut points);
        pack::face_right(&mut points);
        points
    };
    let mut first = settle(mds::embed(&pivots, &mut random));
    let Some(judge) = judge else {
        spread::spread(&mut first);
        return first;
    };

    let scatter = |_| (0..nodes).map(|_| Point::random(&mut random)).collect();
    let others = (0..11).map(scatter).map(settle);
    // Each node has about one unit of area each. The frame is narrower
    // than the screen, so that stretching it leaves room for names.
    let height = (nodes as f64 / 1.6).sqrt() - 0.1;
    let frame = Rect { min: Point::ZERO, max: Point { x: 1.6 * height, y: height } };
    judge.best([first, layered(&pivots.hops[0])].into_iter().chain(others).collect(), frame)
}

/// A column for each distance from node 0, as a textbook draws a search.
fn layered(hops: &[u32]) -> Vec<Point> {
    let place = |(node, &column): (usize, &u32)| {
        let count = |hops: &[u32]| hops.iter().filter(|&&other| other == column).count() as f64;
        Point { x: column.into(), y: (count(&hops[..node]) + 0.5) / count(hops) }
    };
    hops.iter().enumerate().map(place).collect()
}

/// Takes time in proportion to the number of edges, but for the sorting in [`spread::spread`].
fn large(skeleton: &Skeleton, max_pivots: usize) -> Vec<Point> {
    let pivots = Pivots::choose(skeleton, max_pivots.min(skeleton.len()));
    let mut random = Pcg32::seed_from_u64(0);
    let mut points = mds::embed(&pivots, &mut random);
    // The pivots cannot tell a node's leaves apart, and would put them all on one side of it.
    for leaf in (0..skeleton.len()).filter(|&node| skeleton.neighbours(node).len() == 1) {
        for stem in skeleton.neighbours(leaf) {
            points[leaf] = points[stem] + Point::random(&mut random);
        }
    }
    stress::majorize_sparse(skeleton, &pivots, &mut points);
    pack::turn_level(&mut points);
    spread::spread(&mut points);
    points
}
