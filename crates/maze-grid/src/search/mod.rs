//! Searches on a grid: the core's loop, given a space and a node store that suit one.

mod board;
mod dense;
mod fixed_point;
mod jump;
mod jump_nodes;
mod kd_tree;
mod memory;
mod move_table;
mod query;
mod stops;
mod target;
mod unsuitable;
mod workspace;

use std::io::Write;

use search_core::log::Writer;
use search_core::{Algorithm, Heuristic, Landmarks, Observer, Path, Settings, Side, Ties};

use self::board::Board;
use self::target::{CellSet, OneCell};
pub use self::unsuitable::Unsuitable;
use self::workspace::Workspace;
use crate::{
    Cell, Convention, Corners, Estimator, Grid, MazeLine, Moves, PlacementError, Rules, Ticks, Tile,
};

/// Every cell from start to goal, and the cost in ticks: see [`Pathfinder::to_f64`].
pub type GridPath = Path<Cell, Ticks>;

/// Answers queries on one grid. Building it takes one pass over the map, and no query's answer
/// depends on those before it.
#[derive(Debug)]
pub struct Pathfinder {
    board: Board,
    workspace: Workspace,
    /// Made when they are first asked for, and again after a change.
    landmarks: Option<Landmarks>,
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
            board: Board::new(grid, rules),
            workspace: Workspace::default(),
            landmarks: None,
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
        self.board.set(cell, tile);
        self.landmarks = None;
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
        if !self.board.fixed_point().can_sum {
            let is_digits = self.grid().has_only_digits();
            return Err(if is_digits { Unsuitable::TooFine } else { Unsuitable::GroundTooFine });
        }
        if !self.board.fixed_point().can_weigh(settings.weight_in_force(), heuristic) {
            return Err(Unsuitable::WeightTooFine);
        }
        if algorithm == Algorithm::Jps {
            check_jumps(&self.board)?;
        }
        if heuristic == Some(Heuristic::Landmarks) && self.landmarks.is_none() {
            self.landmarks = Some(self.workspace.measure_landmarks(&self.board));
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
            Some(Heuristic::Landmarks) => (None, landmarks.as_ref()),
            heuristic => (heuristic, None),
        };
        let distance =
            Estimator::new(board.rules.heuristic(heuristic), board.fixed_point().estimated);
        if let (&[goal], None) = (goals, landmarks) {
            let targets = [OneCell(goal, distance), OneCell(start, distance)];
            return Ok(workspace.solve(board, start, goals, targets, settings, observer));
        }
        let target =
            |cells, side| CellSet::new(cells, side, board.grid.size(), distance, landmarks);
        let targets = [target(goals, Side::Start), target(start.as_ref(), Side::Goal)];
        Ok(workspace.solve(board, start, goals, targets, settings, observer))
    }

    /// For each cell in row-major order, the least cost from any of `ends` to it or, for
    /// [`Side::Goal`], from it to any of them. That is infinite where there is no path.
    pub fn least_costs(&mut self, ends: &[Cell], side: Side) -> Result<Vec<f64>, Unsuitable> {
        PlacementError::check(self.grid(), *ends.first().ok_or(Unsuitable::NoGoal)?, ends)?;
        self.prepare(Algorithm::Dijkstra)?;
        let costs = self.workspace.least_costs(&self.board, ends, side);
        let unit = self.cost_unit();
        let number = |ticks| if ticks == Ticks::MAX { f64::INFINITY } else { ticks as f64 / unit };
        Ok(costs.into_iter().map(number).collect())
    }

    /// A log with its two header lines written, to pass to [`find`](Self::find) as the observer.
    pub fn log<W: Write>(
        &self,
        out: W,
        start: Cell,
        goals: impl AsRef<[Cell]>,
        settings: Settings,
    ) -> Writer<W> {
        let heuristic = self.rules().heuristic(settings.heuristic).name();
        let line = MazeLine::new(self.grid(), start, goals, self.rules(), Convention::XY);
        let mut writer = Writer::for_version(line.version(), out, settings, Some(heuristic));
        writer.line(&line);
        writer.cost_unit(self.cost_unit())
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
