//! Giving each node of a large drawing a cell of its own, by cutting the plane as a k-d tree does.

use super::geometry::{Point, Rect};

/// The least area of a cell.
const ROOM: f64 = 0.1;

/// Moves crowded nodes apart, so that no two coincide. Nodes with room around them stay put.
pub fn spread(points: &mut [Point]) {
    let margin = Point { x: 0.5, y: 0.5 };
    let size = Rect::around(points.iter().copied()).padded(margin).size();
    let scale = (points.len() as f64 / (size.x * size.y)).sqrt().max(1.0);
    let mut nodes: Vec<(Point, usize)> = points.iter().map(|&at| at * scale).zip(0..).collect();
    let whole = Rect::around(nodes.iter().map(|node| node.0)).padded(margin * scale);

    // A cell is transposed with its nodes when it is higher than wide, so that each cut is upright.
    let mut cells = vec![(&mut nodes[..], whole, false)];
    while let Some((nodes, cell, is_transposed)) = cells.pop() {
        let size = cell.size();
        if let [(at, node)] = *nodes {
            let inset = Point { x: size.x.min(0.3), y: size.y.min(0.3) } * -0.4;
            let at = cell.padded(inset).clamp(at);
            points[node] = if is_transposed { at.transposed() } else { at };
        } else if size.y > size.x {
            nodes.iter_mut().for_each(|node| node.0 = node.0.transposed());
            cells.push((nodes, cell.transposed(), !is_transposed));
        } else {
            nodes.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.1.cmp(&b.1)));
            let (count, x) = cut(nodes, cell);
            let (left, right) = nodes.split_at_mut(count);
            cells.push((left, Rect { max: Point { x, ..cell.max }, ..cell }, is_transposed));
            cells.push((right, Rect { min: Point { x, ..cell.min }, ..cell }, is_transposed));
        }
    }
}

/// How many of the sorted nodes go to the left, and where that side ends. The cut is in the widest
/// gap near the median, unless one side would then have too little room.
fn cut(nodes: &[(Point, usize)], cell: Rect) -> (usize, f64) {
    let gap = |count: usize| nodes[count].0.x - nodes[count - 1].0.x;
    let least = (nodes.len() / 3).max(1);
    let count = (least..=nodes.len() - least).max_by(|&a, &b| gap(a).total_cmp(&gap(b)));
    let count = count.unwrap_or(least);
    let width = |nodes: usize| nodes as f64 * ROOM / cell.size().y;
    let x = nodes[count].0.x - gap(count) / 2.0;
    (count, x.max(cell.min.x + width(count)).min(cell.max.x - width(nodes.len() - count)))
}
