//! The flags that supply what a log's header leaves out.

use std::path::PathBuf;

use clap::Args;
use search_core::log;

use super::values::count;
use super::{ProblemFlags, SearchFlags};
use crate::shell::{literal_path, spell_flags};

/// The flags of the tools that read logs.
#[derive(Args, Clone, Debug)]
pub struct LogFlags {
    /// The maze or graph, for a log that has none
    #[arg(long, value_name = "FILE")]
    pub maze: Option<PathBuf>,
    /// Refuse a log with more events than this
    #[arg(long, value_name = "N", value_parser = count, default_value_t = log::MAX_EVENTS)]
    pub max_events: u64,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub problem: ProblemFlags,
}

impl LogFlags {
    /// These flags, for passing on to another tool.
    pub fn spelled(&self) -> String {
        let max_events = (self.max_events != log::MAX_EVENTS).then(|| self.max_events.to_string());
        let own = spell_flags([
            ("maze", self.maze.as_deref().map(literal_path)),
            ("max-events", max_events),
        ]);
        own + &self.search.spelled() + &self.problem.spelled()
    }
}
