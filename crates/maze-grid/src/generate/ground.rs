//! Mazes with open ground in them, and so with many routes.

use super::dice::Dice;
use super::lattice::{Lattice, dig};
use super::perfect;
use crate::{Cell, Direction, Grid, Size, Tile};

pub(super) fn scatter(size: Size, density: f64, dice: &mut Dice) -> Grid {
    let mut grid = Grid::filled(size, Tile::OPEN);
    for row in grid.byte_rows_mut() {
        row.fill_with(|| u8::from(!dice.chance(density)));
    }
    grid
}

/// Each round, a cell takes the side of most of the nine cells around it.
pub(super) fn caves(size: Size, density: f64, dice: &mut Dice) -> Grid {
    let mut grid = scatter(size, density, dice);
    let (width, height) = (size.width(), size.height());
    // Past an edge the edge repeats, so that the corners are no more walled in than the middle.
    let mut open_in_column = vec![0; width + 2];
    for _ in 0..4 {
        let before = grid.clone();
        let rows: Vec<_> = before.byte_rows().collect();
        let row = |y: usize| rows[y.min(height - 1)];
        for (y, tiles) in grid.byte_rows_mut().enumerate() {
            let columns = row(y.saturating_sub(1)).iter().zip(row(y)).zip(row(y + 1));
            for (open, ((a, b), c)) in open_in_column[1..].iter_mut().zip(columns) {
                *open = a + b + c;
            }
            (open_in_column[0], open_in_column[width + 1]) =
                (open_in_column[1], open_in_column[width]);
            for (tile, [a, b, c]) in tiles.iter_mut().zip(open_in_column.array_windows()) {
                *tile = u8::from(a + b + c >= 5);
            }
        }
    }
    grid
}

/// Cuts the grid into plots, puts a room in each, and joins the plots as a maze with a few loops.
pub(super) fn rooms(size: Size, dice: &mut Dice) -> Grid {
    let mut plots = Lattice::new(size.width() / 9, size.height() / 6);
    perfect::backtracker(&mut plots, dice);

    let mut grid = Grid::filled(size, Tile::WALL);
    let mut span = |plot: u16, plots: usize, side: usize| {
        let [from, to] = [0, 1].map(|n| (usize::from(plot) + n) * side / plots);
        // The last cell of a plot is left as wall, to keep rooms apart.
        let room = (to - from - 1).max(1);
        let length = room - dice.below(room.div_ceil(2));
        let first = from + dice.below(room - length + 1);
        (first as u16..(first + length) as u16, (first + dice.below(length)) as u16)
    };
    let mut hubs = Vec::new();
    for plot in plots.size.cells() {
        let (xs, x) = span(plot.x, plots.size.width(), size.width());
        let (ys, y) = span(plot.y, plots.size.height(), size.height());
        ys.for_each(|y| xs.clone().for_each(|x| grid.set(Cell { x, y }, Tile::OPEN)));
        hubs.push(Cell { x, y });
    }

    let hub = |plot| hubs[plots.size.index(plot)];
    for plot in plots.size.cells() {
        for direction in [Direction::South, Direction::East] {
            let next = plot.step(direction);
            if plots.size.contains(next) && (plots.is_open(plot, direction) || dice.chance(0.25)) {
                dig(&mut grid, hub(plot), hub(next));
            }
        }
    }
    dig(&mut grid, Cell::new(0, 0), hubs[0]);
    dig(&mut grid, hubs[hubs.len() - 1], size.last());
    grid
}
