//! What a log means, in any [`World`](maze_world::World).
//!
//! A [`Timeline`] indexes a log so that any moment can be looked up without replaying. The rest
//! builds on it: [`explain`] puts an event into words, [`diff`] compares two searches, [`check`]
//! audits one, and [`posthoc`] converts another viewer's traces.
//!
//! ```
//! use maze_analysis::{Supplied, Timeline, check};
//!
//! let log = r#"{"event":"maze","rows":["S#",".F"]}
//!              {"event":"path","nodes":[[0,0],[1,1]]}"#;
//! let timeline = Timeline::from_text(log, Supplied::default())?;
//! assert_eq!(check::audit(&timeline).faults[0].code, check::Code::IllegalMove);
//! # Ok::<(), maze_analysis::LogError>(())
//! ```

mod breakpoint;
pub mod check;
pub mod diff;
mod error;
mod explain;
pub mod posthoc;
mod precision;
mod summary;
mod timeline;

pub use breakpoint::Breakpoint;
pub use error::{Conflict, LogError};
pub use explain::{Term, explain, explain_in_terms};
pub use precision::Precision;
pub use summary::Summary;
pub use timeline::{
    Answer, Counts, EntryId, Event, EventId, Fate, Listed, Moment, Status, Supplied, Timeline, Turn,
};
