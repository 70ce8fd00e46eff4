//! Any-angle steps: straight lines between the centres of cells.

use crate::{Cell, Direction, Grid, Obstacle, Rules};

impl Rules {
    /// The cost of the straight line between two cells' centres, or what blocks it.
    ///
    /// The line may enter no wall, and passes exactly through a corner only as a diagonal step may.
    /// Each part of it costs its length times the ground that it crosses, whatever the moves, the
    /// step costs and the charge.
    pub fn line(&self, grid: &Grid, from: Cell, to: Cell) -> Result<f64, Obstacle> {
        if !grid.size().contains(from) || !grid.size().contains(to) {
            return Err(Obstacle::Outside);
        }
        let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
        let across = if to.x > from.x { Direction::East } else { Direction::West };
        let down = if to.y > from.y { Direction::South } else { Direction::North };

        // The line runs from time 0 to `end`, in units that make each crossing of an edge whole.
        let (half_column, half_row) = (dy.max(1), dx.max(1));
        let end = 2 * half_column * half_row;
        let mut next_column = if dx == 0 { u32::MAX } else { half_column };
        let mut next_row = if dy == 0 { u32::MAX } else { half_row };
        let (mut cell, mut now, mut weighted_time) = (from, 0, 0.0);
        loop {
            if !grid.is_open(cell) {
                return Err(Obstacle::Wall);
            }
            let leaves = next_column.min(next_row).min(end);
            weighted_time += f64::from(leaves - now) * grid.tile(cell).cost();
            now = leaves;
            if now == end {
                return Ok(f64::from(dx * dx + dy * dy).sqrt() * (weighted_time / f64::from(end)));
            }
            let beside = |direction| grid.is_open(cell.step(direction));
            if next_column == next_row && !self.corners.allow(beside(across), beside(down)) {
                return Err(Obstacle::Corner);
            }
            if next_column == now {
                cell = cell.step(across);
                next_column += 2 * half_column;
            }
            if next_row == now {
                cell = cell.step(down);
                next_row += 2 * half_row;
            }
        }
    }
}
