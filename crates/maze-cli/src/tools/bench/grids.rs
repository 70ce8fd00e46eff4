//! Moving AI scenarios, measured a map at a time.

use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::Context;
use maze_grid::files::{MazeFile, Query};
use maze_grid::{Moves, Pathfinder, PlacementError, Rules};
use maze_world::Budget;
use search_core::Settings;

use super::measure::{Engine, Race};
use super::plot::PlotFlags;
use super::row::Row;
use crate::input::{located, name_of};
use crate::shell::quoted_path;
use crate::{problems, scenarios};

type Job<'a> = (Query, Row<'a>);

impl Engine for Pathfinder {
    type Query = Query;

    fn prepare(&mut self, settings: Settings) -> anyhow::Result<()> {
        Ok(Pathfinder::prepare(self, settings)?)
    }

    fn cost(
        &mut self,
        query: &Query,
        settings: Settings,
        budget: &mut Budget,
    ) -> anyhow::Result<Option<f64>> {
        let path = self.find(query.start, query.goal, settings, budget)?;
        Ok(path.map(|path| self.to_f64(path.cost)))
    }

    /// A length of 0 between two cells means that there is no path.
    fn published(&self, query: &Query) -> Option<Option<f64>> {
        let has_path = query.cost > 0.0 || query.start == query.goal;
        self.rules().same_steps(&Rules::new(Moves::EIGHT)).then_some(has_path.then_some(query.cost))
    }

    fn tolerance(&self, query: &Query, _: f64) -> f64 {
        query.tolerance()
    }

    fn is_admissible(&mut self, _: &Query, settings: Settings) -> anyhow::Result<bool> {
        Ok(self.rules().is_admissible(self.rules().heuristic(settings.heuristic)))
    }

    fn describe(&self, query: &Query) -> String {
        format!("from {} to {}", query.start, query.goal)
    }
}

/// Runs every row of the scenarios. `given` is the map of them all.
pub fn run<'a>(
    race: &Race,
    files: &[(usize, &'a Path)],
    given: Option<&Path>,
    rules: Rules,
    plot: &PlotFlags,
) -> anyhow::Result<Vec<Row<'a>>> {
    let mut jobs = Vec::new();
    for &(file, scenario) in files {
        let map = given.map_or(String::new(), |map| quoted_path(map) + " ");
        let source = format!("{map}--scen {}", quoted_path(scenario));
        for (number, query) in (1..).zip(scenarios::read(scenario)?) {
            let arguments = format!("{source} --row {number}");
            jobs.push((query, Row { file, scenario, number, arguments, results: Vec::new() }));
        }
    }
    race.bar.inc_length((jobs.len() * race.entrants.len()) as u64);
    let maps = by_map(&mut jobs, given)?;
    plot.check(maps.iter().map(|(map, _)| map.as_path()))?;
    for (map, jobs) in maps {
        race.bar.set_message(name_of(map.file_name().map_or(&map, Path::new)));
        let file = problems::read_maze(&map, &Default::default(), "a scenario is for a grid")?;
        for (query, row) in jobs.iter().map(|job| &**job) {
            scenarios::check_map_size(row.scenario, query, &map, &file)?;
            check_ends(row.scenario, query, &file)?;
        }
        let swims = |(query, _): &&mut Job| {
            file.water.as_ref().is_some_and(|water| water.is_open(query.start))
        };
        let (on_water, on_land): (Vec<_>, Vec<_>) = jobs.into_iter().partition(swims);
        for (grid, mut jobs) in [&file.grid].into_iter().chain(&file.water).zip([on_land, on_water])
        {
            jobs.retain(|(query, _)| grid.is_open(query.start) && grid.is_open(query.goal));
            let queries: Vec<_> = jobs.iter().map(|(query, _)| query).collect();
            let results = race
                .measure(|| Pathfinder::new(grid.clone(), rules), &queries)
                .with_context(|| name_of(&map))?;
            for ((_, row), results) in jobs.into_iter().zip(results) {
                row.results = results;
            }
        }
    }
    Ok(jobs.into_iter().map(|(_, row)| row).collect())
}

/// Refuses an end that is outside the map.
fn check_ends(scenario: &Path, query: &Query, map: &MazeFile) -> anyhow::Result<()> {
    let size = map.grid.size();
    for (role, cell) in [("start", query.start), ("goal", query.goal)] {
        if !size.contains(cell) {
            let error = PlacementError::Outside(role, cell, size);
            return Err(located(scenario, Some(query.line), None, error));
        }
    }
    Ok(())
}

/// Each map once, however its path is spelled, with its rows.
fn by_map<'j, 'a>(
    jobs: &'j mut [Job<'a>],
    given: Option<&Path>,
) -> anyhow::Result<Vec<(PathBuf, Vec<&'j mut Job<'a>>)>> {
    let mut maps = Vec::new();
    let (mut by_name, mut by_file) = (FxHashMap::default(), FxHashMap::default());
    for job in jobs {
        let (query, row) = &*job;
        let index = match by_name.entry((row.scenario, query.map.clone())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(name) => {
                let path = scenarios::map_path(row.scenario, query, given, "with --map FILE")?;
                let file = path.canonicalize().unwrap_or_else(|_| path.clone());
                *name.insert(*by_file.entry(file).or_insert_with(|| {
                    maps.push((path, Vec::new()));
                    maps.len() - 1
                }))
            }
        };
        maps[index].1.push(job);
    }
    Ok(maps)
}
