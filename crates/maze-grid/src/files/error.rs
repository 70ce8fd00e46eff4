//! Why a file could not be read as a maze.

use std::fmt;

use super::MAX_TEXT;
use crate::{MAX_SIDE, PlacementError, Size};

/// A line and a column, both from 1. Where cells are separated, the column counts cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A fault in a maze or scenario file, and its place if it has one.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct MazeError {
    /// Where it is.
    pub place: Option<Place>,
    /// What it is.
    pub cause: Cause,
}

impl<C: Into<Cause>> From<C> for MazeError {
    fn from(cause: C) -> MazeError {
        MazeError { place: None, cause: cause.into() }
    }
}

/// What is wrong with a file. Each message also gives the remedy.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is not text; save a maze as UTF-8 text or as a PNG picture")]
    NotText,
    #[error("there is no maze in the file; maze-gen writes one")]
    Empty,
    #[error("the maze is larger than the limit of {MAX_SIDE} cells a side")]
    TooLarge,
    #[error("the file is larger than the limit of {} MiB", MAX_TEXT >> 20)]
    TooLong,
    #[error(
        "the symbol {shown} at {1} {2}; say what it is with --symbols 'wall={shown}' or \
         --symbols 'open={shown}'",
        shown = shown(*.0)
    )]
    Symbol(char, Place, &'static str),
    #[error(
        "line {line} is {} than line {other}: {cells} cells, not {expected}; every row must be as \
         long as the others",
        if .cells < .expected { "shorter" } else { "longer" }
    )]
    Uneven { line: usize, cells: usize, other: usize, expected: usize },
    #[error("a blank line splits the grid; remove it, or keep one maze in each file")]
    BlankLine,
    #[error("this looks like a size line, but the grid below it is {0}; correct it or remove it")]
    WrongSize(Size),
    #[error("the header says that the map is {0}x{1}, but {2}")]
    WrongHeader(usize, usize, String),
    #[error("two {0}s, at {1} and at {2}; keep one, or choose with --{0} X,Y")]
    TwoMarkers(&'static str, Place, Place),
    #[error("there is no {0}; mark one with {1}, or give --{0} X,Y")]
    NoMarker(&'static str, char),
    #[error("every cell is a wall; if the symbols were misread, --symbols settles them")]
    AllWalls,
    #[error("{0}; give --start X,Y and --goal X,Y")]
    NeedsEnds(&'static str),
    #[error(transparent)]
    Placement(#[from] PlacementError),
    #[error("{0}")]
    Malformed(String),
    #[error("the picture cannot be read: {0}")]
    Picture(#[from] png::DecodingError),
    #[error(
        "{0}; a scenario row is: bucket, map, width, height, start x, start y, goal x, goal y, length"
    )]
    Scenario(&'static str),
}

impl Cause {
    pub(super) fn not_a_symbol(cell: &str) -> Cause {
        let shown: String = cell.trim().chars().take(20).collect();
        Cause::Malformed(format!(
            "the cell {shown} is neither one digit nor one symbol (a title needs a blank line below it)"
        ))
    }

    pub(super) fn at(self, line: usize, column: usize) -> MazeError {
        MazeError { place: Some(Place { line, column }), cause: self }
    }
}

fn shown(symbol: char) -> String {
    match symbol {
        ' ' => "space".into(),
        '\'' | '"' | '\\' => symbol.into(),
        _ => symbol.escape_debug().to_string(),
    }
}
