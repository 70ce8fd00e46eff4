//! Weighted graphs: searches on them, their files, and a generator of road maps.
//!
//! ```
//! use maze_graph::files::{self, Format, Options};
//! use maze_graph::Router;
//! use search_core::Algorithm;
//!
//! let dot = "graph { S -- A [cost=0.1]; A -- G [cost=0.2]; S -- G [cost=0.4] }";
//! let graph = files::read(Format::Dot, dot.as_bytes(), &Options::default())?.graph;
//! let (start, goals) = (graph.lookup("S")?, [graph.lookup("G")?]);
//!
//! let (mut router, settings) = (Router::new(graph.into()), Algorithm::Dijkstra.into());
//! let mut log = router.log(Vec::new(), start, &goals, settings)?;
//! let path = router.find(start, &goals, settings, &mut router.by_name(&mut log))?;
//! assert_eq!(path.map(|path| router.to_f64(path.cost)), Some(0.3));
//! assert!(log.finish()?.ends_with(b"[\"S\",\"A\",\"G\"],\"cost\":0.3}\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjacency;
mod builder;
mod edge;
mod error;
pub mod files;
pub mod generate;
mod graph;
pub mod layout;
mod name;
mod search;

pub use builder::{Builder, MAX_EDGES, MAX_NODES};
pub use edge::{Edge, Vertex};
pub use error::{Cause, GraphError};
pub use graph::{Graph, GraphFile};
pub use name::UnknownNode;
pub use search::{GraphPath, Router, Unsuitable};
