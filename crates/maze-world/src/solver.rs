//! Our own searches, on a grid or a graph alike.

use std::io::Write;
use std::sync::Arc;

use maze_graph::{Router, Vertex};
use maze_grid::{Cell, Convention, MazeLine, Pathfinder, Rules};
use search_core::log::{Number, WriteError, Writer};
use search_core::{Counts, Event, Heuristic, Observer, Path, Settings, Side};

use crate::grid::cells_of;
use crate::problem::AnyWorld;
use crate::{Problem, ProblemError};

/// Counts a search's work, and stops it once its log would have passed a limit.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The work so far.
    pub counts: Counts,
    max_events: u64,
}

impl Budget {
    /// A budget of this many events.
    pub fn new(max_events: u64) -> Budget {
        Budget { counts: Counts::default(), max_events }
    }

    /// One that only counts.
    pub fn unlimited() -> Budget {
        Budget::new(u64::MAX)
    }

    /// Whether the limit has been passed.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.counts.pushed + 2 * self.counts.expanded > self.max_events
    }
}

impl<State, Cost> Observer<State, Cost> for Budget {
    #[inline]
    fn observe(&mut self, side: Side, event: Event<'_, State, Cost>) {
        self.counts.observe(side, event);
    }

    #[inline]
    fn wants_to_stop(&self) -> bool {
        self.is_spent()
    }
}

/// The size of a path that was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found {
    /// Its cost.
    pub cost: f64,
    /// How many steps it has.
    pub steps: u64,
}

