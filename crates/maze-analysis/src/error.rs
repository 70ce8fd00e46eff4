//! Why a log cannot be used.

use maze_grid::files::MazeError;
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
    /// Whether the log is sound, and it is what the user supplied that contradicts it.
    pub is_contradiction: bool,
}

impl LogError {
    /// A fault on a line, or in the log as a whole.
    pub fn new(line: impl Into<Option<u32>>, message: impl Into<String>) -> LogError {
        LogError {
            line: line.into(),
            column: None,
            message: message.into(),
            is_contradiction: false,
        }
    }

    /// A fault in the `maze` line.
    pub fn in_maze_line(line: u32, error: &MazeError) -> LogError {
        let within = if error.place.is_some() {
            "in \"rows\", counting each as a line"
        } else {
            "in the maze line"
        };
        LogError::new(line, format!("{within}: {error}"))
    }
}

impl From<ReadError> for LogError {
    fn from(error: ReadError) -> LogError {
        LogError { column: error.column, ..LogError::new(error.line, error.to_string()) }
    }
}
