//! What one side of a search aims at: its goal test and its heuristic.

use rustc_hash::FxHashSet;
use search_core::{LandmarkEstimator, Landmarks, Side};

use super::kd_tree::KdTree;
use crate::{Cell, Estimator, Size, Ticks};

pub(super) trait Target {
    fn contains(&self, cell: Cell) -> bool;

    /// The heuristic between a cell and the nearest of the target's.
    fn estimate(&self, cell: Cell) -> Ticks;
}

/// One cell under a plain distance. Most queries are of this kind, so it has a loop of its own.
#[derive(Clone, Copy)]
pub(super) struct OneCell(pub Cell, pub Estimator);

impl Target for OneCell {
    #[inline(always)]
    fn contains(&self, cell: Cell) -> bool {
        cell == self.0
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell) -> Ticks {
        self.1.between(cell, self.0)
    }
}

/// [`OneCell`] where the distance is known to be in steps, as the octile one is.
pub(super) struct StepsTo {
    pub cell: Cell,
    pub longer: Ticks,
    pub shorter: Ticks,
}

impl Target for StepsTo {
    #[inline(always)]
    fn contains(&self, cell: Cell) -> bool {
        cell == self.cell
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell) -> Ticks {
        Estimator::Steps { longer: self.longer, shorter: self.shorter }.between(cell, self.cell)
    }
}

/// Any number of cells, under a distance and perhaps landmarks too.
///
/// The least of consistent heuristics is consistent, and so is the greatest.
pub(super) struct CellSet<'a> {
    cells: Cells,
    distance: Estimator,
    landmarks: Option<LandmarkEstimator<'a>>,
    size: Size,
}

enum Cells {
    One(Cell),
    Many(FxHashSet<Cell>, KdTree),
}

impl<'a> CellSet<'a> {
    /// The target of the search that grows from `origin`, on `side`.
    pub fn new(
        (origin, side): (Cell, Side),
        cells: &[Cell],
        size: Size,
        distance: Estimator,
        landmarks: Option<&'a Landmarks>,
    ) -> Self {
        let tree = KdTree::new(cells);
        // Targets that are listed together share their bounds, and the tree lists them by region.
        let targets: Vec<usize> = tree.cells().map(|cell| size.index(cell)).collect();
        let landmarks = landmarks.map(|all| all.estimator(size.index(origin), &targets, side));
        let cells = match cells {
            &[cell] => Cells::One(cell),
            _ => Cells::Many(cells.iter().copied().collect(), tree),
        };
        CellSet { cells, distance, landmarks, size }
    }
}

impl Target for CellSet<'_> {
    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        match &self.cells {
            Cells::One(only) => cell == *only,
            Cells::Many(cells, _) => cells.contains(&cell),
        }
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell) -> Ticks {
        let distance = match &self.cells {
            Cells::One(only) => self.distance.between(cell, *only),
            Cells::Many(_, tree) => tree.least_distance(cell, self.distance),
        };
        match &self.landmarks {
            Some(landmarks) => distance.max(landmarks.estimate(self.size.index(cell))),
            None => distance,
        }
    }
}
