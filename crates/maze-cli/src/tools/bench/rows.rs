//! The rows of all the scenarios, and which map each belongs to.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use maze_grid::files::Query;
use maze_grid::{PlacementError, Size};

use super::measure::Measurement;
use crate::input::located;
use crate::mazes;

/// A scenario's row, and a measurement for each algorithm unless the row was skipped.
pub struct Row<'a> {
    pub scenario: &'a Path,
    pub number: usize,
    pub query: &'a Query,
    pub results: Vec<Measurement>,
}

impl Row<'_> {
    /// Refuses an end that is outside a map of this size.
    pub fn check_ends(&self, size: Size) -> anyhow::Result<()> {
        for (role, cell) in [("start", self.query.start), ("goal", self.query.goal)] {
            if !size.contains(cell) {
                let error = PlacementError::Outside(role, cell, size);
                return Err(located(self.scenario, Some(self.query.line), None, error));
            }
        }
        Ok(())
    }
}

/// Each map once, however its path is spelled, with its rows. `given` is the map of every row.
pub fn by_map<'r, 'a>(
    rows: &'r mut [Row<'a>],
    given: Option<&Path>,
) -> anyhow::Result<Vec<(PathBuf, Vec<&'r mut Row<'a>>)>> {
    let mut maps = Vec::new();
    let (mut by_name, mut by_file) = (HashMap::new(), HashMap::new());
    for row in rows {
        let index = match by_name.entry((row.scenario, &row.query.map)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(name) => {
                let path = mazes::map_path(row.scenario, row.query, given, "with --map FILE")?;
                let file = path.canonicalize().unwrap_or_else(|_| path.clone());
                *name.insert(*by_file.entry(file).or_insert_with(|| {
                    maps.push((path, Vec::new()));
                    maps.len() - 1
                }))
            }
        };
        maps[index].1.push(row);
    }
    Ok(maps)
}
