//! Settling a maze's ends, and whatever about its grid depends on them.

use super::border::{Border, Bounds, flood};
use super::{Cause, Form, Loaded, MazeError, MazeFile};
use crate::{Cell, Choices, Grid, Maze, PlacementError, Tile};

impl MazeFile {
    /// Settles the ends and the rules. `chosen` comes first, then the file, then the defaults.
    pub fn into_maze(mut self, chosen: &Choices) -> Result<Loaded, MazeError> {
        let settled = chosen.or(&self.fixed());
        self.check_markers(&settled)?;
        self.settle_grid(chosen)?;
        let (start, goal) = match (settled.start, settled.goals.first().copied()) {
            (Some(start), Some(goal)) => (start, goal),
            (start, goal) => {
                let (first, last) = self.unmarked_ends(start.or(goal))?;
                let (start, goal) = (start.unwrap_or(first), goal.unwrap_or(last));
                self.notes.push(format!(
                    "the maze marks no start or goal, so it runs from {start} to {goal}; \
                     --start and --goal change that"
                ));
                (start, goal)
            }
        };
        let goals = if settled.goals.is_empty() { vec![goal] } else { settled.goals.clone() };
        PlacementError::check(&self.grid, start, &goals)?;
        let maze = Maze { grid: self.grid, start, goals, rules: settled.rules() };
        Ok(Loaded { maze, notes: self.notes })
    }

    /// Settles what the ends decide: land or water, whether a picture's margin is ground, and
    /// whether a matrix may mean 1 for open. [`into_maze`](Self::into_maze) does this itself.
    pub fn settle_grid(&mut self, chosen: &Choices) -> Result<(), MazeError> {
        let settled = chosen.or(&self.fixed());
        let ends = [settled.start, settled.goals.first().copied()];
        if let Some(water) = self.water.take() {
            match ends.map(|end| end.map(|cell| (water.is_open(cell), self.grid.is_open(cell)))) {
                [Some((true, _)), Some((_, true))] => {
                    return Err(Cause::Shore("start", "goal").into());
                }
                [Some((_, true)), Some((true, _))] => {
                    return Err(Cause::Shore("goal", "start").into());
                }
                [Some((true, _)), _] => self.grid = water,
                _ => {}
            }
        }
        if self.form == Form::Matrix && self.may_mean_one_for_open(&settled) {
            let flags = ["--symbols wall=1", "--symbols wall=0"].map(String::from);
            return Err(Cause::Doubt(
                "in this matrix 1 may be a wall or open ground".into(),
                flags,
            )
            .into());
        }
        self.close_margin(chosen, ends)
    }

    fn check_markers(&self, settled: &Choices) -> Result<(), MazeError> {
        let ends = [("start", 'S', settled.start), ("goal", 'F', settled.goals.first().copied())];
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
        Ok(())
    }

    /// Walls off what lies round a picture's maze, unless the user has put an end there.
    fn close_margin(&mut self, chosen: &Choices, ends: [Option<Cell>; 2]) -> Result<(), MazeError> {
        let Some(inside) = self.inside_margin else { return Ok(()) };
        let is_outside = |end: &Option<Cell>| end.is_some_and(|cell| !inside.contains(cell));
        if [chosen.start, chosen.goals.first().copied()].iter().any(is_outside) {
            self.inside_margin = None;
        } else if ends.iter().any(is_outside) {
            let why = "a mark lies outside the maze's wall, where a path could go round the maze";
            return Err(Cause::NeedsEnds(why.into()).into());
        } else {
            let outside = self.grid.size().cells().filter(|&cell| !inside.contains(cell));
            outside.for_each(|cell| self.grid.set(cell, Tile::WALL));
            let Bounds { first, last } = inside;
            self.notes.push(format!("the maze lies from {first} to {last}; the rest is its frame"));
        }
        Ok(())
    }

