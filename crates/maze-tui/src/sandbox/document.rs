//! The maze being edited, with undo and redo.

use maze_grid::{Cell, Grid, Maze, Pathfinder, Rules, Tile};
use search_core::Side;

/// Applying a change turns it into the one that undoes it.
enum Change {
    Tile(Cell, Tile),
    End(Side, Cell),
    Grid(Grid),
}

/// The changes that one undo takes back, and the number of the version that they lead to.
struct Edit {
    changes: Vec<Change>,
    version: u64,
}

pub(super) struct Document {
    pub pathfinder: Pathfinder,
    /// The start and the goal.
    pub ends: [Cell; 2],
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    /// Whether the next change joins the last edit.
    is_open: bool,
    changes: u64,
    saved_version: u64,
}

impl Document {
    pub fn new(maze: Maze) -> Document {
        Document {
            pathfinder: Pathfinder::new(maze.grid, maze.rules),
            ends: [maze.start, maze.goals[0]],
            undo: Vec::new(),
            redo: Vec::new(),
            is_open: false,
            changes: 0,
            saved_version: 0,
        }
    }

    pub fn grid(&self) -> &Grid {
        self.pathfinder.grid()
    }

    pub fn rules(&self) -> Rules {
        *self.pathfinder.rules()
    }

    pub fn maze(&self) -> Maze {
        Maze {
            grid: self.grid().clone(),
            start: self.ends[0],
            goals: vec![self.ends[1]],
            rules: self.rules(),
        }
    }

    /// A count that rises with every change that could alter a search.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    fn version(&self) -> u64 {
        self.undo.last().map_or(0, |edit| edit.version)
    }

    pub fn is_saved(&self) -> bool {
        self.version() == self.saved_version
    }

    pub fn mark_saved(&mut self) {
        self.saved_version = self.version();
    }

    /// The rules are not part of the file, and so not of its history.
    pub fn set_rules(&mut self, rules: Rules) {
        self.pathfinder = Pathfinder::new(self.grid().clone(), rules);
        self.changes += 1;
    }

    /// Makes the next change a new step for undo.
    pub fn close_edit(&mut self) {
        self.is_open = false;
    }

    /// Changes a tile, unless an end stands on it.
    pub fn paint(&mut self, cell: Cell, tile: Tile) {
        if !self.ends.contains(&cell) && self.grid().tile(cell) != tile {
            self.record(Change::Tile(cell, tile));
        }
    }

    /// Moves an end to a cell, opening it if it is a wall. False if the other end is there.
    pub fn place(&mut self, side: Side, cell: Cell) -> bool {
        if !self.ends.contains(&cell) {
            self.paint(cell, self.grid().tile(cell).max(Tile::OPEN));
            self.record(Change::End(side, cell));
        }
        self.ends[side as usize] == cell
    }

    /// Whether an end stands on terrain, which a file cannot show.
    pub fn has_terrain_under_ends(&self) -> bool {
        self.ends.iter().any(|&end| self.grid().tile(end) != Tile::OPEN)
    }

    /// Clears the terrain under the ends.
    pub fn level_ends(&mut self) {
        for end in self.ends {
            if self.grid().tile(end) != Tile::OPEN {
                self.record(Change::Tile(end, Tile::OPEN));
            }
        }
    }

    /// Replaces the grid with one of the same size, and both ends.
    pub fn replace(&mut self, grid: Grid, ends: [Cell; 2]) {
        self.record(Change::Grid(grid));
        Side::BOTH
            .into_iter()
            .zip(ends)
            .for_each(|(side, cell)| self.record(Change::End(side, cell)));
    }

    /// Undoes or redoes one edit. False if there is none.
    pub fn step_history(&mut self, forwards: bool) -> bool {
        let Some(mut edit) = (if forwards { &mut self.redo } else { &mut self.undo }).pop() else {
            return false;
        };
        edit.changes.reverse();
        edit.changes.iter_mut().for_each(|change| self.apply(change));
        if forwards { &mut self.undo } else { &mut self.redo }.push(edit);
        self.is_open = false;
        true
    }

    fn record(&mut self, mut change: Change) {
        self.apply(&mut change);
        self.redo.clear();
        let version = self.changes;
        let mut changes =
            self.undo.pop_if(|_| self.is_open).map(|edit| edit.changes).unwrap_or_default();
        changes.push(change);
        self.undo.push(Edit { changes, version });
        self.is_open = true;
    }

    fn apply(&mut self, change: &mut Change) {
        self.changes += 1;
        match change {
            Change::Tile(cell, tile) => {
                let old = self.grid().tile(*cell);
                self.pathfinder.set(*cell, std::mem::replace(tile, old));
            }
            Change::End(side, cell) => std::mem::swap(&mut self.ends[*side as usize], cell),
            Change::Grid(grid) => {
                let new = std::mem::replace(grid, self.grid().clone());
                self.pathfinder = Pathfinder::new(new, self.rules());
            }
        }
    }
}
