//! Does each pop take a node that is waiting, and one whose turn it is?

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maze_grid::StepCosts;
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Order, Real, Side};

use super::sums::Routes;
use super::{Case, Code, Fault, Findings};
use crate::timeline::NodeMap;
use crate::{EntryId, NodeId};

/// What is known of one node on one side.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// Pushes less pops. A pop is in the frontier if this is positive, even if it is stale.
    spare: u32,
    /// The entry that must not be passed over, and its key.
    due: Option<(EntryId, f64)>,
    was_popped: bool,
}

pub(super) fn check(case: &Case, routes: &Routes) -> Findings {
    let log = case.log;
    if !log.has(Kind::Push) || !log.has(Kind::Pop) && !log.has(Kind::Explore) {
        let why = if log.has(Kind::Push) {
            "the log has no pop or explore events"
        } else {
            "the log has no push events"
        };
        return Findings::skipping(&[Code::PopNotInFrontier, Code::PopOutOfOrder], why);
    }
    let follows_its_pop = |number: u32| {
        let (before, event) = (log.event(number - 1), log.event(number));
        (before.kind, event.kind) == (Kind::Pop, Kind::Explore) && before.entry == event.entry
    };
    let mut pass = Turns {
        case,
        routes,
        numbers: Default::default(),
        slots: Vec::new(),
        heaps: Default::default(),
        bound: None,
        logs_calls: matches!(log.setup().order(), None | Some(Order::Newest))
            && !(1..log.end().0).any(follows_its_pop),
        batch: 0.0,
        findings: Findings::default(),
    };
    if let Some(why) = case.why_no_rules() {
        pass.findings.skip(Code::PopOutOfOrder, why);
    } else if log.entries().nth(1).is_some_and(|entry| pass.key(entry).is_none()) {
        pass.findings
            .skip(Code::PopOutOfOrder, "the pushes do not give the g and h that it pops by");
    }
    let mut round_start = 0;
    for number in 0..log.end().0 {
        let event = log.event(number);
        match (event.kind, event.entry) {
            (Kind::Push, Some(entry)) => {
                if case.is_iterative() && case.is_root(entry) {
                    pass.clear(std::mem::replace(&mut round_start, entry.0)..entry.0);
                }
                pass.push(entry, event.side, number);
            }
            (Kind::Pop, Some(entry)) => pass.pop(entry, event.side, number),
            (Kind::Explore, Some(entry)) if !log.has(Kind::Pop) => {
                pass.pop(entry, event.side, number)
            }
            (Kind::Explore, Some(entry)) if event.is_first => {
                pass.explore_unpopped(entry, event.side, number)
            }
            (Kind::Restart, _) => {
                pass.bound = log.stated(number);
                pass.heaps = Default::default();
            }
            _ => {}
        }
    }
    pass.findings
}

struct Turns<'a> {
    case: &'a Case<'a>,
    routes: &'a Routes,
    numbers: [NodeMap; 2],
    slots: Vec<Slot>,
    /// Every entry that has been due, with its slot. Those that no longer are get dropped on top.
    heaps: [BinaryHeap<Reverse<(Real, EntryId, u32)>>; 2],
    bound: Option<f64>,
    /// Whether it may be a recursive search that logs a push on the way in and a pop on the way out.
    logs_calls: bool,
    /// Counts down at each pop, so that siblings share a key and a stack is a heap like the rest.
    batch: f64,
    findings: Findings,
}

