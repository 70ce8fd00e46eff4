//! Judging one run of someone's program.
//!
//! Whatever it printed is first made into a log that stands by itself, and it is that log which is
//! audited. So a saved failure fails again, in the same way, wherever it is opened.

mod cost_only;
mod headers;
mod judge;
mod mistakes;
mod remarks;
mod rewrite;

pub use self::judge::{Judge, Verdict};
pub use self::mistakes::Mistakes;
pub(super) use self::remarks::amend;
pub use self::remarks::{Mishap, Remarks};
