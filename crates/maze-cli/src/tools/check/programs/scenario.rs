//! The rows of a Moving AI scenario, as problems for a program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use maze_grid::files::MazeFile;
use maze_grid::{Cell, Grid, Maze, PlacementError, Rules};
use maze_world::text::plural;
use maze_world::trial::Trial;
use rustc_hash::FxHashMap;

use crate::flags::ProblemFlags;
use crate::input::{located, name_of};
use crate::report::note;
use crate::{problems, scenarios};

/// A scenario's row. Its maze is made only when its turn comes.
pub struct Row {
    pub number: usize,
    grid: Arc<Grid>,
    start: Cell,
    goal: Cell,
}

impl Row {
    pub fn trial(&self, rules: Rules) -> Option<Trial> {
        let grid = Grid::clone(&self.grid);
        Trial::of_maze(Maze { grid, start: self.start, goals: vec![self.goal], rules })
    }
}

/// The rows that can be sent. `map` is the map of them all.
pub fn rows(path: &Path, map: Option<&Path>, flags: &ProblemFlags) -> anyhow::Result<Vec<Row>> {
    let queries = scenarios::read(path)?;
    let mut maps: FxHashMap<PathBuf, (MazeFile, Vec<Arc<Grid>>)> = FxHashMap::default();
    let mut rows = Vec::new();
    for (number, query) in (1..).zip(&queries) {
        let map = scenarios::map_path(path, query, map, "with --maze FILE")?;
        if !maps.contains_key(&map) {
            let file = problems::read_maze(&map, flags, "a scenario is for a grid")?;
            let grids =
                [&file.grid].into_iter().chain(&file.water).cloned().map(Arc::new).collect();
            maps.insert(map.clone(), (file, grids));
        }
        let ((file, grids), start, goal) = (&maps[&map], query.start, query.goal);
        scenarios::check_map_size(path, query, &map, file)?;
        for (role, end) in [("start", start), ("goal", goal)] {
            if !file.grid.size().contains(end) {
                let error = PlacementError::Outside(role, end, file.grid.size());
                return Err(located(path, Some(query.line), None, error));
            }
        }
        let grid =
            grids.iter().find(|grid| start != goal && grid.is_open(start) && grid.is_open(goal));
        rows.extend(grid.map(|grid| Row { number, grid: grid.clone(), start, goal }));
    }
    if rows.is_empty() {
        bail!("{} has no row with two different ends on open ground", name_of(path));
    }
    if rows.len() < queries.len() {
        let skipped = plural((queries.len() - rows.len()) as u64, "row");
        note(format!("skipped {skipped} with an end in a wall, or with the start as the goal"));
    }
    Ok(rows)
}
