//! The player and the sandbox.
//!
//! Each is a [`Screen`]: a model, an update and a view. Keys and the time are passed in, and slow
//! work is passed out as an [`Effect`], so a test needs no terminal, clock or thread.
//! [`run`] connects a screen to the real ones.

mod keys;
mod map_view;
mod message;
mod overlay;
pub mod player;
mod prompt;
pub mod sandbox;
mod screen;
mod terminal;

pub use message::{Effect, Input, Rest};
pub use screen::{Screen, run};
pub use terminal::abandon_terminal;
