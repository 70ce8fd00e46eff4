//! Why a log cannot be used.

use maze_world::ProblemError;
use search_core::log::ReadError;

/// A fault in a log as a file, as opposed to a fault in the search that it records.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct LogError {
    /// The line, from 1, if the fault has one.
    pub line: Option<u32>,
    /// The column, from 1, if it is known.
    pub column: Option<usize>,
    /// The cause and the remedy.
    pub message: String,
    /// Present if the log is sound, and it is what the user supplied that does not fit it. The
    /// message then goes on from that setting's name.
    pub conflict: Option<Conflict>,
}

/// The key in a header of the setting that the user supplied, or `maze` for a whole world.
pub type Conflict = &'static str;

impl LogError {
    /// A fault on a line, or in the log as a whole.
    pub fn new(line: impl Into<Option<u32>>, message: impl Into<String>) -> LogError {
        LogError { line: line.into(), column: None, message: message.into(), conflict: None }
    }

    /// A fault in making a log's problem, from the header on `line` if there is one.
    pub fn in_problem(line: Option<u32>, error: ProblemError) -> LogError {
        let (within, conflict) = match &error {
            ProblemError::Contradiction { setting, .. }
            | ProblemError::NotForGraphs { setting } => ("", Some(*setting)),
            ProblemError::OtherWorld(_) => ("", Some("maze")),
            _ if line.is_none() => ("", None),
            ProblemError::Maze(error) if error.place.is_some() => {
                ("in \"rows\", counting each as a line: ", None)
            }
            ProblemError::Maze(_) => ("in the maze line: ", None),
            ProblemError::Graph(_) => ("in the graph line: ", None),
            _ => ("", None),
        };
        LogError { conflict, ..LogError::new(line, format!("{within}{error}")) }
    }
}

impl From<ReadError> for LogError {
    fn from(error: ReadError) -> LogError {
        LogError { column: error.column, ..LogError::new(error.line, error.to_string()) }
    }
}
