//! What lies round a walled maze, which must not become a way from one of its gaps to another.

use super::border::{Border, Bounds};
use super::error::Cause;
use super::maze_file::MazeFile;
use crate::{Cell, Choices, Grid, Tile};

/// The walled maze with a way in and a way out that some of a text's markers stand outside.
pub(super) fn maze_beside_markers(file: &MazeFile) -> Option<Bounds> {
    let is_open = |cell| file.grid.is_open(cell);
    let inside = Bounds::of(file.grid.size()).peeled(|edge| edge.cells().all(is_open));
    file.markers.all().find(|marker| !inside.contains(marker.cell))?;
    Border::of(inside, is_open).filter(|border| border.gaps.len() >= 2).map(|_| inside)
}

/// The straight, open way from a cell outside a maze to the gap that it faces.
pub(super) fn lane(grid: &Grid, maze: Bounds, outside: Cell) -> Option<Bounds> {
    let lane = Bounds::between(outside, maze.nearest(outside));
    let is_straight = lane.first.x == lane.last.x || lane.first.y == lane.last.y;
    (is_straight && lane.cells().all(|cell| grid.is_open(cell))).then_some(lane)
}

/// Walls off what lies round the maze, but for a lane to each end that faces a gap. It all stays
/// open if the user has put an end anywhere else in it.
pub(super) fn close_margin(
    file: &mut MazeFile,
    chosen: &Choices,
    settled: &Choices,
) -> Result<(), Cause> {
    let Some(maze) = file.inside_margin else { return Ok(()) };
    let is_astray = |end: &Cell| !maze.contains(*end) && lane(&file.grid, maze, *end).is_none();
    if ends(chosen).any(|end| is_astray(&end)) {
        file.inside_margin = None;
        return Ok(());
    }
    if let Some(end) = ends(settled).find(is_astray) {
        let border = Border::of(maze, |cell| file.grid.is_open(cell));
        return Err(Cause::NeedsEnds(format!(
            "the end at {end} lies outside the maze's wall, so a path could go round the maze and \
             not through its gaps, which are at {}",
            border.map(|border| border.gap_list()).unwrap_or_default()
        )));
    }
    let outside = ends(settled).filter(|&end| !maze.contains(end));
    let lanes: Vec<Bounds> = outside.filter_map(|end| lane(&file.grid, maze, end)).collect();
    let kept: Vec<(Cell, Tile)> = lanes
        .into_iter()
        .flat_map(Bounds::cells)
        .map(|cell| (cell, file.grid.tile(cell)))
        .collect();
    for cell in file.grid.size().cells().filter(|&cell| !maze.contains(cell)) {
        file.grid.set(cell, Tile::WALL);
    }
    for (cell, tile) in kept {
        file.grid.set(cell, tile);
    }
    let note =
        format!("the maze lies from {} to {}; the rest is walled off", maze.first, maze.last);
    if !file.notes.contains(&note) {
        file.notes.push(note);
    }
    Ok(())
}

fn ends(choices: &Choices) -> impl Iterator<Item = Cell> {
    choices.start.into_iter().chain(choices.goals.iter().copied())
}
