//! Searches on a grid: the core's loop, given a space and a node store that suit one.

mod board;
mod dense;
mod fixed_point;
mod flow_field;
mod jump;
mod jump_nodes;
mod kd_tree;
#[cfg(feature = "files")]
mod log;
mod memory;
mod move_table;
mod query;
mod stops;
mod target;
mod unsuitable;
mod workspace;

use std::sync::{Arc, OnceLock};

use search_core::{Algorithm, Heuristic, Landmarks, Observer, Path, Settings, Side, Space, Ties};

use self::board::Board;
pub use self::flow_field::FlowField;
use self::query::OwnedQuery;
use self::target::{CellSet, OneCell};
pub use self::unsuitable::Unsuitable;
use self::workspace::Workspace;
use crate::{Cell, Corners, Estimator, Grid, Moves, PlacementError, Rules, Ticks, Tile};

/// Every cell from start to goal, and the cost in ticks: see [`Pathfinder::to_f64`].
pub type GridPath = Path<Cell, Ticks>;

/// Answers queries on one grid. Building it takes one pass over the map, and no query's answer
/// depends on those before it.
///
/// A clone shares the map and its landmarks, and has scratch memory of its own: give one to each
/// thread. [`set`](Self::set) changes only the clone that it is called on.
#[derive(Debug)]
pub struct Pathfinder {
    board: Arc<Board>,
    workspace: Workspace,
    /// Made when they are first asked for, and again after a change.
    landmarks: Arc<OnceLock<Landmarks>>,
}

impl Pathfinder {
    /// The heuristics that a grid has.
    pub const HEURISTICS: [Heuristic; 6] = {
        use Heuristic::*;
        [Manhattan, Octile, Euclidean, Chebyshev, Zero, Landmarks]
    };

    /// A pathfinder for `grid` under `rules`.
    pub fn new(grid: Grid, rules: Rules) -> Pathfinder {
        Pathfinder {
            board: Arc::new(Board::new(grid, rules)),
            workspace: Workspace::default(),
            landmarks: Arc::default(),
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

    /// How many ticks make a cost of 1. It may change when a tile is [`set`](Self::set).
    pub fn cost_unit(&self) -> f64 {
        self.board.fixed_point().unit
    }

    /// Ticks as a number.
    pub fn to_f64(&self, ticks: Ticks) -> f64 {
        ticks as f64 / self.cost_unit()
    }

    /// Changes one tile. After any number of changes, the next query reads the costs once more if
    /// there is terrain, and measures the landmarks again if it uses them.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if !self.grid().size().contains(cell) || self.grid().tile(cell) == tile {
            return;
        }
        Arc::make_mut(&mut self.board).set(cell, tile);
        self.landmarks = Arc::default();
        self.workspace.refresh_around(&self.board, cell);
    }

    /// Checks that a search can keep its promise here, and takes the memory and builds the tables
    /// that it needs. [`find`](Self::find) does this itself.
    pub fn prepare(&mut self, settings: impl Into<Settings>) -> Result<(), Unsuitable> {
        let settings = settings.into();
        let (algorithm, heuristic) = (settings.algorithm, heuristic_in_force(settings));
        if heuristic == Some(Heuristic::Table) {
            return Err(Unsuitable::NoTable);
        }
        if settings.ties == Ties::Name {
            return Err(Unsuitable::NoNames);
        }
        self.check_sums()?;
        if !self.board.fixed_point().can_weigh(settings.weight_in_force(), heuristic) {
            return Err(Unsuitable::WeightTooFine);
        }
        if algorithm == Algorithm::Jps {
            check_jumps(&self.board)?;
        }
        if heuristic == Some(Heuristic::Landmarks) {
            self.landmarks.get_or_init(|| self.workspace.measure_landmarks(&self.board));
        }
        self.workspace.prepare(&self.board, algorithm);
        Ok(())
    }

    /// Finds a path to the nearest goal, or none if there is none. `goals` may be one [`Cell`].
    pub fn find(
        &mut self,
        start: Cell,
        goals: impl AsRef<[Cell]>,
        settings: Settings,
        observer: &mut impl Observer<Cell, Ticks>,
    ) -> Result<Option<GridPath>, Unsuitable> {
        self.find_nearest(start, goals.as_ref(), settings, observer)
    }