    /// The ends of a maze that marks none. `given` is one that the user has chosen.
    fn unmarked_ends(&self, given: Option<Cell>) -> Result<(Cell, Cell), Cause> {
        if let Some(why) = &self.why_no_ends {
            return Err(Cause::NeedsEnds(why.clone()));
        }
        default_ends(&self.grid, self.inside_margin.unwrap_or(Bounds::of(self.grid.size())), given)
    }

    /// Whether a 0/1 matrix is as likely to be a maze with its walls and its ground exchanged.
    fn may_mean_one_for_open(&self, settled: &Choices) -> bool {
        let (usual, size) = (&self.grid, self.grid.size());
        let is_marker = |cell| self.markers.iter().flatten().any(|&(marked, _)| marked == cell);
        let ones = Border::of(Bounds::of(size), |cell| usual.is_open(cell) && !is_marker(cell));
        if ones.as_ref().is_some_and(|border| border.openness <= 0.125) {
            return false;
        }
        let is_one = |cell| size.contains(cell) && !usual.is_open(cell);
        let given = [settled.start, settled.goals.first().copied()].into_iter().flatten();
        if given.clone().any(|end| !is_one(end) && !is_marker(end)) {
            return false;
        }
        let mut inverse = Grid::filled(size, Tile::WALL);
        let ground = size.cells().filter(|&cell| is_one(cell) || is_marker(cell));
        ground.for_each(|cell| inverse.set(cell, Tile::OPEN));
        let has_path = |grid: &Grid| {
            let ends = settled.start.zip(settled.goals.first().copied());
            let ends = ends.or_else(|| default_ends(grid, Bounds::of(size), None).ok());
            ends.is_some_and(|(start, goal)| {
                grid.is_open(start)
                    && grid.is_open(goal)
                    && flood(grid, &settled.rules(), start)[size.index(goal)]
            })
        };
        let zeros = Border::of(Bounds::of(size), is_one);
        let is_walled_by_zeros =
            zeros.is_some_and(|border| given.clone().count() > 0 || border.gaps.len() == 2);
        let ends = [
            settled.start.unwrap_or(Cell::new(0, 0)),
            settled.goals.first().copied().unwrap_or(size.last()),
        ];
        ends.into_iter().all(is_one) && (ones.is_none() || given.count() > 0)
            || has_path(&inverse) && (is_walled_by_zeros || !has_path(usual))
    }
}

/// From gap to gap if the maze is walled with two gaps, and else from its first open cell to its last.
fn default_ends(grid: &Grid, bounds: Bounds, given: Option<Cell>) -> Result<(Cell, Cell), Cause> {
    let needs_ends =
        |why: &str| Err(Cause::NeedsEnds(format!("the maze marks no start or goal, and {why}")));
    let border = Border::of(bounds, |cell| grid.is_open(cell));
    match (border.as_ref().map_or(&[][..], |border| &border.gaps), given) {
        ([first, second], Some(end)) if first.contains(end) => {
            return Ok((second.last, second.last));
        }
        ([first, second], Some(end)) if second.contains(end) => {
            return Ok((first.first, first.first));
        }
        ([first, second], _) => return Ok((first.first, second.last)),
        ([_], None) => return needs_ends("its wall has only one gap"),
        (gaps @ [_, _, _, ..], None) => {
            return needs_ends(&format!("its wall has {} gaps", gaps.len()));
        }
        _ => {}
    }
    let size = grid.size();
    let has_margin =
        bounds.edges().into_iter().flat_map(Bounds::cells).all(|cell| grid.is_open(cell));
    if has_margin && grid.tiles().any(|tile| !tile.is_open()) {
        return needs_ends("corner to corner would only walk round its margin");
    }
    let first = grid.tiles().position(|tile| tile.is_open());
    let last = grid.tiles().rposition(|tile| tile.is_open());
    let (first, last) = first.zip(last).ok_or(Cause::AllWalls)?;
    Ok((size.cell(first), size.cell(last)))
}
