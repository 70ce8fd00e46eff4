//! Whether a 0/1 matrix may mean 1 for open.

use rustc_hash::FxHashSet;

use super::border::{Border, Bounds, is_joined};
use super::default_ends::default_ends;
use super::error::Cause;
use super::maze_file::MazeFile;
use crate::{Cell, Choices, Grid, Tile};

/// The refusal of such a matrix, with the flags that settle it.
pub(super) fn polarity_doubt(doubt: String, file: &MazeFile) -> Cause {
    let has_digit_markers = file.markers.all().any(|marker| marker.symbol == '2');
    let markers = if has_digit_markers { ",start=2,goal=3" } else { "" };
    Cause::Doubt(doubt, ["--symbols wall=1".into(), format!("--symbols wall=0{markers}")])
}

/// Whether a matrix is as likely to be a maze with its walls and its ground exchanged.
pub(super) fn may_mean_one_for_open(file: &MazeFile, settled: &Choices) -> bool {
    let (usual, size) = (&file.grid, file.grid.size());
    let marked: FxHashSet<Cell> = file.markers.all().map(|marker| marker.cell).collect();
    let is_one = |cell| size.contains(cell) && !usual.is_open(cell);
    let is_zero = |cell| usual.is_open(cell) && !marked.contains(&cell);
    let given: Vec<Cell> = settled.start.iter().chain(&settled.goals).copied().collect();

    let wall_of_ones = Border::of(Bounds::of(size), is_zero);
    // Where markers are the ends, a gap is no way in, so only a whole wall is proof.
    let most_open = if marked.is_empty() { 0.125 } else { 0.0 };
    let is_walled_by_ones = wall_of_ones.as_ref().is_some_and(|wall| wall.openness <= most_open);
    if is_walled_by_ones || given.iter().any(|&end| is_zero(end) || !size.contains(end)) {
        return false;
    }
    let start = settled.start.unwrap_or(Cell::new(0, 0));
    let goal = settled.goals.first().copied().unwrap_or(size.last());
    if is_one(start) && is_one(goal) && (wall_of_ones.is_none() || !given.is_empty()) {
        return true;
    }
    let is_walled_by_zeros = Border::of(Bounds::of(size), is_one)
        .is_some_and(|wall| !given.is_empty() || wall.gaps.len() == 2);
    let inverse =
        || Grid::from_fn(size, |cell| if is_zero(cell) { Tile::WALL } else { Tile::OPEN });
    has_path(&inverse(), settled) && (is_walled_by_zeros || !has_path(usual, settled))
}

fn has_path(grid: &Grid, settled: &Choices) -> bool {
    let rules = settled.rules();
    match settled.start {
        Some(start) if !settled.goals.is_empty() => is_joined(grid, &rules, start, &settled.goals),
        _ => default_ends(grid, Bounds::of(grid.size()), None)
            .is_ok_and(|(start, goal)| is_joined(grid, &rules, start, &[goal])),
    }
}
