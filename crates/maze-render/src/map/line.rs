//! The cells that a route passes over between its nodes.

use maze_analysis::Timeline;
use maze_grid::Cell;
use maze_world::Knowledge;

/// The most cells that are filled in on one route. A broken log's steps may each cross the map.
pub(crate) const MAX_FILLED: usize = 1 << 22;

/// Whether a log's steps are straight lines at any angle.
pub(crate) fn is_any_angle(log: &Timeline) -> bool {
    log.problem().world().knowledge() == Knowledge::Legality
}

/// A route's corners, and the cells nearest to the straight line between each and the next.
pub(crate) fn filled(corners: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
    let (mut last, mut budget) = (None::<Cell>, MAX_FILLED);
    corners.flat_map(move |to| {
        let from = last.replace(to).unwrap_or(to);
        let steps = usize::from(from.distance(to)).min(budget).max(1);
        budget = budget.saturating_sub(steps);
        // Rounding half up gives the same cells in either direction.
        let along = move |a: u16, b: u16, step: usize| {
            let sum = usize::from(a) * (steps - step) + usize::from(b) * step;
            ((2 * sum + steps) / (2 * steps)) as u16
        };
        (1..=steps).map(move |step| Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)))
    })
}
