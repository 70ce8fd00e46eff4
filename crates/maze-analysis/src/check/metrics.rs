//! The textbook distances on a map, and whether a log's `h` follows a formula.

use maze_world::Point;
use search_core::Heuristic;

use super::Context;
use crate::precision::approximation;
use crate::{EntryId, Timeline};

/// A distance, from the differences in x and in y.
pub(super) type Metric = fn(f64, f64) -> f64;

pub(super) const METRICS: [(Heuristic, &str, Metric); 4] = [
    (Heuristic::Manhattan, "Manhattan", |dx, dy| dx + dy),
    (Heuristic::Octile, "octile", |dx, dy| {
        dx.max(dy) + (std::f64::consts::SQRT_2 - 1.0) * dx.min(dy)
    }),
    (Heuristic::Euclidean, "straight-line", f64::hypot),
    (Heuristic::Chebyshev, "Chebyshev", f64::max),
];

/// From a point to the nearest of some others.
pub(super) fn nearest(metric: Metric, [x, y]: Point, targets: &[Point]) -> Option<f64> {
    targets
        .iter()
        .map(|target| metric((x - target[0]).abs(), (y - target[1]).abs()))
        .reduce(f64::min)
}

/// How many times its distance the first `h` is, of those whose distance is not 0.
pub(super) fn first_ratio(
    log: &Timeline,
    distance: impl Fn(EntryId) -> Option<f64>,
) -> Option<f64> {
    log.entries()
        .find_map(|entry| Some(log.h(entry)? / distance(entry).filter(|&distance| distance > 0.0)?))
}

/// Whether a logged `h` is the value that a formula makes.
pub(super) fn is_made(context: &Context, h: f64, made: f64) -> bool {
    let rounding = context.style.h.error(h) + context.style.g.error(h) + 5e-6 * h.fract().ceil();
    (h - made).abs() <= rounding + approximation(made)
}