impl Turns<'_> {
    #[inline]
    fn slot(&mut self, node: NodeId, side: Side) -> usize {
        let number = self.numbers[side as usize].get(node).unwrap_or_else(|| {
            self.numbers[side as usize].set(node, Some(self.slots.len() as u32));
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        number as usize
    }

    fn clear(&mut self, entries: std::ops::Range<u32>) {
        for entry in entries.map(EntryId) {
            let slot = self.slot(self.case.log.node(entry), Side::Start);
            self.slots[slot] = Slot::default();
        }
        self.heaps = Default::default();
    }

    #[inline]
    fn g(&self, entry: EntryId) -> Option<f64> {
        self.case
            .log
            .g(entry)
            .or(Some(self.routes.cost[entry.index()]).filter(|cost| !cost.is_nan()))
    }

    /// The logged `h` or, failing that, the one that the header names.
    #[inline]
    fn h(&self, entry: EntryId) -> Option<f64> {
        let (log, setup) = (self.case.log, self.case.log.setup());
        log.h(entry).or_else(|| {
            let rules =
                Some(&setup.rules).filter(|rules| rules.step_costs == StepCosts::default())?;
            let target = self.case.ends[log.side(entry).other() as usize]?.cell()?;
            let ticks =
                rules.estimator(setup.heuristic()?).between(log.node(entry).cell()?, target);
            self.case.grid.map(|_| rules.step_costs.to_f64(ticks))
        })
    }

    /// What the frontier pops the least of. Any order among equals is allowed.
    #[inline]
    fn key(&self, entry: EntryId) -> Option<f64> {
        match self.case.algorithm?.order() {
            Order::Newest => Some(self.batch),
            Order::Oldest => Some(self.routes.depth[entry.index()].into()),
            Order::LeastG => self.g(entry),
            Order::LeastF => Some(self.g(entry)? + self.case.log.setup().weight() * self.h(entry)?),
            Order::LeastH => self.h(entry),
        }
    }

    #[inline]
    fn push(&mut self, entry: EntryId, side: Side, event: u32) {
        let (case, log) = (self.case, self.case.log);
        let is_unpushed =
            |&parent: &EntryId| log.entered_at(parent) == event && !case.is_root(parent);
        if let Some(parent) = log.parent(entry).filter(is_unpushed) {
            self.findings.add(Code::PopNotInFrontier, event, || {
                let message = format!(
                    "{} has the parent {}, which was never pushed",
                    case.label(entry),
                    case.label(parent)
                );
                Fault::new(
                    log.node(parent),
                    message,
                    "the node being expanded",
                    "parent and node are exchanged, or a push is not logged",
                )
            });
        }
        let (number, key) = (self.slot(log.node(entry), side), self.key(entry));
        // A program may drop, unlogged, an entry for a closed node or one beyond its bound.
        let is_optional = match case.is_iterative() {
            true => !case.is_inside(self.bound, entry, self.routes.depth[entry.index()], 0.0),
            false => self.slots[number].was_popped,
        };
        let slot = &mut self.slots[number];
        slot.spare += 1;
        match key {
            Some(key) if !is_optional && slot.due.is_none_or(|(_, old)| key < old) => {
                slot.due = Some((entry, key));
                self.heaps[side as usize].push(Reverse((Real(key), entry, number as u32)));
            }
            _ if case.is_iterative() => slot.due = None,
            _ => {}
        }
    }

    #[inline]
    fn pop(&mut self, entry: EntryId, side: Side, event: u32) {
        let (case, log) = (self.case, self.case.log);
        let number = self.slot(log.node(entry), side);
        let slot = self.slots[number];
        self.slots[number] =
            Slot { spare: slot.spare.saturating_sub(1), due: None, was_popped: true };
        self.batch -= 1.0;
        let may_be_unpushed = case.is_root(entry) && (!slot.was_popped || case.is_iterative());
        let is_second_look = slot.was_popped && !log.has(Kind::Pop);
        if slot.spare == 0 && !may_be_unpushed && !is_second_look {
            self.findings.add(Code::PopNotInFrontier, event, || {
                let history = if slot.was_popped { "popped more often than it was pushed" } else { "taken, but was never pushed" };
                let cause = "a push is not logged, or the node is read from the frontier without being removed";
                Fault::new(log.node(entry), format!("{} is {history}", case.label(entry)), "a node that is waiting", cause)
            });
        }

        let heap = &mut self.heaps[side as usize];
        // A node that the other frontier has reached may be pruned without a word.
        let is_due = |&Reverse((_, top, slot)): &Reverse<(Real, EntryId, u32)>| {
            self.slots[slot as usize].due.is_some_and(|(due, _)| due == top)
                && !(log.is_two_sided()
                    && self.numbers[side.other() as usize].get(log.node(top)).is_some())
        };
        while heap.peek().is_some_and(|top| !is_due(top)) {
            heap.pop();
        }
        let is_counted = matches!(log.setup().order(), Some(Order::Newest | Order::Oldest));
        if let (Some((popped, key)), Some(&Reverse((Real(least), rival, _)))) =
            (slot.due, heap.peek())
            && key > least + if is_counted { 0.0 } else { case.tolerance(least) }
        {
            self.findings.add(Code::PopOutOfOrder, event, || {
                out_of_order(case, [(popped, key), (rival, least)], event)
            });
        }
    }

    fn explore_unpopped(&mut self, entry: EntryId, side: Side, event: u32) {
        let (case, log) = (self.case, self.case.log);
        let number = self.slot(log.node(entry), side);
        self.slots[number].due = None;
        let is_call =
            self.logs_calls && (log.entered_at(entry) + 1 == event || case.is_iterative());
        let is_unlogged_start =
            case.is_root(entry) && (log.entered_at(entry) == event || case.is_iterative());
        if !is_call && !is_unlogged_start {
            self.findings.add(Code::PopNotInFrontier, event, || {
                let message =
                    format!("{} is explored without having been popped", case.label(entry));
                Fault::new(
                    log.node(entry),
                    message,
                    "a pop of this node first",
                    "the node that is expanded is not the one that was popped",
                )
            });
        }
    }
}

impl Case<'_> {
    /// Whether a route is clearly inside an iterative search's bound, when it goes `further` past
    /// `entry` and is then `depth` steps long. Programs differ on the bound itself.
    pub(super) fn is_inside(
        &self,
        bound: Option<f64>,
        entry: EntryId,
        depth: u32,
        further: f64,
    ) -> bool {
        let total = match self.algorithm {
            Some(Algorithm::Iddfs) => Some(depth.into()),
            _ => self.log.h(entry).and(self.log.f(entry)).map(|f| f + further),
        };
        total.zip(bound).is_some_and(|(total, bound)| total < bound - self.tolerance(bound))
    }
}

