//! A log in memory, indexed so that any moment can be looked up without replaying.
//!
//! Each push makes an *entry*, which records when it entered the frontier and when it left. An
//! event is five bytes that point at an entry. A node's entries form a chain, newest first, so its
//! state at any moment is a short walk, and a route is a walk from entry to parent entry.

mod build;
mod entries;
mod events;
mod frontier;
mod node_map;
mod nodes;
mod parents;
mod query;

use std::io::Cursor;

use maze_grid::Cell;
use search_core::Side;
use search_core::log::{self, Number};

use self::entries::Entries;
pub use self::entries::EntryId;
use self::events::Events;
pub use self::events::{Counts, Event, Moment};
pub(crate) use self::node_map::NodeMap;
use self::nodes::Names;
pub use self::nodes::NodeId;
pub use self::query::Status;
use crate::{LogError, Setup, Summary, Supplied};

/// What a log's `path` line says.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The number of that event.
    pub event: u32,
    /// From start to goal; empty for no path.
    pub nodes: Vec<NodeId>,
    /// The cost that the log claims.
    pub cost: Option<f64>,
}

/// The stretch of a log from one `restart` to the next.
#[derive(Clone, Copy, Debug, Default)]
struct Round {
    first_event: u32,
    first_entry: u32,
    /// Where its nodes' last entries begin in [`Timeline::past_heads`].
    first_head: u32,
}

/// A log, whole or as far as it has been read.
#[derive(Debug)]
pub struct Timeline {
    setup: Setup,
    events: Events,
    entries: Entries,
    names: Names,
    /// For each side, the entry that stands for each node in the latest round.
    heads: [NodeMap; 2],
    /// The same for finished rounds, each sorted by [`NodeId::on`].
    past_heads: Vec<(u32, EntryId)>,
    rounds: Vec<Round>,
    /// By event: a `g` that is not its entry's, or a restart's bound.
    stated: Vec<(u32, f64)>,
    /// By event: where its unknown keys end in `extra_text`.
    extras: Vec<(u32, usize)>,
    extra_text: String,
    answer: Option<Answer>,
    /// For each side, the entry that was last popped or explored.
    active: [Option<EntryId>; 2],
    facts: Facts,
}

/// What has been learned of the log as a whole.
#[derive(Debug, Default)]
struct Facts {
    /// Bits by [`log::Kind`].
    kinds: u8,
    two_sided: bool,
    /// The greatest x and y of any node that is a cell.
    extent: Option<Cell>,
    most_g: f64,
    most_h: f64,
    /// The least and the most `g + h`.
    f_range: Option<(f64, f64)>,
    /// Whether, in a log without a maze, a push is further than a neighbour from its parent.
    has_leaps: bool,
    failed_climbs: u32,
    cut_at: Option<u32>,
    unknown_events: u64,
    is_trace: bool,
}

impl Timeline {
    /// An empty timeline, for [`absorb`](Self::absorb) to fill.
    pub fn new(supplied: Supplied) -> Timeline {
        Timeline {
            heads: Default::default(),
            setup: Setup::new(supplied),
            events: Events::default(),
            entries: Entries::default(),
            names: Names::default(),
            past_heads: Vec::new(),
            rounds: vec![Round::default()],
            stated: Vec::new(),
            extras: Vec::new(),
            extra_text: String::new(),
            answer: None,
            active: [None; 2],
            facts: Facts::default(),
        }
    }

    /// Reads a whole log that is already in memory.
    pub fn from_text(text: impl Into<Vec<u8>>, supplied: Supplied) -> Result<Timeline, LogError> {
        let mut timeline = Timeline::new(supplied);
        for batch in log::read(Cursor::new(text.into()), log::MAX_EVENTS) {
            timeline.absorb(&batch?)?;
        }
        Ok(timeline)
    }

    /// The search and the problem.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The `path` line, unless the log is unfinished.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// Whether the log has any event of this kind.
    #[inline]
    pub fn has(&self, kind: log::Kind) -> bool {
        self.facts.kinds & 1 << kind as u8 != 0
    }

    /// Whether any event belongs to a backward search.
    pub fn is_two_sided(&self) -> bool {
        self.facts.two_sided
    }

    /// The greatest x and y of any node, if the nodes are cells. Pairs that leap about are taken for
    /// some other kind of state, unless the search may be a jump point search.
    pub fn extent(&self) -> Option<Cell> {
        let may_leap =
            self.facts.is_trace || self.setup.algorithm == Some(search_core::Algorithm::Jps);
        self.facts.extent.filter(|_| self.names.is_empty() && (may_leap || !self.facts.has_leaps))
    }

    /// The greatest `g` and the greatest `h`.
    pub fn most(&self) -> (f64, f64) {
        (self.facts.most_g, self.facts.most_h)
    }

    /// The least and the most `g + h`.
    pub fn f_range(&self) -> Option<(f64, f64)> {
        self.facts.f_range
    }

    /// What a position counts: `line`, or in a Posthoc trace `event`.
    pub fn position_word(&self) -> &'static str {
        if self.facts.is_trace { "event" } else { "line" }
    }

    /// How far apart two keys near `value` may be written and still be equal.
    pub fn rounding(&self, value: f64) -> f64 {
        let relative = if self.facts.is_trace { 1e-5 } else { 1e-12 };
        1.01e-6 * (1.0 + self.setup.weight().abs()) + relative * value.abs()
    }

    /// What a user should be told about the log once it has been read.
    pub fn notes(&self) -> Vec<String> {
        let unknown = self.facts.unknown_events;
        let ending = match self.facts.cut_at {
            Some(line) => Some(format!("the log is cut short in the middle of line {line}")),
            None => self.answer.is_none().then(|| "the log is unfinished: it has no path".into()),
        };
        let passed =
            format!("passed over {} of unknown kinds", crate::text::plural(unknown, "event"));
        ending.into_iter().chain((unknown > 0).then_some(passed)).collect()
    }

    /// The cost of the path: as the log states it or, failing that, as its steps add up.
    pub fn path_cost(&self) -> Option<f64> {
        let answer = self.answer.as_ref().filter(|answer| !answer.nodes.is_empty())?;
        let last = self.status(*answer.nodes.last()?, Side::Start, self.end());
        answer.cost.or_else(|| self.true_path_cost()).or_else(|| self.g(last?.entry))
    }

    /// The cost of the path's steps on the maze, if there is one and they are legal.
    pub(crate) fn true_path_cost(&self) -> Option<f64> {
        let (grid, rules) = (self.setup.grid()?, &self.setup.rules);
        let nodes = &self.answer.as_ref().filter(|answer| !answer.nodes.is_empty())?.nodes;
        let step = |[from, to]: &[NodeId; 2]| rules.step(grid, from.cell()?, to.cell()?).ok();
        nodes.array_windows().try_fold(0.0, |sum, pair| Some(sum + step(pair)?))
    }

    /// The whole search in a few numbers.
    pub fn summary(&self) -> Summary {
        let counts = self.counts(self.end());
        let steps = self.answer.as_ref().and_then(|answer| answer.nodes.len().checked_sub(1));
        Summary {
            algo: self.setup.algo(),
            found: steps.is_some(),
            cost: self.path_cost().map(Number),
            steps: steps.map(|steps| steps as u64),
            pushed: counts.pushed.into(),
            expanded: counts.expanded.into(),
        }
    }
}
