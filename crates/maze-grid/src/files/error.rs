//! Why a file could not be read as a maze.

use std::fmt;

use super::line::Lines;
use super::row::Separator;
use crate::{Cell, MAX_SIDE, PlacementError, Size};

/// The largest text file, in bytes: the largest grid at three bytes a cell.
pub const MAX_TEXT: usize = 800 << 20;
/// The most goals that a file may mark.
pub const MAX_GOALS: usize = 65_536;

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
    #[error("this is not text; save a maze as UTF-8 text or as a picture")]
    NotText,
    #[error("there is no maze in the file; maze-gen writes one")]
    Empty,
    #[error("the maze is larger than the limit of {MAX_SIDE} cells a side")]
    TooLarge,
    #[error("the file is larger than the limit of {} MiB", MAX_TEXT >> 20)]
    TooLong,
    #[error("the symbol {} at {place} {why}; {}", shown(*.symbol), remedy(.advice))]
    Symbol { symbol: char, place: Place, why: &'static str, advice: Vec<String> },
    #[error("the cell {0} is neither a number nor one symbol")]
    NotASymbol(String),
    #[error("the number {0} does not go with the other symbols; price it with --costs='{0}=COST'")]
    NumberAmongSymbols(f64),
    #[error("the comma in {0} may group thousands or begin decimals; write the number without it")]
    GroupedNumber(String),
    #[error(
        "the number {0} at {1} is not a cost, which lies from 0.000001 to 1000000000; say what it \
         is with --costs='{0}=wall' or --costs='{0}=COST'"
    )]
    NotACost(f64, Place),
    #[error(
        "the tile {} at {place} has no price, though other tile numbers have; add {}=COST to \
         --costs, where COST is a number or wall",
        .0[0], .0.join("=COST,"), place = .1
    )]
    Unpriced(Vec<String>, Place),
    #[error(
        "a column counts the rows, and may number them or be terrain; delete it, or keep it with \
         --separator {0}"
    )]
    RowNumbers(Separator),
    #[error("{doubt}; say which with {} or {}", .1[0], .1[1], doubt = .0)]
    Doubt(String, [String; 2]),
    #[error(
        "there are two mazes, and the second begins on line {}; keep one in each file, or choose \
         with --lines {first} or --lines {second}",
        .1.first, first = .0, second = .1
    )]
    TwoMazes(Lines, Lines),
    #[error(
        "the pairs of numbers on lines {1} are not rows of the maze above them; choose it with \
         --lines {0}, and give any ends with --start X,Y and --goal X,Y"
    )]
    PairsBelow(Lines, Lines),
    #[error("the colour {colour} at {place} may be a wall or open ground; {}", repaint(.advice))]
    Colour { colour: String, place: Cell, advice: Option<String> },
    #[error("this is {0}")]
    Foreign(&'static str),
    #[error(
        "the walls lie between the cells (thin walls), a form that is not read; draw each wall as a \
         cell of its own"
    )]
    ThinWalls,
    #[error("this Moving AI map is of type {0}, and only type octile is read")]
    MapType(String),
    #[error("the {0} is on water and the {1} is not, and no step leads from one to the other")]
    Shore(&'static str, &'static str),
    #[error(
        "line {line} is {} than line {other}: {cells} cells, not {expected}; every row must be as \
         long as the others",
        if .cells < .expected { "shorter" } else { "longer" }
    )]
    Uneven { line: usize, cells: usize, other: usize, expected: usize },
    #[error("a blank line splits the grid; remove it, or choose the grid with --lines")]
    BlankLine,
    #[error("this looks like a size line, but the grid below it is {0}; correct it or remove it")]
    WrongSize(Size),
    #[error("the header says that the map is {0}x{1}, but {2}")]
    WrongHeader(usize, usize, String),
    #[error("two starts, at {0} and at {1}; keep one, or choose with --start X,Y")]
    TwoStarts(Place, Place),
    #[error(
        "the {} at {} and the {} at {} may not both be goals; choose with --goal X,Y, or say what \
         they are with --symbols or --costs",
        .0.0, .0.1, .1.0, .1.1
    )]
    DoubtfulGoals((char, Place), (char, Place)),
    #[error("more goals are marked than the limit of {MAX_GOALS}; choose with --goal X,Y")]
    TooManyGoals,
    #[error("there is no {0}; mark one with {1}, or give --{0} X,Y")]
    NoMarker(&'static str, char),
    #[error("every cell is a wall; if the symbols were misread, --symbols settles them")]
    AllWalls,
    #[error("{0}; give --start X,Y and --goal X,Y")]
    NeedsEnds(String),
    #[error(transparent)]
    Placement(#[from] PlacementError),
    #[error("{0}")]
    Malformed(String),
    #[error("the picture cannot be read: {0}")]
    Picture(#[from] image::ImageError),
    #[error(
        "{0}; a scenario row is: bucket, map, width, height, start x, start y, goal x, goal y, length"
    )]
    Scenario(&'static str),
}

impl Cause {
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

/// Offers only flags under which the file has been read.
fn remedy(advice: &[String]) -> String {
    match advice {
        [] => "correct the file".into(),
        _ => format!("say what it is with {}", advice.join(" or ")),
    }
}

fn repaint(advice: &Option<String>) -> String {
    match advice {
        Some(costs) => format!("give it a cost or the word wall, as in --costs '{costs}'"),
        None => "paint it as one of them".into(),
    }
}
