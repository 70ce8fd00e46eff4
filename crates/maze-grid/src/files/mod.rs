//! Reading mazes: our own form, other people's, pictures, logs' `maze` lines and scenarios.
//!
//! A reader returns a [`MazeFile`], which holds what the file says. [`MazeFile::into_maze`] adds the
//! user's choices and the defaults.
//!
//! A text can often be taken in several ways. `layout` lists where its grid may lie and how its
//! lines may be cut into cells, `reading` tests each of those against the dialects, and `choose`
//! accepts one only if no other is as likely. When none is sound, `blame` says why.

mod blame;
mod border;
mod choose;
mod colours;
mod dialect;
mod ends;
mod error;
mod foreign;
mod hints;
mod layout;
mod line;
mod literal;
mod maze_file;
mod maze_line;
mod moving_ai;
mod picture;
mod reading;
mod row;
mod rulers;
mod scenario;
mod symbols;
mod text;

pub use error::{Cause, MazeError, Place};
pub use hints::{Hints, Lines};
pub use maze_file::{Form, Loaded, MazeFile};
pub use maze_line::{MazeHeader, MazeLine, Motion, read_maze_line};
pub use picture::{is_picture, read_picture};
pub use row::Separator;
pub use scenario::{Query, read_scenario};
pub use symbols::Symbols;
pub use text::{MAX_TEXT, read_text};
