//! What a file says about a maze.

use super::border::Bounds;
use super::error::{MAX_GOALS, Place};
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
    pub(super) markers: Markers,
    /// The walled maze, if it fills only a part of the grid.
    pub(super) inside_margin: Option<Bounds>,
    /// Why the usual ends must not be assumed, if the file has others that could not be read.
    pub(super) why_no_ends: Option<String>,
}

/// A symbol that marks an end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marker {
    pub cell: Cell,
    pub place: Place,
    /// As it is written, or as we write it if the user has said what it is.
    pub symbol: char,
}

/// A file's markers in reading order, up to one more of each kind than there may be.
#[derive(Clone, Debug, Default)]
pub(super) struct Markers {
    pub starts: Vec<Marker>,
    pub goals: Vec<Marker>,
}

impl Markers {
    pub fn add_start(&mut self, marker: Marker) {
        if self.starts.len() < 2 {
            self.starts.push(marker);
        }
    }

    pub fn add_goal(&mut self, marker: Marker) {
        if self.goals.len() <= MAX_GOALS {
            self.goals.push(marker);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Marker> {
        self.starts.iter().chain(&self.goals)
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// Two goals that may not both be meant as goals: they have different symbols, or one that,
    /// where it is repeated, often stands for a block or for terrain.
    pub fn doubtful_goals(&self) -> Option<[Marker; 2]> {
        let (&first, others) = self.goals.split_first()?;
        let can_repeat = "FfGgEe.".contains(first.symbol);
        let other = others.iter().find(|other| other.symbol != first.symbol || !can_repeat)?;
        Some([first, *other])
    }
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

    /// All that the file fixes: what it states, and the ends that it marks beyond doubt.
    pub fn fixed(&self) -> Choices {
        let Markers { starts, goals } = &self.markers;
        let mut marked = Choices::default();
        if let [start] = starts[..] {
            marked.start = Some(start.cell);
        }
        if goals.len() <= MAX_GOALS && self.markers.doubtful_goals().is_none() {
            marked.goals = goals.iter().map(|goal| goal.cell).collect();
        }
        self.stated.or(&marked)
    }
}
