//! What a file says about a maze, and how that becomes a whole problem.

use super::{Cause, MazeError, Place};
use crate::{Cell, Choices, Grid, Maze, PlacementError, Tile};

/// The kind of file that a maze came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Our own text, and nothing else: writing the maze back loses nothing.
    Ours,
    /// A Moving AI map, which has no ends of its own.
    MovingAi,
    /// Anything else.
    Other,
}

/// What a file says about a maze.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The walls and terrain.
    pub grid: Grid,
    /// The kind of file.
    pub form: Form,
    /// What the file states outright, as a log's `maze` line can.
    pub stated: Choices,
    /// How the file was read, and what was passed over.
    pub notes: Vec<String>,
    /// The first two start markers, and the first two goal markers.
    pub(super) markers: [Vec<(Cell, Place)>; 2],
}

/// A whole problem, and what to tell the user about how it was arrived at.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The problem.
    pub maze: Maze,
    /// How the file was read, and what was assumed.
    pub notes: Vec<String>,
}

impl Drawing {
    pub(super) fn new(grid: Grid, form: Form) -> Drawing {
        let (stated, notes, markers) = Default::default();
        Drawing { grid, form, stated, notes, markers }
    }

    /// All that the file fixes: what it states, and each end that it marks exactly once.
    pub fn fixed(&self) -> Choices {
        let [start, goal] = self.markers.each_ref().map(|m| (m.len() == 1).then(|| m[0].0));
        self.stated.or(&Choices { start, goal, ..Choices::default() })
    }

    /// Settles the ends and the rules. `chosen` comes first, then the file, then the defaults.
    pub fn into_maze(mut self, chosen: &Choices) -> Result<Loaded, MazeError> {
        let settled = chosen.or(&self.fixed());
        let ends = [("start", 'S', settled.start), ("goal", 'F', settled.goal)];
        let is_marked = self.markers.iter().any(|markers| !markers.is_empty());
        for ((role, letter, end), markers) in ends.into_iter().zip(&self.markers) {
            match (end, &markers[..]) {
                (None, [(_, first), (_, second)]) => {
                    let cause = Cause::TwoMarkers(role, *first, *second);
                    return Err(cause.at(second.line, second.column));
                }
                (None, _) if is_marked => return Err(Cause::NoMarker(role, letter).into()),
                _ => {}
            }
        }
        let (start, goal) = match (settled.start, settled.goal) {
            (Some(start), Some(goal)) => (start, goal),
            (start, goal) => {
                let (first, last) = self.first_and_last_open()?;
                let (start, goal) = (start.unwrap_or(first), goal.unwrap_or(last));
                self.notes.push(format!(
                    "the maze marks no start or goal, so it runs from {start} to {goal}; \
                     --start and --goal change that"
                ));
                (start, goal)
            }
        };
        PlacementError::check(&self.grid, start, goal)?;
        let maze = Maze { grid: self.grid, start, goal, rules: settled.rules() };
        Ok(Loaded { maze, notes: self.notes })
    }

    fn first_and_last_open(&self) -> Result<(Cell, Cell), Cause> {
        if self.form == Form::MovingAi {
            return Err(Cause::NeedsEnds(
                "a Moving AI map has no start or goal, and no --scen FILE --row N supplies them",
            ));
        }
        let (size, tiles) = (self.grid.size(), self.grid.tiles());
        let all_open = |row: &[Tile]| row.iter().all(|tile| tile.is_open());
        let has_margin = all_open(&tiles[..size.width()])
            && all_open(&tiles[size.area() - size.width()..])
            && self.grid.rows().all(|row| all_open(&[row[0], row[row.len() - 1]]));
        if has_margin && !all_open(tiles) {
            return Err(Cause::NeedsEnds(
                "the maze marks no start or goal, and corner to corner would only walk round its margin",
            ));
        }
        let first = tiles.iter().position(|tile| tile.is_open());
        let last = tiles.iter().rposition(|tile| tile.is_open());
        let (first, last) = first.zip(last).ok_or(Cause::AllWalls)?;
        Ok((size.cell(first), size.cell(last)))
    }
}
