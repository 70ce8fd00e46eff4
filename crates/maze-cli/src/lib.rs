//! The command-line tools: arguments, files, messages and exit codes.
//!
//! This library exists only so that the binaries can share it. Programs should use `search-core`
//! and the `maze-*` crates.

/// Runs the example on that page as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;

mod batches;
mod cleanup;
mod disk;
mod flags;
mod gzip;
mod input;
mod launch;
mod logs;
mod output;
mod problems;
mod replacement;
mod report;
mod scenarios;
mod shell;
mod solver;
mod terminal;

pub use launch::launch;

/// One module a tool.
pub mod tools {
    pub mod bench;
    pub mod check;
    pub mod diff;
    mod export;
    pub mod generate;
    mod page;
    pub mod replay;
    pub mod run;
    pub mod sandbox;
}
