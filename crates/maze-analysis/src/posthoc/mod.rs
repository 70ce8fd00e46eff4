//! Traces of Posthoc, the browser's search viewer: reading its JSON and YAML, and writing for it.

mod convert;
mod parse;
mod places;
mod sides;
mod write;

pub use convert::read;
pub use parse::is_trace;
pub use write::{own_map, write_trace};
