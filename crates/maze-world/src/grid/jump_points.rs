//! The jump points in sight of a cell, by the published rules and one cell at a time.
//!
//! This shares nothing with our own jump point search, since it is there to judge other people's.

use maze_grid::{Cell, Direction, Grid, Rules};

pub(super) fn in_sight(
    grid: &Grid,
    rules: &Rules,
    is_goal: &dyn Fn(Cell) -> bool,
    cell: Cell,
    arrival: Option<Direction>,
) -> Vec<Cell> {
    let field = Field { grid, rules, is_goal };
    let onward = Direction::ALL.into_iter().filter(|&way| field.is_onward(cell, arrival, way));
    onward.filter_map(|way| field.jump(cell, way)).collect()
}

struct Field<'a> {
    grid: &'a Grid,
    rules: &'a Rules,
    is_goal: &'a dyn Fn(Cell) -> bool,
}

fn parts(diagonal: Direction) -> impl Iterator<Item = Direction> {
    let (dx, dy) = diagonal.delta();
    Direction::STRAIGHT.into_iter().filter(move |way| [(dx, 0), (0, dy)].contains(&way.delta()))
}

impl Field<'_> {
    /// Whether a path that came straight must turn here to reach `side`.
    fn is_forced(&self, cell: Cell, arrival: Direction, side: Direction) -> bool {
        let beside = cell.step(side);
        side != arrival
            && side != arrival.opposite()
            && self.grid.is_open(beside)
            && !self.grid.is_open(beside.step(arrival.opposite()))
    }

    fn is_onward(&self, cell: Cell, arrival: Option<Direction>, way: Direction) -> bool {
        arrival.is_none_or(|arrival| match arrival.is_diagonal() {
            true => way == arrival || parts(arrival).any(|part| part == way),
            false => parts(way).all(|part| part == arrival || self.is_forced(cell, arrival, part)),
        })
    }

    fn jump(&self, mut cell: Cell, way: Direction) -> Option<Cell> {
        loop {
            self.rules.step(self.grid, cell, cell.step(way)).ok()?;
            cell = cell.step(way);
            let stops = match way.is_diagonal() {
                true => parts(way).any(|part| self.jump(cell, part).is_some()),
                false => {
                    Direction::STRAIGHT.into_iter().any(|side| self.is_forced(cell, way, side))
                }
            };
            if stops || (self.is_goal)(cell) {
                return Some(cell);
            }
        }
    }
}
