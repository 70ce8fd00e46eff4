//! Reading mazes: our own form, other people's, pictures, logs' `maze` lines and scenarios.
//!
//! A reader returns a [`Drawing`], which holds what the file says. [`Drawing::into_maze`] adds the
//! user's choices and the defaults.

mod dialect;
mod draw;
mod drawing;
mod error;
mod json;
mod layout;
mod moving_ai;
mod picture;
mod row;
mod scenario;
mod symbols;
mod text;

pub use drawing::{Drawing, Form, Loaded};
pub use error::{Cause, MazeError, Place};
pub use json::read_maze_line;
pub use picture::{PNG_SIGNATURE, read_png};
pub use scenario::{Query, read_scenario};
pub use symbols::Symbols;
pub use text::{MAX_TEXT, read_text};
