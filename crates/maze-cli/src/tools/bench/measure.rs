//! Timing the queries of one grid or graph on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use maze_world::Budget;
use rayon::ThreadPool;
use search_core::log::{self, WriteError};
use search_core::{Algorithm, Counts, Settings};

/// One thread's means of answering queries.
pub trait Engine {
    type Query: Sync;

    fn prepare(&mut self, settings: Settings) -> anyhow::Result<()>;

    /// The cost of the path that these settings find.
    fn cost(
        &mut self,
        query: &Self::Query,
        settings: Settings,
        budget: &mut Budget,
    ) -> anyhow::Result<Option<f64>>;

    /// The query's own answer, if it has one that applies.
    fn published(&self, query: &Self::Query) -> Option<Option<f64>>;

    /// How far a right cost may be from the least.
    fn tolerance(&self, query: &Self::Query, least: f64) -> f64;

    fn is_admissible(&mut self, query: &Self::Query, settings: Settings) -> anyhow::Result<bool>;

    /// Its ends, for a message.
    fn describe(&self, query: &Self::Query) -> String;
}

#[derive(Clone, Copy)]
pub struct Measurement {
    pub cost: Option<f64>,
    /// The least cost, if there is a path.
    pub expected: Option<f64>,
    pub is_wrong: bool,
    pub counts: Counts,
    /// The whole query, from reset to finished path.
    pub nanos: u64,
}

/// What every map is measured with.
pub struct Race<'a> {
    pub pool: ThreadPool,
    pub entrants: &'a [Settings],
    pub bar: ProgressBar,
}

impl Race<'_> {
    /// For each query, a measurement for each entrant.
    pub fn measure<E: Engine>(
        &self,
        engine: impl Fn() -> E + Sync,
        queries: &[&E::Query],
    ) -> anyhow::Result<Vec<Vec<Measurement>>> {
        let next: Vec<_> = self.entrants.iter().map(|_| AtomicUsize::new(0)).collect();
        let shares = self.pool.broadcast(|_| {
            let mut engine = engine();
            let mut share = Vec::new();
            for (column, &settings) in self.entrants.iter().enumerate() {
                engine.prepare(settings)?;
                let claims =
                    std::iter::repeat_with(|| next[column].fetch_add(1, Ordering::Relaxed));
                for (row, query) in claims.map_while(|row| Some((row, queries.get(row)?))) {
                    self.bar.inc(1);
                    let result = time(&mut engine, query, settings)
                        .with_context(|| engine.describe(query))?;
                    share.push((row, column, result));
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
}

fn time<E: Engine>(
    engine: &mut E,
    query: &E::Query,
    settings: Settings,
) -> anyhow::Result<Measurement> {
    let algorithm = settings.algorithm;
    let mut budget = Budget::new(if algorithm.is_iterative() { log::MAX_EVENTS } else { u64::MAX });
    let began = Instant::now();
    let cost = engine.cost(query, settings, &mut budget)?;
    let nanos = began.elapsed().as_nanos() as u64;
    let too_many = WriteError::TooManyEvents(log::MAX_EVENTS);
    ensure!(!budget.is_spent(), "{algorithm} is for small mazes: {too_many}");

    let expected = match engine.published(query) {
        Some(published) => published,
        None => engine.cost(query, Algorithm::Dijkstra.into(), &mut Budget::unlimited())?,
    };
    let is_wrong = match cost.zip(expected) {
        Some((cost, least)) => {
            let bound = settings.cost_bound(engine.is_admissible(query, settings)?);
            let allowed = bound.map_or(f64::INFINITY, |bound| bound * least);
            let tolerance = engine.tolerance(query, least);
            !(least - tolerance..=allowed + tolerance).contains(&cost)
        }
        None => cost.is_some() != expected.is_some(),
    };
    Ok(Measurement { cost, expected, is_wrong, counts: budget.counts, nanos })
}
