//! Searches on a graph: the core's loop, given a space and a node store that suit one.

mod dense;
mod estimate;
mod query;
mod tables;
mod ticks;

use std::io::Write;
use std::sync::Arc;

use search_core::log::{MAX_LINE, Writer};
use search_core::{Algorithm, Heuristic, Observer, Path, Settings, Side, Solver};

use self::dense::Dense;
use self::estimate::{Estimate, Table, Zero};
use self::query::Query;
use self::tables::Tables;
use crate::files::{GraphLine, Id};
use crate::{Graph, Vertex, name};

/// Every node from start to goal, and the cost in ticks.
pub type GraphPath = Path<Vertex, u64>;

/// Why a query cannot be answered as promised.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unsuitable {
    /// Jump point search was asked for.
    #[error("jps needs a grid, and this is a graph; use astar")]
    Jps,
    /// The heuristic counts cells.
    #[error("{} is a heuristic for grids; a graph takes table, euclidean, landmarks or zero", .0.name())]
    GridHeuristic(Heuristic),
    /// The table was asked for, and there is none.
    #[error("the heuristic table needs nodes with an h, and this graph has none")]
    NoTable,
    /// The straight line was asked for, and the node of this name has no position.
    #[error("the heuristic euclidean needs every node's position, and {} has none", name::excerpt(.0))]
    NoPosition(String),
    /// The list of goals is empty.
    #[error("a search needs a goal")]
    NoGoal,
    /// An end belongs to another graph.
    #[error("the graph has no node number {}", .0.index())]
    Outside(Vertex),
    /// The least costs would be lost in a sum with the greatest.
    #[error(
        "this graph's costs differ too much in size to be summed exactly; leave out edges that stand for no way"
    )]
    TooFine,
    /// A weighted key could overflow.
    #[error("this graph's costs are too large for that weight; use a weight with fewer digits")]
    Weight,
    /// The `graph` line would pass [`MAX_LINE`].
    #[error("this graph is too large to log: its line would pass the limit of {} MiB", MAX_LINE >> 20)]
    TooLargeToLog,
}

/// Answers queries on one graph. Nothing but memory and tables is carried from one to the next.
///
/// Costs are whole ticks, which [`to_f64`](Self::to_f64) converts. Between two nodes, every
/// algorithm takes the cheapest of their parallel edges.
///
/// A clone shares the graph and its tables, and has scratch memory of its own: give one to each thread.
#[derive(Debug)]
pub struct Router {
    tables: Arc<Tables>,
    memory: Memory,
}

#[derive(Debug, Default)]
struct Memory {
    nodes: [Dense; 2],
    solver: Solver<Vertex>,
}

impl Clone for Router {
    fn clone(&self) -> Router {
        Router { tables: Arc::clone(&self.tables), memory: Memory::default() }
    }
}

impl Router {
    /// A router for `graph`.
    pub fn new(graph: Arc<Graph>) -> Router {
        Router { tables: Arc::new(Tables::new(graph)), memory: Memory::default() }
    }

