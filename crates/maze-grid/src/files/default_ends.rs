//! Where a maze without markers begins and ends.

use super::border::{Border, Bounds};
use super::error::Cause;
use crate::{Cell, Grid, Tile};

/// From gap to gap if the maze within `bounds` is walled with two gaps, and else from its first
/// open cell to its last. If the user has `given` an end in one gap, both are the other gap.
pub(super) fn default_ends(
    grid: &Grid,
    bounds: Bounds,
    given: Option<Cell>,
) -> Result<(Cell, Cell), Cause> {
    let Some(border) = Border::of(bounds, |cell| grid.is_open(cell)) else {
        return corners(grid, bounds);
    };
    match (&border.gaps[..], given) {
        ([first, second], Some(end)) if first.contains(end) => Ok((second.last, second.last)),
        ([first, second], Some(end)) if second.contains(end) => Ok((first.first, first.first)),
        ([first, second], _) => Ok((first.first, second.last)),
        ([_], None) => {
            Err(unmarked(&format!("its wall has only one gap, at {}", border.gap_list())))
        }
        (gaps @ [_, ..], None) => {
            Err(unmarked(&format!("its wall has {} gaps: {}", gaps.len(), border.gap_list())))
        }
        _ => corners(grid, bounds),
    }
}

fn corners(grid: &Grid, bounds: Bounds) -> Result<(Cell, Cell), Cause> {
    // A rim of other costs is ground that someone has priced.
    let has_margin = bounds
        .edges()
        .into_iter()
        .flat_map(Bounds::cells)
        .all(|cell| grid.tile(cell) == Tile::OPEN);
    if has_margin && grid.tiles().any(|tile| !tile.is_open()) {
        return Err(unmarked("corner to corner would only walk round its margin"));
    }
    let first = grid.tiles().position(|tile| tile.is_open());
    let last = grid.tiles().rposition(|tile| tile.is_open());
    let (first, last) = first.zip(last).ok_or(Cause::AllWalls)?;
    Ok((grid.size().cell(first), grid.size().cell(last)))
}

fn unmarked(why: &str) -> Cause {
    Cause::NeedsEnds(format!("the maze marks no start or goal, and {why}"))
}
