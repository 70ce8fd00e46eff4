//! Opening dead ends, which gives a maze loops and so a choice of routes.

use super::dice::Dice;
use crate::{Cell, Direction, Grid, Tile};

/// The thickest wall worth tunnelling through.
const REACH: u16 = 3;

fn ways_out(grid: &Grid, cell: Cell) -> usize {
    Direction::STRAIGHT.into_iter().filter(|&direction| grid.is_open(cell.step(direction))).count()
}

fn is_dead_end(grid: &Grid, cell: Cell) -> bool {
    grid.is_open(cell) && ways_out(grid, cell) == 1
}

/// Opens `share` of the dead ends, spread evenly. Opening one may open another, and both count.
pub(super) fn braid(grid: &mut Grid, share: f64, dice: &mut Dice) {
    let dead_ends: Vec<Cell> =
        grid.size().cells().filter(|&cell| is_dead_end(grid, cell)).collect();
    let mut wanted = (share * dead_ends.len() as f64).round() as usize;
    for (done, &cell) in dead_ends.iter().enumerate() {
        if is_dead_end(grid, cell) && (share >= 1.0 || dice.below(dead_ends.len() - done) < wanted)
        {
            wanted = wanted.saturating_sub(tunnel(grid, cell, dice));
        }
    }
}

/// Digs the shortest straight tunnel to other ground, and counts the dead ends that it opens.
fn tunnel(grid: &mut Grid, from: Cell, dice: &mut Dice) -> usize {
    let mut directions = Direction::STRAIGHT;
    dice.shuffle(&mut directions);
    let length = |direction| {
        let cells = (1..=REACH).map(|steps| (steps, from.advance(direction, steps)));
        let mut walls =
            cells.take_while(|&(_, cell)| grid.size().contains(cell) && !grid.is_open(cell));
        let (steps, end) =
            walls.find(|&(steps, cell)| ways_out(grid, cell) > usize::from(steps == 1))?;
        Some((steps, end))
    };
    let Some((_, end)) = directions.into_iter().filter_map(length).min_by_key(|&(steps, _)| steps)
    else {
        return 0;
    };
    let beside = Direction::STRAIGHT.map(|direction| end.step(direction));
    let others = beside.into_iter().filter(|&cell| cell != from && is_dead_end(grid, cell)).count();
    from.line_to(end).for_each(|cell| grid.set(cell, Tile::OPEN));
    1 + others
}
