//! Timing the queries of one map on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::ensure;
use indicatif::ProgressBar;
use maze_grid::files::Query;
use maze_grid::{Grid, Moves, Pathfinder, Rules};
use rayon::ThreadPool;
use search_core::Settings;
use search_core::log::{self, WriteError};
use search_core::{Algorithm, Counts};

use crate::tools::run::Budget;

#[derive(Clone, Copy)]
pub struct Measurement {
    pub cost: Option<f64>,
    /// The least cost; 0 between two cells means that there is no path.
    pub expected: f64,
    pub is_wrong: bool,
    pub counts: Counts,
    /// The whole query, from reset to finished path.
    pub nanos: u64,
}

/// For each query, a measurement for each settings, or none if one of its ends is blocked.
pub fn measure(
    pool: &ThreadPool,
    grid: &Grid,
    rules: Rules,
    queries: &[&Query],
    entrants: &[Settings],
    bar: &ProgressBar,
) -> anyhow::Result<Vec<Vec<Measurement>>> {
    let next: Vec<_> = entrants.iter().map(|_| AtomicUsize::new(0)).collect();
    let shares = pool.broadcast(|_| {
        let mut pathfinder = Pathfinder::new(grid.clone(), rules);
        let mut share = Vec::new();
        for (column, &settings) in entrants.iter().enumerate() {
            pathfinder.prepare(settings.algorithm)?;
            let claims = std::iter::repeat_with(|| next[column].fetch_add(1, Ordering::Relaxed));
            for (row, query) in claims.map_while(|row| Some((row, queries.get(row)?))) {
                bar.inc(1);
                if grid.is_open(query.start) && grid.is_open(query.goal) {
                    share.push((row, column, time(&mut pathfinder, query, settings)?));
                }
            }
        }
        anyhow::Ok(share)
    });
    let mut results = shares.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    results.sort_unstable_by_key(|&(_, column, _)| column);
    let mut rows = vec![Vec::new(); queries.len()];
    for (row, _, result) in results {
        rows[row].push(result);
    }
    Ok(rows)
}

fn time(
    pathfinder: &mut Pathfinder,
    query: &Query,
    settings: Settings,
) -> anyhow::Result<Measurement> {
    let rules = *pathfinder.rules();
    let algorithm = settings.algorithm;
    let mut cost_by = |settings, budget: &mut Budget| {
        let path = pathfinder.find(query.start, query.goal, settings, budget)?;
        anyhow::Ok(path.map(|path| rules.step_costs.to_f64(path.cost)))
    };
    let mut budget = Budget::new(if algorithm.is_iterative() { log::MAX_EVENTS } else { u64::MAX });
    let began = Instant::now();
    let cost = cost_by(settings, &mut budget)?;
    let nanos = began.elapsed().as_nanos() as u64;
    let too_many = WriteError::TooManyEvents(log::MAX_EVENTS);
    ensure!(
        !budget.is_spent(),
        "{algorithm} is for small mazes: from {} to {}, {too_many}",
        query.start,
        query.goal
    );

    let expected = match rules.same_steps(&Rules::new(Moves::EIGHT)) {
        true => query.cost,
        false => cost_by(Algorithm::Dijkstra.into(), &mut Budget::new(u64::MAX))?.unwrap_or(0.0),
    };
    let bound = settings.cost_bound(rules.is_admissible(rules.heuristic(settings.heuristic)));
    let allowed =
        if expected == 0.0 { 0.0 } else { bound.map_or(f64::INFINITY, |bound| bound * expected) };
    let is_right =
        |cost| (expected - query.tolerance()..=allowed + query.tolerance()).contains(&cost);
    let is_wrong = cost.map_or(expected != 0.0, |cost| !is_right(cost));
    Ok(Measurement { cost, expected, is_wrong, counts: budget.counts, nanos })
}
