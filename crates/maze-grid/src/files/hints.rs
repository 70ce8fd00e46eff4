//! What the user says about a file, to settle what the file leaves in doubt.

use std::fmt;
use std::str::FromStr;

use super::{Separator, Symbols};
use crate::{BadValue, Convention, pair_of};

/// How to read a file. The default leaves it all to the reader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hints {
    /// What its symbols mean.
    pub symbols: Symbols,
    /// The lines that hold the grid.
    pub lines: Option<Lines>,
    /// What stands between its cells.
    pub separator: Option<Separator>,
    /// How a log's `maze` line writes cells, if it does not say.
    pub cells: Option<Convention>,
    /// The maze's height, for a `maze` line that has no rows and counts y from the bottom.
    pub height: Option<usize>,
}

/// A range of lines, counted from 1, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    /// The first.
    pub first: usize,
    /// The last.
    pub last: usize,
}

impl Lines {
    pub(super) fn contains(self, line: usize) -> bool {
        (self.first..=self.last).contains(&line)
    }
}

impl FromStr for Lines {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Lines, BadValue> {
        match pair_of(text, &['-']) {
            Some((first, last)) if 1 <= first && first <= last => Ok(Lines { first, last }),
            _ => Err(BadValue("expected FIRST-LAST, counting from 1, such as 3-12")),
        }
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}
