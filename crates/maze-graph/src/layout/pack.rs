//! Turning the drawings of components, and putting them side by side.

use super::geometry::{self, Point, Rect};

/// Turns a drawing so that it is no higher than wide, and fills its bounding box as well as it can.
pub fn turn_level(points: &mut [Point]) {
    let size = |turn: Point| Rect::around(points.iter().map(|point| point.rotated(turn))).size();
    let steps = points.len().clamp(12, 90);
    let turns = geometry::circle(4 * steps).take(steps).map(|turn| (turn, size(turn)));
    let best = turns.min_by(|(_, a), (_, b)| (a.x * a.y).total_cmp(&(b.x * b.y)));
    let Some((turn, size)) = best else { return };
    for point in points {
        let turned = point.rotated(turn);
        *point = if size.y > size.x { turned.transposed() } else { turned };
    }
}

/// Mirrors a drawing if its node 0 is in the right half.
pub fn face_right(points: &mut [Point]) {
    let Rect { min, max } = Rect::around(points.iter().copied());
    if points[0].x - min.x > max.x - points[0].x {
        points.iter_mut().for_each(|point| point.x = -point.x);
    }
}

/// Stacks the drawings in columns, from the left, so that the whole is about twice as wide as high.
pub fn side_by_side(drawings: &mut [Vec<Point>]) {
    let margin = Point { x: 0.5, y: 0.5 };
    let boxes: Vec<Rect> =
        drawings.iter().map(|points| Rect::around(points.iter().copied()).padded(margin)).collect();
    let area: f64 = boxes.iter().map(|bounds| bounds.size().x * bounds.size().y).sum();
    let height = boxes.iter().map(|bounds| bounds.size().y).fold((area / 1.4).sqrt(), f64::max);

    let (mut first, mut left) = (0, 0.0);
    while first < boxes.len() {
        let (mut end, mut column) = (first, Point::ZERO);
        while end < boxes.len() && column.y + boxes[end].size().y <= height {
            let size = boxes[end].size();
            column = Point { x: column.x.max(size.x), y: column.y + size.y };
            end += 1;
        }
        let gap = (height - column.y) / (end - first + 1) as f64;
        let mut corner = Point { x: left, y: gap };
        for (points, bounds) in drawings[first..end].iter_mut().zip(&boxes[first..end]) {
            points.iter_mut().for_each(|point| *point += corner - bounds.min);
            corner.y += bounds.size().y + gap;
        }
        (first, left) = (end, left + column.x);
    }
}
