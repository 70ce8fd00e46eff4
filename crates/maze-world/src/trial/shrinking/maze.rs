//! The ways to make a maze simpler.

use std::ops::Range;

use maze_grid::{Cell, Direction, Grid, Maze, Size, Tile};

use super::delta::{Reduction, lowered, reduce};
use crate::trial::mazes::with_plain_ends;

#[rustfmt::skip]
const REDUCTIONS: &[Reduction<Maze>] = &[
    Reduction { parts: |_| 1, make: |maze, _| cropped(maze, 2) },
    Reduction { parts: |_| 1, make: |maze, _| cropped(maze, 16) },
    Reduction { parts: |maze| maze.grid.size().height(), make: |maze, rows| without(maze, 0..0, rows) },
    Reduction { parts: |maze| maze.grid.size().width(), make: |maze, columns| without(maze, columns, 0..0) },
    Reduction { parts: |_| 16, make: |maze, some| sidestepped(maze, some.start) },
    Reduction { parts: |maze| maze.goals.len(), make: without_goals },
    Reduction { parts: |maze| count(maze, is_terrain), make: |maze, some| repaved(maze, is_terrain, some, |_| 1.0) },
    Reduction { parts: |maze| count(maze, is_wall), make: |maze, some| repaved(maze, is_wall, some, |_| 1.0) },
    Reduction { parts: |maze| count(maze, is_dear), make: |maze, some| repaved(maze, is_dear, some, |_| 2.0) },
    Reduction { parts: |maze| count(maze, is_dear), make: |maze, some| repaved(maze, is_dear, some, lowered) },
];

/// Takes rows, columns, goals and walls out of a maze, and lowers its costs, for as long as
/// `still_fails` says that it fails.
pub fn shrink<E>(maze: Maze, still_fails: impl FnMut(&Maze) -> Result<bool, E>) -> Result<Maze, E> {
    reduce(maze, REDUCTIONS, Maze::to_text, still_fails)
}

fn is_wall(tile: Tile) -> bool {
    !tile.is_open()
}

fn is_terrain(tile: Tile) -> bool {
    tile.is_open() && tile != Tile::OPEN
}

fn is_dear(tile: Tile) -> bool {
    tile.is_open() && tile.cost() > 2.0
}

fn count(maze: &Maze, is_kind: fn(Tile) -> bool) -> usize {
    maze.grid.tiles().filter(|&tile| is_kind(tile)).count()
}

/// Gives `some` of the tiles of a kind another cost.
fn repaved(
    maze: &Maze,
    is_kind: fn(Tile) -> bool,
    some: Range<usize>,
    cost: fn(f64) -> f64,
) -> Option<Maze> {
    let mut simpler = maze.clone();
    let cells = maze.grid.size().cells().filter(|&cell| is_kind(maze.grid.tile(cell)));
    for cell in cells.skip(some.start).take(some.len()) {
        simpler.grid.set(cell, Tile::ground(cost(maze.grid.tile(cell).cost()))?);
    }
    Some(simpler)
}

fn without_goals(maze: &Maze, some: Range<usize>) -> Option<Maze> {
    let mut simpler = maze.clone();
    simpler.goals.drain(some);
    (!simpler.goals.is_empty()).then_some(simpler)
}

/// Only what lies within a margin of the box round the ends.
fn cropped(maze: &Maze, margin: usize) -> Option<Maze> {
    let span = |along: fn(&Cell) -> u16, length: usize| {
        let places = maze.goals.iter().chain([&maze.start]).map(along).map(usize::from);
        let (least, most) = (places.clone().min()?, places.max()?);
        Some([0..least.saturating_sub(margin), (most + 1 + margin).min(length)..length])
    };
    let [left, right] = span(|cell| cell.x, maze.grid.size().width())?;
    let [top, bottom] = span(|cell| cell.y, maze.grid.size().height())?;
    without(&without(maze, right, bottom)?, left, top)
}

/// An end steps diagonally, and the row or the column that it leaves goes. The bits of `choice`
/// say which line, which end and which diagonal.
fn sidestepped(maze: &Maze, choice: usize) -> Option<Maze> {
    let mut moved = maze.clone();
    let end = if choice & 2 == 0 { &mut moved.start } else { &mut moved.goals[0] };
    let [x, y] = [end.x, end.y].map(usize::from);
    *end = Some(end.step(Direction::ALL[4 + choice / 4])).filter(|&to| maze.grid.is_open(to))?;
    if choice & 1 == 0 { without(&moved, x..x + 1, 0..0) } else { without(&moved, 0..0, y..y + 1) }
}

/// An end on a line that goes moves to the next line that stays.
fn without(maze: &Maze, columns: Range<usize>, rows: Range<usize>) -> Option<Maze> {
    let old = maze.grid.size();
    let size = Size::new(old.width() - columns.len(), old.height() - rows.len())?;
    let before = |at: u16, gone: &Range<usize>| {
        if usize::from(at) < gone.start { at } else { at + gone.len() as u16 }
    };
    let after = |at: u16, gone: &Range<usize>, last: u16| {
        (at - usize::from(at).saturating_sub(gone.start).min(gone.len()) as u16).min(last)
    };
    let grid = Grid::from_fn(size, |Cell { x, y }| {
        maze.grid.tile(Cell::new(before(x, &columns), before(y, &rows)))
    });
    let moved = |&Cell { x, y }: &Cell| {
        Cell::new(after(x, &columns, size.last().x), after(y, &rows, size.last().y))
    };
    let (start, mut goals) = (moved(&maze.start), Vec::from_iter(maze.goals.iter().map(moved)));
    goals.sort_unstable_by_key(|&goal| size.index(goal));
    goals.dedup();
    (!goals.contains(&start))
        .then(|| with_plain_ends(Maze { grid, start, goals, rules: maze.rules }))
}
