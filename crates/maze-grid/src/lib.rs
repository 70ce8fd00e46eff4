//! Grids, their movement rules, fast searches on them, maze files and maze generators.
//!
//! ```
//! use maze_grid::{Pathfinder, files};
//! use search_core::Algorithm;
//!
//! let maze = files::read_text("S.#.\n..#F\n....\n".as_bytes(), &Default::default())?
//!     .into_maze(&Default::default())?
//!     .maze;
//! let mut pathfinder = Pathfinder::new(maze.grid, maze.rules);
//! let path = pathfinder.find(maze.start, &maze.goals, Algorithm::Jps.into(), &mut ())?;
//! assert_eq!(pathfinder.to_f64(path.unwrap().cost), 6.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod convention;
#[cfg(feature = "files")]
pub mod files;
pub mod generate;
mod grid;
mod heuristic;
mod line_of_sight;
mod maze;
mod rules;
mod search;
mod step_costs;
mod tile;

pub use cell::{Cell, Direction};
pub use convention::Convention;
#[cfg(feature = "files")]
pub use files::{MazeLine, Motion};
pub use grid::{Grid, MAX_SIDE, Size};
pub use heuristic::Estimator;
pub use maze::{Choices, Maze, PlacementError};
pub use rules::{Charge, Corners, Moves, Obstacle, Rules};
pub use search::{FlowField, GridPath, Pathfinder, Unsuitable};
pub use search_core::Heuristic;
pub use step_costs::{StepCosts, Ticks};
pub use tile::Tile;

/// A value, such as a cell or a size, that is not spelled as it should be.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadValue(&'static str);

/// Splits `7,3` or `(7, 3)` at any of `separators`, and parses both halves.
fn pair_of<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.trim_matches(['(', ')', '[', ']', ' ']).split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
