//! The log: one JSON object a line, one line an event.
//!
//! ```
//! use search_core::log::{self, Kind, Writer};
//! use search_core::{Algorithm, Problem, solve};
//!
//! let problem = Problem::new(1u32, |&n| n == 2, |&n| [(n + 1, 1u32)]);
//! let mut writer = Writer::new(Vec::new(), Algorithm::Bfs, None);
//! solve(&problem, Algorithm::Bfs, &mut writer);
//! let text = writer.finish()?;
//! assert!(text.ends_with(b"{\"event\":\"path\",\"nodes\":[1,2],\"cost\":1}\n"));
//!
//! let mut pushes = 0;
//! for batch in log::read(std::io::Cursor::new(text), log::MAX_EVENTS) {
//!     pushes += batch?.records.iter().filter(|record| record.kind == Kind::Push).count();
//! }
//! assert_eq!(pushes, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canonical;
mod decoder;
mod error;
mod header;
mod line;
mod names;
mod opening;
mod parse;
mod read;
mod record;
mod watch;
mod write;

pub use canonical::canonical;
pub use decoder::Decoder;
pub use error::{Cause, ReadError};
pub use header::{Header, HeaderKind, Named, SearchLine};
pub use names::Names;
pub use read::{Batches, read};
pub use record::{Batch, Detail, Kind, Node, Record, Span, Successor, as_pair};
pub use watch::Watch;
pub use write::{Appearance, Described, Spelled, WriteError, Writer};

pub use crate::Number;

/// The newest version of the format. A log that needs nothing of it is written as version 1.
pub const VERSION: u64 = 2;

/// How many events a log may hold unless the user asks for more.
pub const MAX_EVENTS: u64 = 100_000_000;

/// The longest line, in bytes. Only a maze or a path comes near it.
pub const MAX_LINE: usize = 512 << 20;

/// The longest node, and the most that one event's unknown keys may take, in bytes.
pub const MAX_VALUE: usize = 64 << 10;

/// The most nodes in a path.
pub const MAX_PATH: usize = 50_000_000;

/// The most bytes of one line repeated without a break. Only a program that is stuck writes that.
pub const MAX_REPEATED: usize = 128 << 20;