    /// Apart from [`find`](Self::find), so that the searches are not compiled for each kind of list.
    fn find_nearest(
        &mut self,
        start: Cell,
        goals: &[Cell],
        settings: Settings,
        observer: &mut impl Observer<Cell, Ticks>,
    ) -> Result<Option<GridPath>, Unsuitable> {
        if goals.is_empty() {
            return Err(Unsuitable::NoGoal);
        }
        PlacementError::check(self.grid(), start, goals)?;
        self.prepare(settings)?;
        let Pathfinder { board, workspace, landmarks } = self;

        // Landmarks are weak on open ground, where the best of the distances is exact.
        let (heuristic, landmarks) = match heuristic_in_force(settings) {
            Some(Heuristic::Landmarks) => (None, landmarks.get()),
            heuristic => (heuristic, None),
        };
        let distance =
            Estimator::new(board.rules.heuristic(heuristic), board.fixed_point().estimated);
        if let (&[goal], None) = (goals, landmarks) {
            return Ok(workspace.solve_one(board, start, goal, distance, settings, observer));
        }
        let target =
            |origin, cells| CellSet::new(origin, cells, board.grid.size(), distance, landmarks);
        let targets =
            [target((start, Side::Start), goals), target((goals[0], Side::Goal), start.as_ref())];
        Ok(workspace.solve(board, start, goals, targets, settings, observer))
    }

    /// For each cell in row-major order, the least cost from any of `ends` to it or, for
    /// [`Side::Goal`], from it to any of them. That is infinite where there is no path.
    pub fn least_costs(&mut self, ends: &[Cell], side: Side) -> Result<Vec<f64>, Unsuitable> {
        let costs = self.least_ticks(ends, side)?;
        Ok(costs.into_iter().map(|ticks| self.board.least_cost(ticks)).collect())
    }

    /// The way from every cell to the nearest goal, for any number of walkers.
    pub fn flow_field(&mut self, goals: impl AsRef<[Cell]>) -> Result<FlowField, Unsuitable> {
        let costs = self.least_ticks(goals.as_ref(), Side::Goal)?;
        Ok(FlowField::new(Arc::clone(&self.board), costs))
    }

    /// One query as a space that borrows nothing, for [`search_core::Expansions`] or
    /// [`search_core::all_paths`]. It keeps the map as it is now.
    pub fn space(
        &self,
        start: Cell,
        goal: Cell,
    ) -> Result<impl Space<State = Cell, Cost = Ticks> + use<>, Unsuitable> {
        PlacementError::check(self.grid(), start, [goal])?;
        self.check_sums()?;
        let (board, heuristic) = (Arc::clone(&self.board), self.rules().heuristic(None));
        let target = OneCell(goal, Estimator::new(heuristic, board.fixed_point().estimated));
        Ok(OwnedQuery { board, start, target })
    }

    fn least_ticks(&mut self, ends: &[Cell], side: Side) -> Result<Vec<Ticks>, Unsuitable> {
        PlacementError::check(self.grid(), *ends.first().ok_or(Unsuitable::NoGoal)?, ends)?;
        self.prepare(Algorithm::Dijkstra)?;
        Ok(self.workspace.least_costs(&self.board, ends, side))
    }

    fn check_sums(&self) -> Result<(), Unsuitable> {
        if self.board.fixed_point().can_sum {
            return Ok(());
        }
        Err(if self.grid().has_only_digits() {
            Unsuitable::TooFine
        } else {
            Unsuitable::GroundTooFine
        })
    }
}

impl Clone for Pathfinder {
    fn clone(&self) -> Pathfinder {
        let (board, landmarks) = (Arc::clone(&self.board), Arc::clone(&self.landmarks));
        Pathfinder { board, workspace: Workspace::default(), landmarks }
    }
}

fn heuristic_in_force(settings: Settings) -> Option<Heuristic> {
    settings.heuristic.filter(|_| settings.algorithm.is_informed())
}

/// Refuses the problems on which jump point search would miss paths.
fn check_jumps(board: &Board) -> Result<(), Unsuitable> {
    let Rules { moves, corners, .. } = board.rules;
    let [straight, diagonal] = board.fixed_point().cheapest;
    let eight = moves.same_set(&Moves::EIGHT);
    let obstacles = [
        (!board.fixed_point().is_uniform(), "terrain"),
        (!eight && !moves.same_set(&Moves::FOUR), "moves other than 4 or 8"),
        (eight && corners != Corners::Avoid, "a corner rule other than avoid"),
        (eight && diagonal <= straight, "a diagonal as cheap as a straight step"),
        (eight && diagonal >= 2 * straight, "a diagonal as dear as two straight steps"),
    ];
    match obstacles.iter().find(|(applies, _)| *applies) {
        Some(&(_, reason)) => Err(Unsuitable::Jps(reason)),
        None => Ok(()),
    }
}
