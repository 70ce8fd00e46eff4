//! The player and the sandbox.
//!
//! Each is a [`Screen`]: a model, an update and a view. Keys and the time are passed in, so a test
//! needs neither a terminal nor a clock. [`run`] connects a screen to the real ones.

mod keys;
mod map_view;
mod overlay;
pub mod player;
mod prompt;
pub mod sandbox;
mod screen;
mod terminal;

pub use screen::{Input, Outbox, Screen, run};
pub use terminal::abandon_terminal;