fn out_of_order(
    case: &Case,
    [(popped, key), (rival, least)]: [(EntryId, f64); 2],
    event: u32,
) -> Fault {
    let log = case.log;
    let (mine, theirs) = (case.label(popped), case.label(rival));
    let since = case.place(log.entered_at(rival));
    let order = log.setup().order().unwrap_or(Order::LeastF);
    let (message, cause) = match order {
        Order::Newest => (
            format!("{mine} is popped while {theirs}, pushed later, is above it on the stack"),
            "the frontier is a queue, not a stack: pop from the end that you push on",
        ),
        Order::Oldest => (
            format!("{mine}, at depth {key}, is popped while {theirs} waits at depth {least}"),
            "the frontier is a stack, not a queue: pop from the other end",
        ),
        _ => {
            let name = if order == Order::LeastG {
                "g"
            } else if order == Order::LeastH {
                "h"
            } else {
                "f"
            };
            let is_least = |value: fn(&crate::Timeline, EntryId) -> Option<f64>| {
                let mut others =
                    log.waiting(crate::Moment(event)).filter_map(|other| value(log, other));
                value(log, popped)
                    .is_some_and(|mine| others.all(|other| mine <= other + case.tolerance(other)))
            };
            let was_lowered =
                log.waiting(crate::Moment(event)).any(|other| log.earlier(other).is_some());
            let cause = if log.earlier(rival).is_some() {
                "a waiting node's priority was lowered, but the heap was not re-sorted: push it again"
            } else if log
                .waiting(crate::Moment(event))
                .all(|other| log.priority(other) <= log.priority(popped))
            {
                "the greatest pops and not the least: check which end is popped, and how the frontier compares"
            } else if order == Order::LeastF && is_least(crate::Timeline::g) {
                "the frontier is ordered by g alone, or is not kept in order at all; check its key and how it compares"
            } else if order == Order::LeastF && is_least(crate::Timeline::h) {
                "the frontier is ordered by h alone; order it by g + h"
            } else if was_lowered {
                "a waiting node's priority was lowered, but the heap was not re-sorted: push it again"
            } else {
                "the frontier is not kept in order of this number; check its key and how it compares"
            };
            let (key, least) = (Number(key), Number(least));
            (
                format!(
                    "{mine} is popped with {name} {key} while {theirs} waits with {name} {least}"
                ),
                cause,
            )
        }
    };
    Fault::new(log.node(popped), message, format!("{theirs}, waiting since {since}"), cause)
        .with(log.node(rival), "whose turn it was")
}
