//! The tools, run as their users run them.
//!
//! Ignored tests need Python, or the outside data in the folder that `MAZE_CORPUS` names.
#![cfg(unix)]

mod ascii;
mod audit;
mod bad_input;
mod bench;
mod corpus;
mod costs;
mod docs;
mod exports;
mod files;
mod grading;
mod graphs;
mod mutations;
mod pipeline;
mod player;
mod pty;
mod sandbox;
mod shell;
mod solver;
mod streams;
mod watching;
