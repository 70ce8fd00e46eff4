//! How a program logs. It is worked out once, and every pass reads it.
//!
//! Each trait is that of most of the log, so that one event that makes no sense is a fault and
//! does not pass for another style.

use search_core::log::Kind;
use search_core::{Algorithm, Order};

use crate::{EntryId, Precision, Timeline};

/// Enough of a log's entries to judge its numbers by, evenly spread.
pub(super) fn sample(log: &Timeline) -> impl Iterator<Item = EntryId> {
    log.entries().step_by(log.entries().len() / 20_000 + 1)
}

/// Where a log's pushes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pushes {
    Logged,
    /// They follow from its `successors`.
    Implied,
    None,
}

/// How a log shows that a node leaves the frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Removal {
    /// It is popped, and then expanded.
    Pop,
    /// It is explored; there are no pops.
    Explore,
    /// It is explored where it lies, and popped once that is done.
    Peek,
    /// It is pushed as a call begins, and popped as that returns.
    Return,
    None,
}

/// How pushes are placed among the expansions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    /// Each expansion's pushes follow it, and end before the next begins.
    Loop,
    /// An expansion goes on each time that a call returns to it.
    Recursive,
    /// Pushes are logged at some other time.
    Unrelated,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub pushes: Pushes,
    pub removal: Removal,
    pub flow: Flow,
    /// The entries before this one were all queued before the search began.
    pub first_reached: EntryId,
    /// Whether the events of two searches are mixed, with no `side` to tell them apart.
    pub mixes_sides: bool,
    /// Whether the costs of steps are written down, so that a program has no √2 to approximate.
    pub has_written_costs: bool,
    /// Whether an iterative search's `h` is seen to change by more than a step's cost.
    pub has_uneven_h: bool,
    /// Whether pushes name no parent, in a search that may have returned to any earlier call.
    pub guesses_parents: bool,
    pub g: Precision,
    pub h: Precision,
}

/// How often a log does each of the things that tell styles apart.
#[derive(Default)]
struct Habits {
    /// Pushes with a parent; of those, the ones that come after another node was taken, before
    /// their parent was, from a parent that never is, and straight after a sibling.
    children: u32,
    late: u32,
    early: u32,
    never: u32,
    together: u32,
    /// Explores that come straight after their node's pop, and that come before any.
    after_pop: u32,
    before_pop: u32,
}

impl Style {
    pub fn of(log: &Timeline) -> Style {
        let (habits, search) = (Habits::of(log), log.search());
        let may_recurse = matches!(search.order(), None | Some(Order::Newest));
        let pushes = match (log.has_implied_pushes(), log.has(Kind::Push)) {
            (true, false) => Pushes::Implied,
            (true, true) if habits.children > 0 && !log.pushes_successors() => Pushes::Implied,
            (_, true) => Pushes::Logged,
            _ => Pushes::None,
        };
        // The calls on the way to the goal need never return. In a loop, each parent is taken in the end.
        let is_mostly_early = match may_recurse {
            true => 2 * (habits.early + habits.never) > habits.children,
            false => 2 * habits.early > habits.children - habits.never,
        };
        let removal = match (log.has(Kind::Pop), log.has(Kind::Explore)) {
            (false, false) => Removal::None,
            (false, true) => Removal::Explore,
            (true, true) if habits.before_pop > habits.after_pop => Removal::Peek,
            (true, false) if may_recurse && is_mostly_early => Removal::Return,
            (true, _) => Removal::Pop,
        };
        let flow = match removal {
            _ if pushes == Pushes::Implied => Flow::Loop,
            Removal::Return => Flow::Recursive,
            _ if is_mostly_early => Flow::Unrelated,
            _ if may_recurse && (habits.late > 0 || habits.together == 0) => Flow::Recursive,
            Removal::Explore | Removal::Peek if search.is_iterative() => Flow::Recursive,
            _ if 2 * habits.late > habits.children || habits.late > 2 && habits.together == 0 => {
                Flow::Unrelated
            }
            _ => Flow::Loop,
        };
        let is_queued = |&entry: &EntryId| {
            log.parent(entry).is_none()
                && log.event(log.entered_at(entry)).kind == Kind::Push
                && log.entered_at(entry).0 == entry.0
        };
        let queued = log.entries().take_while(is_queued);
        let roots = log.entries().filter(|&entry| log.parent(entry).is_none());
        let precision = |number: fn(&Timeline, EntryId) -> Option<f64>| {
            let own = Precision::of(sample(log).filter_map(|entry| number(log, entry)));
            if log.precision() == Precision::SIX_DIGITS { own.or(log.precision()) } else { own }
        };
        Style {
            pushes,
            removal,
            flow,
            first_reached: EntryId(if removal == Removal::None {
                1
            } else {
                queued.count() as u32
            }),
            has_written_costs: log.problem().grid().is_none() || log.problem().has_backdrop(),
            mixes_sides: search.algorithm().is_some_and(Algorithm::is_bidirectional)
                && !log.is_two_sided()
                && roots.take(2).count() > 1,
            has_uneven_h: search.is_iterative() && log.entries().any(|entry| is_uneven(log, entry)),
            guesses_parents: !log.names_parents()
                && pushes == Pushes::Logged
                && (flow == Flow::Recursive || search.is_iterative()),
            g: precision(Timeline::g),
            h: precision(Timeline::h),
        }
    }
}

fn is_uneven(log: &Timeline, entry: EntryId) -> bool {
    let Some(parent) = log.parent(entry) else { return false };
    let change = |number: fn(&Timeline, EntryId) -> Option<f64>| {
        Some(number(log, entry)? - number(log, parent)?)
    };
    change(Timeline::h).zip(change(Timeline::g)).is_some_and(|(h, g)| h.abs() > g + 1e-3)
}

impl Habits {
    fn of(log: &Timeline) -> Habits {
        let (mut habits, mut taken, mut last_parent, mut last_popped) =
            (Habits::default(), [None; 2], None, None);
        for id in log.events() {
            let event = log.event(id);
            let taken = &mut taken[event.side as usize];
            let parent = event
                .entry
                .filter(|_| event.kind == Kind::Push)
                .and_then(|entry| log.parent(entry));
            match (event.kind, parent) {
                (_, Some(parent)) => {
                    habits.children += 1;
                    habits.together += u32::from(last_parent == Some(parent));
                    if taken
                        .is_none_or(|taken| taken != parent && log.node(taken) != log.node(parent))
                    {
                        match log.left_at(parent) {
                            Some(left) if left <= id => habits.late += u32::from(taken.is_some()),
                            Some(_) => habits.early += 1,
                            None => habits.never += 1,
                        }
                    }
                }
                (Kind::Explore, _) => {
                    habits.after_pop += u32::from(last_popped == event.entry);
                    habits.before_pop += u32::from(event.is_first);
                    *taken = event.entry;
                }
                (Kind::Pop, _) => *taken = event.entry,
                _ => *taken = None,
            }
            (last_parent, last_popped) = (parent, event.entry.filter(|_| event.kind == Kind::Pop));
        }
        habits
    }
}
