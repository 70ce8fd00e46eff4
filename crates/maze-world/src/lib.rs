//! One model of a search's problem.
//!
//! A [`World`] says which nodes exist, which steps are legal and what they cost, which nodes are
//! goals, and where a node is drawn. It is a grid, a graph, or an [`ObservedWorld`] that holds only
//! what a log has shown. A [`Problem`] is a world with the names of its nodes, made from a file, a
//! log's header and what the user has [`Given`].
//!
//! ```
//! use maze_world::{Budget, Given, Problem, ProblemFile, Solver};
//! use search_core::Algorithm;
//!
//! let maze = maze_grid::files::read_text("F.S...F".as_bytes(), &Default::default())?;
//! let (problem, _notes) = Problem::of_file(ProblemFile::Maze(maze), &Given::default())?;
//! let found = Solver::new(problem)?.find(Algorithm::Dijkstra.into(), &mut Budget::unlimited())?;
//! assert_eq!(found.map(|path| path.cost), Some(2.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dijkstra;
mod ends;
mod graph;
mod grid;
mod node;
mod node_map;
mod node_table;
mod observed;
mod problem;
mod solver;
mod step;
mod supposed;
pub mod text;
pub mod trial;
mod world;

pub use dijkstra::{LeastCosts, Measure, Route};
pub use ends::Ends;
pub use node::NodeId;
pub use node_map::NodeMap;
pub use node_table::NodeTable;
pub use observed::{Edge, ObservedWorld};
pub use problem::{Given, Problem, ProblemError, ProblemFile};
pub use solver::{Budget, Found, SolveError, Solver, grid_overestimate};
pub use step::{Link, Obstacle, Step};
pub use world::{Knowledge, Misreading, Point, Remedy, World};
