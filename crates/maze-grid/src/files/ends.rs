//! Settling a maze's ends, and whatever about its grid depends on them.

use super::border::Bounds;
use super::default_ends::default_ends;
use super::error::{Cause, MAX_GOALS, MazeError};
use super::margin::close_margin;
use super::maze_file::{Form, Loaded, MazeFile};
use super::polarity::{may_mean_one_for_open, polarity_doubt};
use crate::{Cell, Choices, Maze, PlacementError};

impl MazeFile {
    /// Settles the ends and the rules. `chosen` comes first, then the file, then the defaults.
    pub fn into_maze(mut self, chosen: &Choices) -> Result<Loaded, MazeError> {
        let settled = chosen.or(&self.fixed());
        self.check_markers(&settled)?;
        self.settle_grid(chosen)?;
        let rules = settled.rules();
        let (start, goals) = match settled.start {
            Some(start) if !settled.goals.is_empty() => (start, settled.goals),
            start => self.complete_ends(start, settled.goals)?,
        };
        PlacementError::check(&self.grid, start, &goals)?;
        Ok(Loaded { maze: Maze { grid: self.grid, start, goals, rules }, notes: self.notes })
    }

    /// Settles what the ends decide: land or water, whether what lies round a walled maze is
    /// ground, and whether a matrix may mean 1 for open. [`into_maze`](Self::into_maze) does this
    /// itself.
    pub fn settle_grid(&mut self, chosen: &Choices) -> Result<(), MazeError> {
        let settled = chosen.or(&self.fixed());
        self.settle_water(&settled)?;
        if self.form == Form::Matrix && may_mean_one_for_open(self, &settled) {
            let doubt = "in this matrix 1 may be a wall or open ground".into();
            return Err(polarity_doubt(doubt, self).into());
        }
        Ok(close_margin(self, chosen, &settled)?)
    }

    /// A map is searched on its water if the start is there.
    fn settle_water(&mut self, settled: &Choices) -> Result<(), Cause> {
        let (Some(water), Some(start)) = (self.water.take(), settled.start) else { return Ok(()) };
        if water.is_open(start) {
            if settled.goals.iter().any(|&goal| self.grid.is_open(goal)) {
                return Err(Cause::Shore("start", "goal"));
            }
            self.grid = water;
        } else if self.grid.is_open(start) && settled.goals.iter().any(|&goal| water.is_open(goal))
        {
            return Err(Cause::Shore("goal", "start"));
        }
        Ok(())
    }

    /// A file that has markers must give each end that the user does not.
    fn check_markers(&self, settled: &Choices) -> Result<(), MazeError> {
        if self.markers.is_empty() {
            return Ok(());
        }
        if settled.start.is_none() {
            let [first, second] = self.markers.starts[..] else {
                return Err(Cause::NoMarker("start", 'S').into());
            };
            let (first, second) = (first.place, second.place);
            return Err(Cause::TwoStarts(first, second).at(second.line, second.column));
        }
        if !settled.goals.is_empty() {
            return Ok(());
        }
        Err(match self.markers.doubtful_goals() {
            Some([first, other]) => {
                let cause =
                    Cause::DoubtfulGoals((first.symbol, first.place), (other.symbol, other.place));
                cause.at(other.place.line, other.place.column)
            }
            None if self.markers.goals.len() > MAX_GOALS => Cause::TooManyGoals.into(),
            None => Cause::NoMarker("goal", 'F').into(),
        })
    }

    /// The ends of a maze that marks none, of which the user may have given one.
    fn complete_ends(
        &mut self,
        start: Option<Cell>,
        mut goals: Vec<Cell>,
    ) -> Result<(Cell, Vec<Cell>), Cause> {
        if let Some(why) = &self.why_no_ends {
            return Err(Cause::NeedsEnds(why.clone()));
        }
        let bounds = self.inside_margin.unwrap_or(Bounds::of(self.grid.size()));
        let given = start.or(goals.first().copied()).map(|end| bounds.nearest(end));
        let (first, last) = default_ends(&self.grid, bounds, given)?;
        let start = start.unwrap_or(first);
        if goals.is_empty() {
            goals.push(last);
        }
        self.notes.push(format!(
            "the maze marks no start or goal, so it runs from {start} to {}{}; --start and --goal \
             change that",
            goals[0],
            if goals.len() > 1 { " or a nearer goal" } else { "" },
        ));
        Ok((start, goals))
    }
}
