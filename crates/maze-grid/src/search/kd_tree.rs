//! The distance to the nearest of many cells, without measuring it to each.

use crate::{Cell, Estimator, Ticks};

/// So few cells are measured one by one.
const LEAF_SIZE: usize = 6;

/// A cell, and the corners of the box round the subtree whose root it is.
#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    low: Cell,
    high: Cell,
}

/// A k-d tree in one array: a subtree is a slice, with its root in the middle.
pub(super) struct KdTree(Vec<Node>);

impl KdTree {
    pub fn new(cells: &[Cell]) -> KdTree {
        let mut nodes: Vec<_> =
            cells.iter().map(|&cell| Node { cell, low: cell, high: cell }).collect();
        build(&mut nodes);
        KdTree(nodes)
    }

    /// The cells, with near ones together.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().map(|node| node.cell)
    }

    /// The least estimate between `from` and any of the cells.
    #[inline]
    pub fn least_distance(&self, from: Cell, estimator: Estimator) -> Ticks {
        least_below(&self.0, from, estimator, Ticks::MAX)
    }
}

/// Splits at the median of the box's longer side, so the depth is logarithmic.
fn build(nodes: &mut [Node]) {
    let Some(first) = nodes.first() else { return };
    let (mut low, mut high) = (first.cell, first.cell);
    for Node { cell, .. } in nodes.iter() {
        low = Cell::new(low.x.min(cell.x), low.y.min(cell.y));
        high = Cell::new(high.x.max(cell.x), high.y.max(cell.y));
    }
    let is_wide = high.x - low.x >= high.y - low.y;
    let along = |node: &Node| if is_wide { node.cell.x } else { node.cell.y };
    let (before, root, after) = nodes.select_nth_unstable_by_key(nodes.len() / 2, along);
    (root.low, root.high) = (low, high);
    build(before);
    build(after);
}

/// The least of `best` and the estimates to a subtree's cells. An estimate never falls as `dx` or
/// `dy` grows, so none in a box is below that to the box's nearest point.
fn least_below(nodes: &[Node], from: Cell, estimator: Estimator, mut best: Ticks) -> Ticks {
    if nodes.len() <= LEAF_SIZE {
        return nodes.iter().fold(best, |best, node| best.min(estimator.between(from, node.cell)));
    }
    let to_box = |subtree: &[Node]| {
        let Node { low, high, .. } = subtree[subtree.len() / 2];
        estimator.between(from, Cell::new(from.x.clamp(low.x, high.x), from.y.clamp(low.y, high.y)))
    };
    let middle = nodes.len() / 2;
    best = best.min(estimator.between(from, nodes[middle].cell));
    let mut halves = [&nodes[..middle], &nodes[middle + 1..]].map(|half| (to_box(half), half));
    if halves[1].0 < halves[0].0 {
        halves.swap(0, 1);
    }
    for (bound, half) in halves {
        if bound < best {
            best = least_below(half, from, estimator, best);
        }
    }
    best
}
