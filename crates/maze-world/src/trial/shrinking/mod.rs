//! Making a problem smaller for as long as a program still fails on it.

mod delta;
pub(super) mod graph;
pub(super) mod maze;
