//! Walking two logs together, through the events that both would show.

use maze_world::NodeId;
use rustc_hash::FxHashMap;
use search_core::Side;
use search_core::log::Kind;

use crate::timeline::Listed;
use crate::{EntryId, EventId, Timeline};

/// The first place where two searches part.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// The event in each log; none in one that has ended.
    pub events: [Option<EventId>; 2],
    /// Why they part there.
    pub why: String,
    /// Whether either choice was allowed.
    pub is_tie: bool,
}

pub(super) fn has_expansions(log: &Timeline) -> bool {
    log.has(Kind::Pop) || log.has(Kind::Explore)
}

/// Two logs, and what they both record.
pub(super) struct Pair<'a> {
    pub logs: [&'a Timeline; 2],
    /// By [`Kind`].
    shared: [bool; Kind::ALL.len()],
    /// Whether one shows its expansions only as pops, and the other only as explores.
    is_mixed: bool,
    root_pushes: bool,
}

impl<'a> Pair<'a> {
    pub fn new(a: &'a Timeline, b: &'a Timeline) -> Self {
        let shared = Kind::ALL.map(|kind| a.has(kind) && b.has(kind));
        let shares_expansions = shared[Kind::Pop as usize] || shared[Kind::Explore as usize];
        let pushes_root = |log: &Timeline| {
            let first = log
                .entries()
                .next()
                .filter(|&entry| Some(log.node(entry)) == log.origin(Side::Start));
            first.is_some_and(|entry| log.left_at(entry) != Some(log.entered_at(entry)))
        };
        let is_mixed = !shares_expansions && has_expansions(a) && has_expansions(b);
        Pair { logs: [a, b], shared, is_mixed, root_pushes: pushes_root(a) && pushes_root(b) }
    }

    /// The events of a log that say something of the search, and that the other would show too.
    fn choices(&self, which: usize) -> impl Iterator<Item = EventId> {
        let log = self.logs[which];
        let (ends, revisits) = (log.ends(), log.search().is_iterative());
        let mut is_stale = false;
        log.events().filter(move |&number| {
            let event = log.event(number);
            let is_shared = self.shared[event.kind as usize];
            let is_at =
                |side: Side| event.entry.is_some_and(|entry| ends.is(log.node(entry), side));
            let after_stale_pop = std::mem::replace(
                &mut is_stale,
                event.kind == Kind::Pop && !event.is_first && !revisits,
            );
            match event.kind {
                Kind::Push => {
                    is_shared
                        && (self.root_pushes || !is_at(event.side))
                        && !event.entry.is_some_and(|entry| self.is_rounding_gain(log, entry))
                }
                Kind::Pop | Kind::Explore if self.is_mixed => {
                    !is_stale && !is_at(event.side.other())
                }
                Kind::Pop => is_shared && !is_stale,
                Kind::Explore => is_shared && !after_stale_pop && !is_at(event.side.other()),
                Kind::Path => true,
                _ => is_shared,
            }
        })
    }

    /// Whether a push repeats its node's `g` but for the last digits, as when two routes of one cost
    /// are summed in another order.
    #[inline]
    fn is_rounding_gain(&self, log: &Timeline, entry: EntryId) -> bool {
        let Some(earlier) = log.earlier(entry) else { return false };
        let Some((old, new)) = log.g(earlier).zip(log.g(entry)) else { return false };
        new < old && self.same_number(old, new, old) && log.priority(entry).is_some()
    }

    pub fn divergence(&self) -> Option<Divergence> {
        let (mut mine, mut theirs) = (self.choices(0), self.choices(1));
        loop {
            let events = [mine.next(), theirs.next()];
            let (why, is_tie) = match events {
                [None, None] => return None,
                [Some(x), Some(y)] if self.same_event(x, y) => continue,
                [Some(x), Some(y)] => self.reason(x, y),
                [None, _] => ("the first log ends here".into(), false),
                [_, None] => ("the second log ends here".into(), false),
            };
            return Some(Divergence { events, why, is_tie });
        }
    }

