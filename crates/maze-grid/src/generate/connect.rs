//! Making any grid solvable, by knocking out as few walls as possible.

use super::dice::Dice;
use crate::{Cell, Direction, Grid, Tile};

/// Floods all that the start reaches, then all that one more wall would give, and so on.
pub(super) fn connect(grid: &mut Grid, start: Cell, goal: Cell, dice: &mut Dice) {
    let size = grid.size();
    let mut entered: Vec<Option<Direction>> = vec![None; size.area()];
    entered[size.index(start)] = Some(Direction::South);
    let (mut flood, mut walls) = (vec![start], Vec::new());
    while entered[size.index(goal)].is_none() {
        let Some(cell) = flood.pop() else {
            // Without the shuffle, a tunnel through solid rock would hug two edges.
            walls.chunks_mut(256).for_each(|nearby| dice.shuffle(nearby));
            std::mem::swap(&mut flood, &mut walls);
            continue;
        };
        for direction in Direction::STRAIGHT {
            let next = cell.step(direction);
            if size.contains(next) && entered[size.index(next)].is_none() {
                entered[size.index(next)] = Some(direction);
                if grid.is_open(next) { &mut flood } else { &mut walls }.push(next);
            }
        }
    }
    let mut cell = goal;
    while let Some(direction) = entered[size.index(cell)].filter(|_| cell != start) {
        grid.set(cell, Tile::OPEN);
        cell = cell.step(direction.opposite());
    }
}
