//! A log in memory, indexed so that any moment can be looked up without replaying.
//!
//! Each push makes an *entry*, which records when it entered the frontier and when it left. An
//! event is five bytes that point at an entry. A node's entries form a chain, newest first, so its
//! state at any moment is a short walk, and a route is a walk from entry to parent entry.

mod build;
mod entries;
mod events;
mod frontier;
mod headers;
mod moment;
mod parents;
mod query;
mod successors;
mod turns;

use std::io::Cursor;

use maze_world::{Given, NodeId, NodeMap, Problem};
use search_core::Side;
use search_core::log::{self, Number, SearchLine};

use self::entries::Entries;
pub use self::entries::EntryId;
use self::events::Events;
pub use self::events::{Counts, Event};
pub(crate) use self::frontier::key;
pub use self::headers::Supplied;
pub use self::moment::{EventId, Moment};
pub use self::query::{Fate, Status};
pub use self::successors::Listed;
pub use self::turns::Turn;
use crate::{LogError, Precision, Summary};

/// What a log's `path` line says.
#[derive(Clone, Debug)]
pub struct Answer {
    /// That event.
    pub event: EventId,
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
    search: SearchLine,
    /// The `run` of its `search` line.
    run: Option<serde_json::Value>,
    problem: Problem,
    /// What the user gave, until the first event.
    given: Option<Given>,
    events: Events,
    entries: Entries,
    /// For each side, the entry that stands for each node in the latest round.
    heads: [NodeMap; 2],
    /// The same for finished rounds, each sorted.
    past_heads: Vec<((NodeId, u8), EntryId)>,
    rounds: Vec<Round>,
    /// By event: a `g` that is not its entry's, or a restart's bound.
    stated: Vec<(EventId, f64)>,
    /// By event: where its unknown keys end in `extra_text`.
    extras: Vec<(EventId, usize)>,
    extra_text: String,
    /// By event: where its `successors` end in `listed`.
    listings: Vec<(EventId, usize)>,
    listed: Vec<Listed>,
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
    /// Bits by [`log::HeaderKind`].
    headers: u8,
    states_version_two: bool,
    /// Whether any push names its parent, and whether any has one.
    names_parents: bool,
    pushes_successors: bool,
    /// Whether the last event listed successors that may never be pushed.
    owes_pushes: bool,
    has_implied_pushes: bool,
    most_g: f64,
    most_h: f64,
    /// The least and the most `f`.
    f_range: Option<(f64, f64)>,
    /// Whether, in a log without a maze, a step goes further than to a neighbour.
    has_leaps: bool,
    failed_climbs: u32,
    cut_at: Option<u32>,
    unknown_events: u64,
    misshapen: Option<String>,
    is_trace: bool,
}

impl Timeline {
    /// An empty timeline, for [`absorb`](Self::absorb) to fill.
    pub fn new(supplied: Supplied) -> Timeline {
        Timeline {
            heads: Default::default(),
            search: supplied.search,
            run: None,
            problem: Problem::default(),
            given: Some(supplied.problem),
            listings: Vec::new(),
            listed: Vec::new(),
            events: Events::default(),
            entries: Entries::default(),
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
        if timeline.facts.owes_pushes {
            timeline.settle_pushes(None);
        }
        Ok(timeline)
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

    /// The same, counting the pushes that its `successors` imply.
    pub fn shows(&self, kind: log::Kind) -> bool {
        self.has(kind) || kind == log::Kind::Push && self.has_implied_pushes()
    }

    /// Whether any push names its parent.
    pub fn names_parents(&self) -> bool {
        self.facts.names_parents
    }

    /// Whether any event belongs to a backward search.
    pub fn is_two_sided(&self) -> bool {
        self.facts.two_sided
    }

    /// The sides that it searches from.
    pub fn sides(&self) -> &'static [Side] {
        if self.is_two_sided() { &Side::BOTH } else { &[Side::Start] }
    }

    /// Whether its nodes are pairs that leap about, in a log without a maze, so that they are more
    /// likely some other kind of state than cells. A jump point search may leap.
    pub fn has_leaps(&self) -> bool {
        let may_leap =
            self.facts.is_trace || self.search.algorithm() == Some(search_core::Algorithm::Jps);
        self.facts.has_leaps && !may_leap
    }

    /// The greatest `g` and the greatest `h`.
    pub fn most(&self) -> (f64, f64) {
        (self.facts.most_g, self.facts.most_h)
    }

    /// The least and the most `f`.
    pub fn f_range(&self) -> Option<(f64, f64)> {
        self.facts.f_range
    }

    /// What a position counts: `line`, or in a Posthoc trace `event`.
    pub fn position_word(&self) -> &'static str {
        if self.facts.is_trace { "event" } else { "line" }
    }

    /// The precision that its format promises.
    pub fn precision(&self) -> Precision {
        if self.facts.is_trace { Precision::SIX_DIGITS } else { Precision::SIX_DECIMALS }
    }

    /// How far apart two keys near `value` may be written and still be equal.
    #[inline]
    pub fn rounding(&self, value: f64) -> f64 {
        2.0 * (self.precision().error(value)
            + self.search.weight().abs() * self.precision().error(0.0))
    }

    /// What a user should be told about the log once it has been read.
    pub fn notes(&self) -> Vec<String> {
        let unknown = self.facts.unknown_events;
        let ending = match self.facts.cut_at {
            Some(line) => Some(format!("the log is cut short in the middle of line {line}")),
            None => self.answer.is_none().then(|| "the log is unfinished: it has no path".into()),
        };
        let passed =
            format!("passed over {} of unknown kinds", maze_world::text::plural(unknown, "event"));
        ending
            .into_iter()
            .chain((unknown > 0).then_some(passed))
            .chain(self.facts.misshapen.clone())
            .collect()
    }

    /// The cost of the path: as the log states it or, failing that, as its steps add up.
    pub fn path_cost(&self) -> Option<f64> {
        let answer = self.answer.as_ref().filter(|answer| !answer.nodes.is_empty())?;
        let last = self.status(*answer.nodes.last()?, Side::Start, self.end());
        answer.cost.or_else(|| self.true_path_cost()).or_else(|| self.g(last?.entry))
    }

    /// The cost of the path's steps, if the world is known and they are legal in it.
    pub(crate) fn true_path_cost(&self) -> Option<f64> {
        let nodes = &self.answer.as_ref().filter(|answer| !answer.nodes.is_empty())?.nodes;
        nodes
            .array_windows()
            .map(|&[from, to]| self.problem.world().step(from, to, None).cost())
            .sum::<Option<f64>>()
            .map(f64::abs)
    }

    /// The whole search in a few numbers.
    pub fn summary(&self) -> Summary {
        let counts = self.counts(self.end());
        let steps = self.answer.as_ref().and_then(|answer| answer.nodes.len().checked_sub(1));
        Summary {
            algo: self.search.algorithm().map(|known| known.name().into()).or(self.algo()),
            name: self.algo(),
            found: steps.is_some(),
            cost: self.path_cost().map(Number),
            steps: steps.map(|steps| steps as u64),
            pushed: counts.pushed.into(),
            expanded: counts.expanded.into(),
        }
    }
}
