//! Search over any state space, with a record of every step for those who want one.
//!
//! Describe a [`Problem`] with closures, or implement [`Space`], and [`solve`] it:
//!
//! ```
//! use search_core::{Algorithm, Problem, solve};
//!
//! // From 1 to 10, where adding one costs 1 and doubling costs 2.
//! let problem = Problem::new(1u32, |&n| n == 10, |&n| [(n + 1, 1u32), (n * 2, 2)]);
//! let path = solve(&problem, Algorithm::Dijkstra, &mut ()).expect("10 can be reached");
//! assert_eq!(path.cost, 6);
//! assert_eq!(path.states.last(), Some(&10));
//! ```
//!
//! The last argument is an [`Observer`]. `()` listens to nothing and costs nothing, [`Counts`]
//! counts, and [`log::Writer`] writes the JSON lines that `maze-replay` plays.
//!
//! | To | Use |
//! |---|---|
//! | run any one-way or iterative [`Algorithm`] | [`solve`] |
//! | search from both ends | [`solve_between`] |
//! | stop a search, and tell that from no path | [`Limit`], [`try_solve`] |
//! | advance one expansion at a time | [`Expansions`], or [`Search`] on memory of your own |
//! | have the cost to every state, or every least-cost path | [`distances`], [`all_paths`] |
//! | keep memory between queries, or store nodes your own way | [`Solver`], [`nodes::Nodes`] |
//! | log another library's search | [`log::Watch`] |

mod algorithm;
mod alphabetical;
mod bidirectional;
mod cost;
mod deepening;
mod distances;
mod event;
mod exhaustive;
mod expansions;
pub mod frontier;
mod landmarks;
#[cfg(feature = "log")]
pub mod log;
pub mod nodes;
mod number;
mod problem;
mod search;
mod settings;
mod solver;
mod space;
mod stopping;

pub use algorithm::{Algorithm, Order, Promise, UnknownName, by_name};
pub use alphabetical::alphabetical;
pub use cost::{Cost, Real};
pub use distances::Distances;
pub use event::{Counts, Event, Observer, Side};
pub use exhaustive::{AllPaths, all_paths, distances};
pub use expansions::Expansions;
pub use landmarks::{LandmarkEstimator, Landmarks};
pub use number::Number;
pub use problem::Problem;
pub use search::{Path, Search, Step};
pub use settings::{Heuristic, Settings, Ties, Weight};
pub use solver::{Solver, solve, solve_between, try_solve};
pub use space::Space;
pub use stopping::{Limit, Unfinished};
