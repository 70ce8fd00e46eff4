//! A query, and what came of it.

use std::path::Path;

use super::measure::Measurement;

/// A file's row, and a measurement for each algorithm unless the row was skipped.
pub struct Row<'a> {
    /// Its file's place among those given.
    pub file: usize,
    pub scenario: &'a Path,
    pub number: usize,
    /// The arguments that make `maze-run` search it.
    pub arguments: String,
    pub results: Vec<Measurement>,
}
