//! Why a query is refused.

use crate::PlacementError;

/// Why a query cannot be answered as promised.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unsuitable {
    /// An end is outside the grid or in a wall.
    #[error(transparent)]
    Placement(#[from] PlacementError),
    /// The list of goals is empty.
    #[error("there is no goal to search for")]
    NoGoal,
    /// Jump point search would miss paths here.
    #[error("jps cannot promise the least cost with {0}; use astar")]
    Jps(&'static str),
    /// The heuristic is a table, which only a graph has.
    #[error("the heuristic table needs a graph whose nodes have an h, and this is a grid")]
    NoTable,
    /// Ties are to be broken by name, which only a graph's nodes have.
    #[error("ties by name need a graph, because a grid's cells have no names")]
    NoNames,
    /// With these step costs, a path's cost could overflow.
    #[error("these step costs cannot be summed exactly on a grid this large; use fewer digits")]
    TooFine,
    /// With this ground, a path's cost could overflow or be rounded too far.
    #[error(
        "this ground's costs cannot be summed exactly on a grid this large; round them to fewer \
         digits, or make the dearest cells walls"
    )]
    GroundTooFine,
    /// With this weight, a priority could overflow.
    #[error("this weight cannot be applied exactly to these costs; use fewer digits")]
    WeightTooFine,
}
