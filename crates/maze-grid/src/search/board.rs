//! A grid with each cell's legal steps worked out once.

use std::sync::OnceLock;

use search_core::Side;

use super::fixed_point::FixedPoint;
use super::move_table::MoveTable;
use crate::{Cell, Corners, Direction, Grid, Rules, Ticks, Tile};

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub grid: Grid,
    pub rules: Rules,
    /// For each cell, a bit for each of the eight directions that walls and the corner rule allow.
    /// That is symmetric, so one table serves both a forward and a backward search.
    exits: Vec<u8>,
    /// Worked out when it is first needed, so that many changes cost one pass over the map.
    costs: OnceLock<(FixedPoint, [MoveTable; 2])>,
}

impl Board {
    pub fn new(grid: Grid, rules: Rules) -> Board {
        let (width, height) = (grid.size().width(), grid.size().height());
        let corners = corners_of(&rules);
        let mut exits = Vec::with_capacity(grid.size().area());
        // Three rows at a time, with a wall at each end.
        let mut band = [(); 3].map(|()| vec![false; width + 2]);
        for y in 0..=height {
            band.rotate_left(1);
            if y < height {
                let row = band[2][1..].iter_mut().zip(grid.open_in_row(y, 0..width));
                row.for_each(|(slot, is_open)| *slot = is_open);
            } else {
                band[2].fill(false);
            }
            if y > 0 {
                let [above, level, below] = band.each_ref().map(|row| row.array_windows::<3>());
                let around = above.zip(level).zip(below).map(|((a, b), c)| [*a, *b, *c]);
                exits.extend(around.map(|open| exits_of(open, corners)));
            }
        }
        Board { grid, rules, exits, costs: OnceLock::new() }
    }

    pub fn fixed_point(&self) -> &FixedPoint {
        &self.costs().0
    }

    /// A least cost as a number, where [`Ticks::MAX`] stands for no path.
    pub fn least_cost(&self, ticks: Ticks) -> f64 {
        if ticks == Ticks::MAX { f64::INFINITY } else { ticks as f64 / self.fixed_point().unit }
    }

    pub fn moves(&self, side: Side) -> &MoveTable {
        &self.costs().1[side as usize]
    }

    fn costs(&self) -> &(FixedPoint, [MoveTable; 2]) {
        self.costs.get_or_init(|| {
            let fixed_point = FixedPoint::new(&self.grid, &self.rules);
            let table =
                |side| MoveTable::new(&self.rules, self.grid.size(), side, fixed_point.cheapest);
            (fixed_point, Side::BOTH.map(table))
        })
    }

    /// The directions in which the cell at this index can be left, as bits.
    #[inline(always)]
    pub fn exits(&self, index: usize) -> u8 {
        self.exits[index]
    }

    #[inline(always)]
    pub fn all_exits(&self) -> &[u8] {
        &self.exits
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        let size = self.grid.size();
        let was_plain = self.costs.get().is_some_and(|(costs, _)| costs.cost_range == (1.0, 1.0));
        if !was_plain || tile.is_open() && tile != Tile::OPEN {
            self.costs.take();
        }
        self.grid.set(cell, tile);
        for near in neighbourhood(cell).into_iter().flatten().filter(|&near| size.contains(near)) {
            let open = neighbourhood(near).map(|row| row.map(|cell| self.grid.is_open(cell)));
            self.exits[size.index(near)] = exits_of(open, corners_of(&self.rules));
        }
    }
}

/// Without diagonal moves the rule is moot, and jump point search reads the diagonal bits as `avoid`.
fn corners_of(rules: &Rules) -> Corners {
    if rules.moves.has_diagonals() { rules.corners } else { Corners::Avoid }
}

/// The three rows of three cells around a cell.
fn neighbourhood(cell: Cell) -> [[Cell; 3]; 3] {
    let rows = [cell.step(Direction::North), cell, cell.step(Direction::South)];
    rows.map(|middle| [middle.step(Direction::West), middle, middle.step(Direction::East)])
}

#[inline(always)]
fn exits_of(open: [[bool; 3]; 3], corners: Corners) -> u8 {
    let mut exits = 0;
    for direction in Direction::ALL {
        let (dx, dy) = direction.delta();
        let (x, y) = ((dx + 1) as usize, (dy + 1) as usize);
        let passes = !direction.is_diagonal() | corners.allow(open[1][x], open[y][1]);
        exits |= u8::from(open[y][x] & passes) << direction as u8;
    }
    exits
}