    /// `scale` is the size of the number whose rounding a trace passes on to these.
    #[inline]
    pub fn same_number(&self, x: f64, y: f64, scale: f64) -> bool {
        let [mine, theirs] = self.logs.map(|log| log.precision().error(scale));
        // Whole numbers are exact, and any other may have been held in 32 bits.
        let held =
            if x.fract() == 0.0 && y.fract() == 0.0 { 0.0 } else { 1e-6 * x.abs().max(y.abs()) };
        (x - y).abs() <= held.max(mine + theirs)
    }

    #[inline]
    pub fn same_node(&self, x: NodeId, y: NodeId) -> bool {
        self.logs[0].problem().nodes().translate(y, self.logs[1].problem().nodes()) == Some(x)
    }

    /// Whether both logs have a path, and it is the same one.
    pub fn same_path(&self) -> bool {
        self.logs[0].answer().zip(self.logs[1].answer()).is_some_and(|(mine, theirs)| {
            mine.nodes.len() == theirs.nodes.len()
                && mine.nodes.iter().zip(&theirs.nodes).all(|(&x, &y)| self.same_node(x, y))
        })
    }

    /// Names the first thing in which two pushes differ.
    #[inline]
    pub fn push_difference(&self, x: EntryId, y: EntryId) -> Option<&'static str> {
        let [a, b] = self.logs;
        let parents = a.parent(x).zip(b.parent(y));
        if !self.same_node(a.node(x), b.node(y)) {
            Some("node")
        } else if parents.is_some_and(|(x, y)| !self.same_node(a.node(x), b.node(y))) {
            Some("parent")
        } else if self.differ(a.g(x), b.g(y), None) {
            Some("g")
        } else {
            self.differ(a.h(x), b.h(y), a.f(x)).then_some("h")
        }
    }

    /// Names the first number in which two pops, expansions or finds of one node differ.
    #[inline]
    pub fn visit_difference(
        &self,
        [x, y]: [EventId; 2],
        [p, q]: [EntryId; 2],
    ) -> Option<&'static str> {
        let [a, b] = self.logs;
        if self.differ(a.stated(x).or(a.g(p)), b.stated(y).or(b.g(q)), None) {
            return Some("g");
        }
        // Pushes have been compared already.
        if self.shared[Kind::Push as usize] && self.root_pushes {
            return None;
        }
        if self.differ(a.h(p), b.h(q), a.f(p)) {
            return Some("h");
        }
        let translate = |node| a.problem().nodes().translate(node, b.problem().nodes());
        let theirs = b.listing(y).iter().filter_map(|step| Some((translate(step.node)?, step.h)));
        let theirs: FxHashMap<NodeId, Option<f64>> = theirs.collect();
        let differs =
            |step: &Listed| self.differ(step.h, theirs.get(&step.node).copied().flatten(), None);
        a.listing(x).iter().any(differs).then_some("h for a successor")
    }

    /// Whether both numbers are given, and are not the same.
    #[inline]
    fn differ(&self, x: Option<f64>, y: Option<f64>, scale: Option<f64>) -> bool {
        x.zip(y).is_some_and(|(x, y)| !self.same_number(x, y, scale.unwrap_or(x)))
    }

    #[inline]
    fn same_event(&self, x: EventId, y: EventId) -> bool {
        let [a, b] = self.logs;
        let (mine, theirs) = (a.event(x), b.event(y));
        let sort = |kind| if self.is_mixed && kind == Kind::Explore { Kind::Pop } else { kind };
        match (mine.entry, theirs.entry) {
            _ if mine.side != theirs.side || sort(mine.kind) != sort(theirs.kind) => false,
            (Some(p), Some(q)) if mine.kind == Kind::Push => self.push_difference(p, q).is_none(),
            (Some(p), Some(q)) => {
                self.same_node(a.node(p), b.node(q))
                    && self.visit_difference([x, y], [p, q]).is_none()
            }
            _ if mine.kind == Kind::Found => true,
            _ if mine.kind == Kind::Restart => {
                a.stated(x).zip(b.stated(y)).is_none_or(|(x, y)| self.same_number(x, y, x))
            }
            _ => {
                let costs = a
                    .answer()
                    .zip(b.answer())
                    .and_then(|(mine, theirs)| mine.cost.zip(theirs.cost));
                self.same_path() && costs.is_none_or(|(x, y)| self.same_number(x, y, x))
            }
        }
    }
}