    /// The graph.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.tables.graph
    }

    /// The ticks in a cost of 1: a power of ten, chosen so that the graph's costs add up exactly.
    pub fn cost_unit(&self) -> f64 {
        self.tables.scale.unit
    }

    /// A number of ticks as a cost.
    pub fn to_f64(&self, ticks: u64) -> f64 {
        self.tables.scale.to_f64(ticks)
    }

    /// The heuristic that was chosen, if the graph allows it, or else the first of table, euclidean
    /// and zero that it does allow.
    ///
    /// A table is the default for the goals that it was written for: those that its file names, or
    /// else the nodes whose `h` is 0. For other goals it must be seen not to overestimate.
    pub fn heuristic(
        &self,
        chosen: Option<Heuristic>,
        goals: &[Vertex],
    ) -> Result<Heuristic, Unsuitable> {
        self.check_ends(goals)?;
        if let Some(chosen) = chosen {
            return self.allow(chosen);
        }
        if self.allow(Heuristic::Table).is_ok() && self.table_suits(goals) {
            return Ok(Heuristic::Table);
        }
        self.allow(Heuristic::Euclidean).or(Ok(Heuristic::Zero))
    }

    fn allow(&self, heuristic: Heuristic) -> Result<Heuristic, Unsuitable> {
        let graph = self.graph();
        match heuristic {
            Heuristic::Table if graph.table.count() == 0 => Err(Unsuitable::NoTable),
            Heuristic::Euclidean if graph.positions.count() < graph.len() => {
                let unplaced = graph.vertices().find(|&node| graph.position(node).is_none());
                Err(Unsuitable::NoPosition(
                    unplaced.map(|v| graph.name(v)).unwrap_or_default().into(),
                ))
            }
            Heuristic::Manhattan | Heuristic::Octile | Heuristic::Chebyshev => {
                Err(Unsuitable::GridHeuristic(heuristic))
            }
            _ => Ok(heuristic),
        }
    }

    fn table_suits(&self, goals: &[Vertex]) -> bool {
        let graph = self.graph();
        let intended = match &graph.table_goals[..] {
            [] => graph.vertices().filter(|&node| graph.h(node) == Some(0.0)).collect(),
            named => sorted(named),
        };
        let is_zero = |&goal: &Vertex| graph.h(goal).is_none_or(|h| h == 0.0);
        sorted(goals) == intended
            || goals.iter().all(is_zero) && self.overestimate(Heuristic::Table, goals).is_none()
    }

    /// The node at which `heuristic` is furthest above the least cost to a goal, with its `h` and
    /// that cost. Only a table can have one.
    pub fn overestimate(
        &self,
        heuristic: Heuristic,
        goals: &[Vertex],
    ) -> Option<(Vertex, f64, f64)> {
        if heuristic != Heuristic::Table {
            return None;
        }
        let table = Table(self.graph(), self.tables.scale);
        let least = self.tables.least_ticks(goals, Side::Goal);
        let too_high =
            self.graph().vertices().filter(|&node| table.ticks(node) > least[node.index()]);
        let worst = too_high.max_by_key(|&node| table.ticks(node) - least[node.index()])?;
        Some((worst, self.graph().h(worst)?, self.to_f64(least[worst.index()])))
    }

    /// Checks that `settings` suit the graph, and takes the memory and builds the tables that they
    /// need. [`find`](Self::find) does this itself.
    pub fn prepare(&mut self, settings: Settings) -> Result<(), Unsuitable> {
        self.check(settings)?;
        let (Router { tables, memory }, algorithm) = (self, settings.algorithm);
        for &side in &Side::BOTH[..1 + usize::from(algorithm.is_bidirectional())] {
            tables.steps(side, settings);
            if memory.nodes[side as usize].is_empty() {
                memory.nodes[side as usize] = Dense::new(tables.graph.len(), tables.scale.bound);
            }
        }
        tables.ranks(settings.ties);
        if algorithm.is_informed() && settings.heuristic == Some(Heuristic::Landmarks) {
            tables.landmarks();
        }
        // A step adds its cost to g, and as much again to h if it leads away from the goal.
        memory.solver.expect_rise(tables.spread() * (1 + u64::from(algorithm.is_informed())));
        Ok(())
    }

    fn check(&self, settings: Settings) -> Result<(), Unsuitable> {
        let (numerator, denominator) = settings.weight_in_force().fraction();
        if settings.algorithm == Algorithm::Jps {
            return Err(Unsuitable::Jps);
        }
        if !self.tables.scale.is_faithful {
            return Err(Unsuitable::TooFine);
        }
        if self.tables.scale.bound.checked_mul(numerator + denominator).is_none() {
            return Err(Unsuitable::Weight);
        }
        if let Some(chosen) = settings.heuristic.filter(|_| settings.algorithm.is_informed()) {
            self.allow(chosen)?;
        }
        Ok(())
    }

    fn check_ends(&self, ends: &[Vertex]) -> Result<(), Unsuitable> {
        match ends.iter().find(|end| end.index() >= self.graph().len()) {
            Some(&end) => Err(Unsuitable::Outside(end)),
            None => Ok(()),
        }
    }

    /// Checks a query, and gives the heuristic that it runs with.
    fn admit(
        &self,
        start: Vertex,
        goals: &[Vertex],
        settings: Settings,
    ) -> Result<Heuristic, Unsuitable> {
        self.check(settings)?;
        self.check_ends(&[start])?;
        if goals.is_empty() {
            return Err(Unsuitable::NoGoal);
        }
        let is_informed = settings.algorithm.is_informed();
        self.heuristic(if is_informed { settings.heuristic } else { Some(Heuristic::Zero) }, goals)
    }

    /// Finds a path to the nearest of `goals`, or none if there is none.
    ///
    /// A table says nothing of the way from the start, so under it the backward half of a
    /// bidirectional search has an `h` of 0.
    pub fn find(
        &mut self,
        start: Vertex,
        goals: &[Vertex],
        settings: Settings,
        observer: &mut impl Observer<Vertex, u64>,
    ) -> Result<Option<GraphPath>, Unsuitable> {
        let heuristic = self.admit(start, goals, settings)?;
        self.prepare(settings)?;
        let Router { tables, memory } = self;
        let run = Run { tables, memory, start, goals, settings, observer };
        Ok(match heuristic {
            Heuristic::Table => run.with(Table(&tables.graph, tables.scale), Zero),
            Heuristic::Euclidean => run.with(tables.euclidean(goals), tables.euclidean(&[start])),
            Heuristic::Landmarks => {
                let goals: Vec<usize> = goals.iter().map(|goal| goal.index()).collect();
                let ahead = tables.landmarks().estimator(start.index(), &goals, Side::Start);
                run.with(
                    ahead,
                    tables.landmarks().estimator(goals[0], &[start.index()], Side::Goal),
                )
            }
            _ => run.with(Zero, Zero),
        })
    }

    /// For each node, the least cost from any of `ends` to it or, for [`Side::Goal`], from it to
    /// any of them. That is infinity where there is no path.
    pub fn least_costs(&self, ends: &[Vertex], side: Side) -> Vec<f64> {
        let cost = |ticks| if ticks == u64::MAX { f64::INFINITY } else { self.to_f64(ticks) };
        self.tables.least_ticks(ends, side).into_iter().map(cost).collect()
    }

    /// A log with its two header lines written. Pass it to [`find`](Self::find) through
    /// [`by_name`](Self::by_name).
    pub fn log<W: Write>(
        &self,
        out: W,
        start: Vertex,
        goals: &[Vertex],
        settings: Settings,
    ) -> Result<Writer<W>, Unsuitable> {
        let heuristic = self.admit(start, goals, settings)?;
        let line = GraphLine::new(self.graph(), start, goals);
        if !line.fits(MAX_LINE) {
            return Err(Unsuitable::TooLargeToLog);
        }
        let mut writer = Writer::for_version(2, out, settings, Some(heuristic.name()));
        writer.line(&line);
        Ok(writer.cost_unit(self.cost_unit()))
    }

    /// An observer that writes to `log`, with each node as its name. It does not borrow the router.
    pub fn by_name<'a, W: Write>(
        &self,
        log: &'a mut Writer<W>,
    ) -> impl Observer<Vertex, u64> + use<'a, W> {
        let graph = Arc::clone(self.graph());
        log.spelling(move |&node: &Vertex| Id(Arc::clone(&graph), node))
    }
}

