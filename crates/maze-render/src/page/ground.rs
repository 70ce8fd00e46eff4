//! A grid's walls and costs, for a page.

use maze_analysis::Timeline;
use maze_grid::{Convention, Grid, Size, Tile};
use maze_world::text::short;
use serde_json::{Value, json};

use super::columns::Columns;
use crate::map::{ROUGHEST, roughness};

/// The most cells whose costs are written out. On a smooth cost map, each cell has its own.
const MAX_COSTED: usize = 512 * 512;

/// Cells, in reading order, that are drawn alike.
struct Run {
    /// One more than the roughest is a wall.
    roughness: u8,
    /// None for a wall, for plain ground, and on a grid that is too large.
    cost: Option<f64>,
    length: i64,
}

fn runs(grid: &Grid) -> Vec<Run> {
    let (range, is_costed) = (grid.cost_range(), grid.size().area() <= MAX_COSTED);
    let mut runs = Vec::<Run>::new();
    for tile in grid.tiles() {
        let roughness = if tile.is_open() { roughness(tile, range) } else { ROUGHEST + 1 };
        let cost = (is_costed && tile.is_open() && tile != Tile::OPEN).then(|| tile.cost());
        match runs.last_mut() {
            Some(run) if (run.roughness, run.cost) == (roughness, cost) => run.length += 1,
            _ => runs.push(Run { roughness, cost, length: 1 }),
        }
    }
    runs
}

pub(super) fn grid(log: &Timeline, size: Size, columns: &mut Columns) -> Value {
    let problem = log.problem();
    let runs = problem.grid().map(runs).unwrap_or_default();
    let label = |run: &Run| run.cost.map_or(String::new(), |cost| format!("×{}", short(cost)));
    let costs = runs
        .iter()
        .any(|run| run.cost.is_some())
        .then(|| columns.texts(&Vec::from_iter(runs.iter().map(label)), &vec![None; runs.len()]));
    json!({
        "width": size.width(),
        "height": size.height(),
        "grounds": columns.plain(runs.iter().map(|run| run.roughness.into())),
        "lengths": columns.plain(runs.iter().map(|run| run.length)),
        "costs": costs,
        "isBackdrop": problem.has_backdrop(),
        "runsUp": problem.convention() == Convention::XUp,
    })
}
