//! A grid with each cell's legal steps worked out once.

use crate::{Cell, Corners, Direction, Grid, Rules, Tile};

#[derive(Debug)]
pub(super) struct Board {
    pub grid: Grid,
    pub rules: Rules,
    /// For each cell, a bit for each of the eight directions that walls and the corner rule allow.
    /// That is symmetric, so one table serves both a forward and a backward search.
    exits: Vec<u8>,
    /// How many tiles there are of each cost above 1.
    terrain: [usize; 10],
    pub has_terrain: bool,
}

impl Board {
    pub fn new(grid: Grid, rules: Rules) -> Board {
        let width = grid.size().width();
        let corners = corners_of(&rules);
        let mut exits = Vec::with_capacity(grid.size().area());
        // Three rows at a time, with a wall at each end.
        let mut band = [(); 3].map(|()| vec![false; width + 2]);
        for (y, row) in (0..grid.size().height())
            .map(|y| Some(grid.open_in_row(y, 0..width)))
            .chain([None])
            .enumerate()
        {
            band.rotate_left(1);
            match row {
                Some(row) => band[2][1..].iter_mut().zip(row).for_each(|(b, t)| *b = t),
                None => band[2].fill(false),
            }
            if y > 0 {
                let [above, level, below] = band.each_ref().map(|row| row.array_windows::<3>());
                let around = above.zip(level).zip(below).map(|((a, b), c)| [*a, *b, *c]);
                exits.extend(around.map(|open| exits_of(open, corners)));
            }
        }
        let mut terrain = [0; 10];
        let has_terrain = grid.cost_range().1 > 1.0;
        if has_terrain {
            let rough = grid.tiles().filter_map(Tile::digit).filter(|&digit| digit > 1);
            rough.for_each(|digit| terrain[usize::from(digit)] += 1);
        }
        Board { grid, rules, exits, terrain, has_terrain }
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

    pub fn max_cost(&self) -> u8 {
        (2..10).rfind(|&cost| self.terrain[usize::from(cost)] > 0).unwrap_or(1)
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        let size = self.grid.size();
        if !size.contains(cell) {
            return;
        }
        for (cost, change) in [(self.grid.tile(cell).digit(), -1), (tile.digit(), 1)] {
            if let Some(cost @ 2..) = cost {
                let count = &mut self.terrain[usize::from(cost)];
                *count = count.strict_add_signed(change);
            }
        }
        self.has_terrain = self.max_cost() > 1;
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
