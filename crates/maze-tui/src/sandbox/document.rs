//! The maze being edited, with undo and redo.

use maze_grid::{Cell, Grid, Maze, Pathfinder, Rules, Tile};
use rustc_hash::FxHashSet;

/// The start, or one of the goals by its place in their list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Start,
    Goal(usize),
}

/// An edit that goes on from cell to cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stroke {
    Paint(Tile),
    Carry(End),
}

/// Applying a change turns it into the one that undoes it.
enum Change {
    Tile(Cell, Tile),
    Start(Cell),
    Goals(Vec<Cell>),
    Grid(Grid),
}

/// The changes that one undo takes back, and the number of the version that they lead to.
struct Edit {
    changes: Vec<Change>,
    version: u64,
}

pub(super) struct Document {
    pub pathfinder: Pathfinder,
    pub start: Cell,
    /// At least one, and none twice.
    pub goals: Vec<Cell>,
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    /// Whether the next change joins the last edit.
    is_open: bool,
    changes: u64,
    saved_version: u64,
}

impl Document {
    pub fn new(mut maze: Maze) -> Document {
        let mut seen = FxHashSet::default();
        maze.goals.retain(|&goal| seen.insert(goal));
        Document {
            pathfinder: Pathfinder::new(maze.grid, maze.rules),
            start: maze.start,
            goals: maze.goals,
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
            start: self.start,
            goals: self.goals.clone(),
            rules: self.rules(),
        }
    }

    /// The start and then the goals, with their cells.
    pub fn ends(&self) -> impl Iterator<Item = (End, Cell)> {
        let goals = self.goals.iter().enumerate().map(|(place, &goal)| (End::Goal(place), goal));
        [(End::Start, self.start)].into_iter().chain(goals)
    }

    pub fn is_end(&self, cell: Cell) -> bool {
        self.start == cell || self.goals.contains(&cell)
    }

    /// The goal that is nearest to a cell in a straight line.
    pub fn nearest_goal(&self, cell: Cell) -> End {
        let square = |a: u16, b: u16| u32::from(a.abs_diff(b)).pow(2);
        let distance = |goal: Cell| square(goal.x, cell.x) + square(goal.y, cell.y);
        End::Goal(
            (0..self.goals.len()).min_by_key(|&place| distance(self.goals[place])).unwrap_or(0),
        )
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
        if !self.is_end(cell) && self.grid().tile(cell) != tile {
            self.record(Change::Tile(cell, tile));
        }
    }

    /// Moves an end to a cell, opening it if it is a wall. False if another end is there.
    pub fn place(&mut self, end: End, cell: Cell) -> bool {
        if self.is_end(cell) {
            return self.ends().any(|placed| placed == (end, cell));
        }
        self.open(cell);
        self.record(match end {
            End::Start => Change::Start(cell),
            End::Goal(place) => {
                let mut goals = self.goals.clone();
                goals[place] = cell;
                Change::Goals(goals)
            }
        });
        true
    }

    /// Removes the goal on a cell, or adds one. False if it is the last goal, or the start is there.
    pub fn toggle_goal(&mut self, cell: Cell) -> bool {
        let mut goals = self.goals.clone();
        match goals.iter().position(|&goal| goal == cell) {
            Some(place) if goals.len() > 1 => drop(goals.remove(place)),
            None if cell != self.start => {
                self.open(cell);
                goals.push(cell);
            }
            _ => return false,
        }
        self.record(Change::Goals(goals));
        true
    }

    fn open(&mut self, cell: Cell) {
        if !self.grid().is_open(cell) {
            self.paint(cell, Tile::OPEN);
        }
    }

    /// The ends that stand on terrain, which a file cannot show.
    pub fn ends_on_terrain(&self) -> Vec<Cell> {
        let cells = self.ends().map(|(_, cell)| cell);
        cells.filter(|&cell| self.grid().tile(cell) != Tile::OPEN).collect()
    }

    /// Clears the terrain under the ends.
    pub fn level_ends(&mut self) {
        for cell in self.ends_on_terrain() {
            self.record(Change::Tile(cell, Tile::OPEN));
        }
    }

    /// Makes every cell plain ground.
    pub fn clear(&mut self) {
        self.record(Change::Grid(Grid::filled(self.grid().size(), Tile::OPEN)));
    }

    /// Takes the grid and the ends of a maze of the same size.
    pub fn replace(&mut self, maze: Maze) {
        self.record(Change::Grid(maze.grid));
        self.record(Change::Start(maze.start));
        self.record(Change::Goals(maze.goals));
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
            Change::Start(cell) => std::mem::swap(&mut self.start, cell),
            Change::Goals(goals) => std::mem::swap(&mut self.goals, goals),
            Change::Grid(grid) => {
                let new = std::mem::replace(grid, self.grid().clone());
                self.pathfinder = Pathfinder::new(new, self.rules());
            }
        }
    }
}
