//! The flags that several tools share.

mod log;
mod problem;
mod search;
mod style;
mod values;

pub use log::LogFlags;
pub use problem::{ProblemFlags, RuleFlags};
pub use search::{ALGORITHMS, SearchFlags, SettingFlags, note_overestimate};
pub use style::{CharsetFlag, StyleFlags};
pub use values::{OneOf, count};
