//! Reading mazes: our own form, other people's, pictures, logs' `maze` lines and scenarios.
//!
//! A reader returns a [`MazeFile`], which holds what the file says. [`MazeFile::into_maze`] adds the
//! user's choices and the defaults.
//!
//! A text that is not `ours` can often be taken in several ways, and goes through these steps:
//!
//! 1. `source` finds the array, the fence or the plain lines that hold the maze.
//! 2. `page` tells rows from notes, `layout` lists what else may be left out, and `candidate`
//!    lists the ways to cut what remains into cells.
//! 3. `reading` reads each candidate in the first `dialect` that explains it, and `soundness`
//!    tests the result.
//! 4. `choose` accepts one only if no other is as likely. When none is sound, `blame` says why, and
//!    `advice` tries the flags that might help.
//! 5. `remarks` looks for ends and a legend in the text that was passed over.
//!
//! In a `picture`, `frame` finds the walled maze, and `colours` tells its walls from its marks.

mod advice;
mod blame;
mod border;
mod candidate;
mod choose;
mod colours;
mod costs;
mod default_ends;
mod dialect;
mod ends;
mod error;
mod families;
mod fill;
mod foreign;
mod frame;
mod hints;
mod layout;
mod limits;
mod line;
mod literal;
mod log_rows;
mod margin;
mod maze_file;
mod maze_line;
mod moving_ai;
mod ours;
mod page;
mod palette;
mod picture;
mod pixels;
mod polarity;
mod reading;
mod remarks;
mod row;
mod rows;
mod rulers;
mod scenario;
mod soundness;
mod source;
mod spreadsheet;
mod stacked;
mod symbols;
mod table;
mod text;

pub use costs::Costs;
pub use error::{Cause, MAX_GOALS, MAX_TEXT, MazeError, Place};
pub use hints::Hints;
pub use line::Lines;
pub use maze_file::{Form, Loaded, MazeFile};
pub use maze_line::{MazeHeader, MazeLine, Motion, read_maze_line};
pub use picture::read_picture;
pub use pixels::is_picture;
pub use row::Separator;
pub use scenario::{Query, read_scenario};
pub use symbols::Symbols;
pub use text::read_text;
