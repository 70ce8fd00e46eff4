//! What a file says about a maze.

use super::Place;
use super::border::Bounds;
use crate::{Cell, Choices, Grid, Maze};

/// The kind of file that a maze came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Our own text, and nothing else: writing the maze back loses nothing.
    Ours,
    /// A Moving AI map, which has no ends of its own.
    MovingAi,
    /// A 0/1 matrix, in which 1 has been taken for a wall although no one has said so.
    Matrix,
    /// Anything else.
    Other,
}

/// What a file says about a maze.
#[derive(Clone, Debug)]
pub struct MazeFile {
    /// The walls and terrain.
    pub grid: Grid,
    /// For a Moving AI map with water, the grid in which only that is open.
    pub water: Option<Grid>,
    /// The kind of file.
    pub form: Form,
    /// What the file states outright, as a log's `maze` line can.
    pub stated: Choices,
    /// How the file was read, and what was passed over.
    pub notes: Vec<String>,
    /// The first two start markers, and the first two goal markers.
    pub(super) markers: [Vec<(Cell, Place)>; 2],
    /// In a picture with a margin, the walled maze inside it.
    pub(super) inside_margin: Option<Bounds>,
    /// Why the usual ends must not be assumed, if the file has others that could not be read.
    pub(super) why_no_ends: Option<String>,
}

/// A whole problem, and what to tell the user about how it was arrived at.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The problem.
    pub maze: Maze,
    /// How the file was read, and what was assumed.
    pub notes: Vec<String>,
}

impl MazeFile {
    pub(super) fn new(grid: Grid, form: Form) -> MazeFile {
        let (water, stated, notes, markers, inside_margin, why_no_ends) = Default::default();
        MazeFile { grid, water, form, stated, notes, markers, inside_margin, why_no_ends }
    }

    /// All that the file fixes: what it states, and each end that it marks exactly once.
    pub fn fixed(&self) -> Choices {
        let [start, goal] = self.markers.each_ref().map(|m| (m.len() == 1).then(|| m[0].0));
        self.stated.or(&Choices { start, goals: Vec::from_iter(goal), ..Choices::default() })
    }
}