/// Why a search was not run, or not to its end.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum SolveError {
    #[error(transparent)]
    Grid(#[from] maze_grid::Unsuitable),
    #[error(transparent)]
    Graph(#[from] maze_graph::Unsuitable),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Log(#[from] WriteError),
    #[error("a search needs a grid or a graph, a start and a goal")]
    Incomplete,
}

/// Runs searches on one problem.
#[derive(Debug)]
pub struct Solver(Engine);

#[derive(Debug)]
enum Engine {
    Grid { pathfinder: Box<Pathfinder>, convention: Convention, start: Cell, goals: Vec<Cell> },
    Graph { router: Box<Router>, start: Vertex, goals: Vec<Vertex> },
}

impl Solver {
    /// Takes the problem, so that a large grid is not held twice.
    pub fn new(problem: Problem) -> Result<Solver, SolveError> {
        let ends = problem.ends().clone();
        let start = ends.start().ok_or(SolveError::Incomplete)?;
        Ok(Solver(match problem.world {
            AnyWorld::Grid(world) if !world.is_any_angle => Engine::Grid {
                pathfinder: Box::new(Pathfinder::new(
                    Arc::unwrap_or_clone(world.grid),
                    world.rules,
                )),
                convention: world.convention,
                start: start.cell().ok_or(SolveError::Incomplete)?,
                goals: cells_of(ends.goals()),
            },
            AnyWorld::Graph(world) => Engine::Graph {
                router: Box::new(Router::new(world.graph.clone())),
                start: world.vertex(start).ok_or(SolveError::Incomplete)?,
                goals: world.vertices(ends.goals()),
            },
            _ => return Err(SolveError::Incomplete),
        }))
    }

    /// Checks that these settings suit the problem, and makes ready what they need.
    pub fn prepare(&mut self, settings: Settings) -> Result<(), SolveError> {
        match &mut self.0 {
            Engine::Grid { pathfinder, .. } => Ok(pathfinder.prepare(settings)?),
            Engine::Graph { router, .. } => Ok(router.prepare(settings)?),
        }
    }

    /// The default heuristic that stands in for a graph's table, if that does not suit the goals.
    pub fn substitute_for_table(&self, settings: Settings) -> Option<Heuristic> {
        let Engine::Graph { router, goals, .. } = &self.0 else { return None };
        if !settings.algorithm.is_informed() || settings.heuristic.is_some() {
            return None;
        }
        router.heuristic(Some(Heuristic::Table), goals).ok()?;
        router.heuristic(None, goals).ok().filter(|&default| default != Heuristic::Table)
    }

    /// How the heuristic that these settings use overestimates, if it does.
    pub fn overestimate(&mut self, settings: Settings) -> Result<Option<String>, SolveError> {
        if !settings.algorithm.is_informed() {
            return Ok(None);
        }
        Ok(match &mut self.0 {
            Engine::Grid { pathfinder, .. } => grid_overestimate(pathfinder.rules(), settings),
            Engine::Graph { router, goals, .. } => {
                let heuristic: Heuristic = router.heuristic(settings.heuristic, goals)?;
                router.overestimate(heuristic, goals).map(|(vertex, h, truth)| {
                    let (node, h, truth) = (router.graph().name(vertex), Number(h), Number(truth));
                    format!(
                        "the table is inadmissible: {node} has h {h}, and its true cost is {truth}"
                    )
                })
            }
        })
    }

    /// Finds a path, or none if there is none or the budget runs out.
    pub fn find(
        &mut self,
        settings: Settings,
        budget: &mut Budget,
    ) -> Result<Option<Found>, SolveError> {
        Ok(match &mut self.0 {
            Engine::Grid { pathfinder, start, goals, .. } => measure(
                pathfinder.find(*start, &goals[..], settings, budget)?,
                pathfinder.cost_unit(),
            ),
            Engine::Graph { router, start, goals } => {
                measure(router.find(*start, goals, settings, budget)?, router.cost_unit())
            }
        })
    }

    /// The same, writing the log as the search runs. It fails rather than pass `max_events`.
    pub fn record(
        &mut self,
        settings: Settings,
        max_events: u64,
        out: impl Write,
    ) -> Result<(Option<Found>, Counts), SolveError> {
        self.prepare(settings)?;
        let mut counts = Counts::default();
        let (found, log) = match &mut self.0 {
            Engine::Grid { pathfinder, convention, start, goals } => {
                let (rules, height) = (pathfinder.rules(), pathfinder.grid().size().height());
                let line = MazeLine::new(pathfinder.grid(), *start, &goals[..], rules, *convention);
                let mut log = Writer::for_version(
                    line.version(),
                    out,
                    settings,
                    Some(rules.heuristic(settings.heuristic).name()),
                );
                log.line(&line);
                let mut log = log.cost_unit(pathfinder.cost_unit()).max_events(max_events);
                let path = if *convention == Convention::XY {
                    pathfinder.find(*start, &goals[..], settings, &mut (&mut log, &mut counts))?
                } else {
                    let spelled = log.spelling(|&cell: &Cell| convention.pair(cell, height));
                    pathfinder.find(*start, &goals[..], settings, &mut (spelled, &mut counts))?
                };
                (measure(path, pathfinder.cost_unit()), log)
            }
            Engine::Graph { router, start, goals } => {
                let mut log = router.log(out, *start, goals, settings)?.max_events(max_events);
                let spelled = router.by_name(&mut log);
                let path = router.find(*start, goals, settings, &mut (spelled, &mut counts))?;
                (measure(path, router.cost_unit()), log)
            }
        };
        log.finish()?;
        Ok((found, counts))
    }
}

/// How the heuristic that these settings use overestimates under a grid's rules, if it does.
pub fn grid_overestimate(rules: &Rules, settings: Settings) -> Option<String> {
    let heuristic = rules.heuristic(settings.heuristic);
    (settings.algorithm.is_informed() && !rules.is_admissible(heuristic)).then(|| {
        format!("{} is inadmissible with diagonal moves: it overestimates", heuristic.name())
    })
}

fn measure<State>(path: Option<Path<State, u64>>, unit: f64) -> Option<Found> {
    path.map(|path| Found { cost: path.cost as f64 / unit, steps: path.states.len() as u64 - 1 })
}