/// A query that lacks only its heuristics, each pair of which gets a loop of its own.
struct Run<'a, O> {
    tables: &'a Tables,
    memory: &'a mut Memory,
    start: Vertex,
    goals: &'a [Vertex],
    settings: Settings,
    observer: &'a mut O,
}

impl<O: Observer<Vertex, u64>> Run<'_, O> {
    fn with(self, ahead: impl Estimate, behind: impl Estimate) -> Option<GraphPath> {
        let Run { tables, memory, start, goals, settings, observer } = self;
        let Memory { nodes: [from_start, from_goal], solver } = memory;
        let (starts, ranks) = (&[start], tables.ranks(settings.ties));
        let steps = tables.steps(Side::Start, settings);
        let forward = Query { steps, starts, goals: &sorted(goals), estimate: ahead, ranks };
        if !settings.algorithm.is_bidirectional() {
            return solver.solve(&forward, from_start, settings, observer);
        }
        let steps = tables.steps(Side::Goal, settings);
        let backward = Query { steps, starts: goals, goals: starts, estimate: behind, ranks };
        solver.solve_between((&forward, from_start), (&backward, from_goal), settings, observer)
    }
}

fn sorted(nodes: &[Vertex]) -> Vec<Vertex> {
    let mut nodes = nodes.to_vec();
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}
