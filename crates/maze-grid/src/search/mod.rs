//! Searches on a grid: the core's loop, given a space and a node store that suit one.

mod board;
mod dense;
mod jump;
mod jump_nodes;
mod stops;
mod walk;

use std::io::Write;

use search_core::log::Writer;
use search_core::nodes::{Lookup, Nodes};
use search_core::{Algorithm, Observer, Path, Settings, Side, Solver};

use self::board::Board;
use self::dense::{Dense, MAX_G};
use self::jump::Jumps;
use self::jump_nodes::JumpNodes;
use self::stops::Stops;
use self::walk::{Gait, Walk};
use crate::{
    Cell, Charge, Convention, Corners, Grid, MazeLine, Moves, PlacementError, Rules, Ticks, Tile,
};
use search_core::Heuristic;

/// Every cell from start to goal, and the cost in ticks.
pub type GridPath = Path<Cell, Ticks>;

/// Why a query cannot be answered as promised.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unsuitable {
    /// An end is outside the grid or in a wall.
    #[error(transparent)]
    Placement(#[from] PlacementError),
    /// Jump point search would miss paths here.
    #[error("jps cannot promise the least cost with {0}; use astar")]
    Jps(&'static str),
    /// A path's cost could overflow.
    #[error("these step costs cannot be summed exactly on a grid this large; use fewer digits")]
    TooFine,
    /// The searches do not take this kind of problem.
    #[error("the searches take one goal, digit costs and the charge enter")]
    Unsupported,
}

/// Answers queries on one grid. Building it takes one pass over the map, and nothing but memory is
/// carried from one query to the next.
#[derive(Debug)]
pub struct Pathfinder {
    board: Board,
    gaits: [Gait; 2],
    nodes: [Dense; 2],
    solver: Solver<Cell>,
    jumping: Option<Box<Jumping>>,
}

/// What only jump point search needs, made when it is first asked for.
#[derive(Debug)]
struct Jumping {
    stops: Stops,
    nodes: JumpNodes,
    solver: Solver<u32>,
}

impl Pathfinder {
    /// A pathfinder for `grid` under `rules`.
    pub fn new(grid: Grid, rules: Rules) -> Pathfinder {
        Pathfinder {
            gaits: Side::BOTH.map(|side| Gait::new(&rules, grid.size(), side)),
            board: Board::new(grid, rules),
            nodes: Default::default(),
            solver: Solver::default(),
            jumping: None,
        }
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.board.rules
    }

    /// Changes one tile, without another pass over the map.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        self.board.set(cell, tile);
        if let Some(jumping) = &mut self.jumping {
            jumping.stops.refresh_around(&self.board, cell);
        }
    }

    /// Checks that `algorithm` can keep its promise here, and takes the memory and builds the tables that it needs.
    /// [`find`](Self::find) does this itself.
    pub fn prepare(&mut self, algorithm: Algorithm) -> Result<(), Unsuitable> {
        let Rules { moves, corners, step_costs, charge } = self.board.rules;
        if charge != Charge::Enter || !self.grid().has_only_digits() {
            return Err(Unsuitable::Unsupported);
        }
        let (straight, diagonal) = (step_costs.straight(), step_costs.diagonal());
        if self.dearest_step().saturating_mul(self.grid().size().area() as u64) > MAX_G {
            return Err(Unsuitable::TooFine);
        }
        if algorithm == Algorithm::Jps {
            let eight = moves.same_set(&Moves::EIGHT);
            let obstacles = [
                (self.board.has_terrain, "terrain"),
                (!eight && !moves.same_set(&Moves::FOUR), "moves other than 4 or 8"),
                (eight && corners != Corners::Avoid, "a corner rule other than avoid"),
                (eight && diagonal <= straight, "a diagonal as cheap as a straight step"),
                (eight && diagonal >= 2 * straight, "a diagonal as dear as two straight steps"),
            ];
            if let Some(&(_, reason)) = obstacles.iter().find(|(applies, _)| *applies) {
                return Err(Unsuitable::Jps(reason));
            }
            let jumping = self.jumping.get_or_insert_with(|| {
                let (stops, nodes) = (Stops::new(&self.board), JumpNodes::new(&self.board));
                Box::new(Jumping { stops, nodes, solver: Solver::default() })
            });
            jumping.solver.expect_rise(32 * diagonal.max(straight));
        } else {
            // A step adds its cost to g, and its length to h if it leads away from the goal.
            let in_h = if algorithm.is_informed() { diagonal.max(straight) } else { 0 };
            self.solver.expect_rise(self.dearest_step() + in_h);
            let sides = 1 + usize::from(algorithm.is_bidirectional());
            self.nodes[..sides].iter_mut().for_each(|nodes| nodes.allocate(self.board.grid.size()));
        }
        Ok(())
    }

    /// Finds a path, or none if there is none.
    pub fn find(
        &mut self,
        start: Cell,
        goals: impl AsRef<[Cell]>,
        settings: Settings,
        observer: &mut impl Observer<Cell, Ticks>,
    ) -> Result<Option<GridPath>, Unsuitable> {
        let &[goal] = goals.as_ref() else { return Err(Unsuitable::Unsupported) };
        PlacementError::check(self.grid(), start, goal)?;
        self.prepare(settings.algorithm)?;
        let board = &self.board;
        let estimator = board.rules.estimator(board.rules.heuristic(settings.heuristic));

        if let (Algorithm::Jps, Some(jumping)) = (settings.algorithm, &mut self.jumping) {
            let Jumping { stops, nodes, solver } = &mut **jumping;
            return Ok(stops.with_goal(board, goal, |stops| {
                let jumps = Jumps::new(board, stops, start, goal, estimator);
                solver.solve(&jumps, nodes, settings, observer)
            }));
        }

        let forward = Walk { board, gait: &self.gaits[0], from: start, to: goal, estimator };
        let backward = Walk { gait: &self.gaits[1], from: goal, to: start, ..forward };
        let [ahead, behind] = &mut self.nodes;
        Ok(self.solver.solve_between((&forward, ahead), (&backward, behind), settings, observer))
    }

    /// For each cell in row-major order, the least cost from `end` to it or, for [`Side::Goal`],
    /// from it to `end`. That is infinite where there is no path.
    pub fn least_costs(&mut self, ends: &[Cell], side: Side) -> Result<Vec<f64>, Unsuitable> {
        let &[end] = ends else { return Err(Unsuitable::Unsupported) };
        PlacementError::check(self.grid(), end, end)?;
        self.prepare(Algorithm::Dijkstra)?;
        let (board, nodes) = (&self.board, &mut self.nodes[0]);
        let (nowhere, estimator) = (Cell::new(u16::MAX, 0), board.rules.estimator(Heuristic::Zero));
        let walk =
            Walk { board, gait: &self.gaits[side as usize], from: end, to: nowhere, estimator };
        self.solver.solve(&walk, nodes, Algorithm::Dijkstra.into(), &mut ());
        let cost = |cell| {
            nodes
                .find(&cell)
                .map_or(f64::INFINITY, |cell| board.rules.step_costs.to_f64(nodes.cost(cell)))
        };
        Ok(board.grid.size().cells().map(cost).collect())
    }

    /// A log with its two header lines written, to pass to [`find`](Self::find) as the observer.
    pub fn log<W: Write>(
        &self,
        out: W,
        start: Cell,
        goals: impl AsRef<[Cell]>,
        settings: Settings,
    ) -> Writer<W> {
        let rules = self.rules();
        let heuristic = rules.heuristic(settings.heuristic).name();
        let line = MazeLine::new(self.grid(), start, goals, rules, Convention::XY);
        let mut writer = Writer::for_version(line.version(), out, settings, Some(heuristic));
        writer.line(&line);
        writer.cost_unit(self.cost_unit())
    }

    /// How many ticks make a cost of 1. It may change when a tile is [`set`](Self::set).
    pub fn cost_unit(&self) -> f64 {
        self.rules().step_costs.unit()
    }

    /// Ticks as a number.
    pub fn to_f64(&self, ticks: Ticks) -> f64 {
        ticks as f64 / self.cost_unit()
    }

    fn dearest_step(&self) -> Ticks {
        let costs = self.board.rules.step_costs;
        costs.straight().max(costs.diagonal()) * Ticks::from(self.board.max_cost())
    }
}

/// A store in which 0 and `unused` both mean nothing. The system hands out zeroed memory only as it
/// is touched, which suits a large map but would make a small one's first queries the slowest.
fn fresh<T: Copy + Default>(length: usize, unused: T) -> Vec<T> {
    if length <= 1 << 19 { vec![unused; length] } else { vec![T::default(); length] }
}
