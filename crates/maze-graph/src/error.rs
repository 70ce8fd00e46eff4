//! Why a graph could not be read or built.

use crate::UnknownNode;

/// A fault in a graph's file, and its place. It displays as its cause alone.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct GraphError {
    /// The line, from 1, where one is at fault.
    pub line: Option<usize>,
    /// The column, from 1, where it is known.
    pub column: Option<usize>,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a graph.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The input failed.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// The text does not follow its format.
    #[error("{0}")]
    Malformed(String),
    /// An edge costs less than nothing.
    #[error("this edge has a negative cost, {0}; the searches need costs of 0 or more")]
    NegativeCost(f64),
    /// The cost is not where it was looked for. [`Options::edge_cost`](crate::files::Options) says
    /// where it is.
    #[error("{0}")]
    WhichCost(String),
    /// The file's start or goal is not among its nodes.
    #[error(transparent)]
    UnknownNode(#[from] UnknownNode),
    /// The graph has more of something than the limit.
    #[error("this passes the limit of {0} {1}")]
    Limit(usize, &'static str),
    /// The graph is within the limits, but not within the memory.
    #[error("there is not enough memory for this graph")]
    Memory,
}

impl Cause {
    pub(crate) fn malformed(message: impl Into<String>) -> Cause {
        Cause::Malformed(message.into())
    }

    pub(crate) fn at(self, line: usize) -> GraphError {
        GraphError { line: Some(line), column: None, cause: self }
    }
}

impl From<Cause> for GraphError {
    fn from(cause: Cause) -> GraphError {
        GraphError { line: None, column: None, cause }
    }
}

impl From<std::collections::TryReserveError> for Cause {
    fn from(_: std::collections::TryReserveError) -> Cause {
        Cause::Memory
    }
}
