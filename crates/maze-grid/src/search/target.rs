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

/// Any number of cells, under a distance and perhaps landmarks too.
///
/// The least of consistent heuristics is consistent, and so is the greatest.
pub(super) struct CellSet<'a> {
    cells: FxHashSet<Cell>,
    tree: KdTree,
    distance: Estimator,
    landmarks: Option<LandmarkEstimator<'a>>,
    size: Size,
}

impl<'a> CellSet<'a> {
    /// The target of the search that grows from `side`.
    pub fn new(
        cells: &[Cell],
        side: Side,
        size: Size,
        distance: Estimator,
        landmarks: Option<&'a Landmarks>,
    ) -> Self {
        let tree = KdTree::new(cells);
        // Targets that are listed together share their bounds, and the tree lists them by region.
        let landmarks = landmarks.map(|landmarks| {
            landmarks
                .estimator(&tree.cells().map(|cell| size.index(cell)).collect::<Vec<_>>(), side)
        });
        CellSet { cells: cells.iter().copied().collect(), tree, distance, landmarks, size }
    }
}

impl Target for CellSet<'_> {
    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    #[inline]
    fn estimate(&self, cell: Cell) -> Ticks {
        let distance = self.tree.least_distance(cell, self.distance);
        match &self.landmarks {
            Some(landmarks) => distance.max(landmarks.estimate(self.size.index(cell))),
            None => distance,
        }
    }
}
