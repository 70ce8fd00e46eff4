//! Graphviz's DOT language.

mod attributes;
mod edges;
mod lexer;
mod parser;
mod scope;
mod tokens;
mod write;

pub(super) use parser::{begins, read};
pub use write::write_dot;
