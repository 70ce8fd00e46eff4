//! Does each pop take a node that is waiting, and one whose turn it is?

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maze_world::text::plural;
use maze_world::{Knowledge, NodeId, NodeMap};
use search_core::log::Kind;
use search_core::{Order, Side};

use super::ordering::{Ordering, Queued, Twist, out_of_order};
use super::rounds::is_inside;
use super::routes::Routes;
use super::style::{Flow, Pushes, Removal};
use super::{Code, Context, Fault, Findings};
use crate::{EntryId, EventId};

/// What is known of one node on one side.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// Pushes less pops. A pop is in the frontier if this is positive, even if it is stale.
    spare: u32,
    /// The entry that must not be passed over.
    due: Option<EntryId>,
    /// The key that it may pop by.
    key: f64,
    was_taken: bool,
}

pub(super) fn check(context: &Context, routes: &Routes) -> Findings {
    let search = context.log.search();
    let ordering = context.algorithm.map(|algorithm| Ordering {
        order: algorithm.order(),
        weight: search.weight(),
        twist: Twist::None,
    });
    check_under(context, routes, ordering)
}

pub(super) fn check_under(
    context: &Context,
    routes: &Routes,
    ordering: Option<Ordering>,
) -> Findings {
    let (log, style) = (context.log, context.style);
    if let Some(why) = context.why_no_frontier() {
        return Findings::skipping(&[Code::PopNotInFrontier, Code::PopOutOfOrder], why);
    }
    // Successors do not show whether a depth-first search pushes a waiting node again.
    let is_hidden = style.pushes == Pushes::Implied
        && ordering.is_some_and(|ordering| ordering.order == Order::Newest);
    let hides_roots = style.pushes == Pushes::Implied
        && log.is_two_sided()
        && log.problem().ends().goals().is_empty();
    let why_not = (context.why_no_rules())
        .or(hides_roots
            .then_some("without pushes, the goals that a backward search begins at do not show"))
        .or(is_hidden.then_some("the order of a stack does not show without pushes"))
        .or((style.flow == Flow::Unrelated)
            .then_some("pushes do not follow their parent's expansion"));
    let mut pass = Frontier {
        context,
        routes,
        ordering: ordering.filter(|_| why_not.is_none()),
        numbers: Default::default(),
        slots: Vec::new(),
        heaps: Default::default(),
        last_taken: [None; 2],
        bound: None,
        takes: 0.0,
        findings: why_not
            .map_or_else(Findings::default, |why| Findings::skipping(&[Code::PopOutOfOrder], why)),
    };
    let mut round_start = 0;
    for id in log.events() {
        if context.is_settled(&pass.findings) {
            break;
        }
        let event = log.event(id);
        match (event.kind, event.entry) {
            (Kind::Push, Some(entry)) => {
                if context.is_iterative() && context.is_root(entry) {
                    pass.clear(std::mem::replace(&mut round_start, entry.0)..entry.0);
                }
                pass.push(entry, event.side, id);
            }
            (Kind::Pop, Some(entry)) => pass.pop(entry, event.side, id),
            (Kind::Explore, Some(entry)) => pass.explore(entry, event.side, id),
            (Kind::Restart, _) => (pass.bound, pass.heaps) = (log.stated(id), Default::default()),
            (Kind::Path, _) => pass.check_nothing_waits(id),
            _ => {}
        }
    }
    pass.findings
}

/// The frontier as a right program would hold it.
struct Frontier<'a> {
    context: &'a Context<'a>,
    routes: &'a Routes,
    ordering: Option<Ordering>,
    numbers: [NodeMap; 2],
    slots: Vec<Slot>,
    /// Every entry that has been due, with its slot. Those that no longer are get dropped on top.
    heaps: [BinaryHeap<Reverse<Queued>>; 2],
    last_taken: [Option<NodeId>; 2],
    bound: Option<f64>,
    /// How many nodes have been taken. Siblings share it, which makes a stack a heap like the rest.
    takes: f64,
    findings: Findings,
}

impl Frontier<'_> {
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
            let slot = self.slot(self.context.log.node(entry), Side::Start);
            self.slots[slot] = Slot::default();
        }
        self.heaps = Default::default();
    }

    #[inline]
    fn push(&mut self, entry: EntryId, side: Side, event: EventId) {
        let (context, log) = (self.context, self.context.log);
        if let Some(parent) = log
            .parent(entry)
            .filter(|&parent| Some(log.node(parent)) != self.last_taken[side as usize])
        {
            self.check_parent(entry, parent, event);
        }
        let number = self.slot(log.node(entry), side);
        let key = self
            .ordering
            .and_then(|ordering| ordering.key(context, self.routes, entry, self.takes));
        if key.is_none() && self.ordering.is_some() && log.parent(entry).is_some() {
            self.findings.skip_once(
                Code::PopOutOfOrder,
                "some pushes do not give the g and h that it pops by",
            );
        }
        // A program may drop, unlogged, an entry for a closed node or one beyond its bound.
        let is_optional = match context.is_iterative() {
            true => !is_inside(context, self.bound, entry, self.routes.depth(entry), 0.0),
            false => self.slots[number].was_taken,
        };
        let slot = &mut self.slots[number];
        slot.spare += 1;
        let (key, is_waiting) = (key.unwrap_or(f64::NAN), slot.due.is_some());
        if is_optional {
            slot.due = slot.due.filter(|_| !context.is_iterative());
        } else if is_waiting
            && self.ordering.is_some_and(|ordering| ordering.twist == Twist::Unsorted)
        {
            slot.key = slot.key.min(key);
        } else if !is_waiting || key < slot.key || key.is_nan() {
            (slot.due, slot.key) = (Some(entry), key);
            if !key.is_nan() {
                self.heaps[side as usize].push(Reverse(Queued::new(key, entry, number as u32)));
            }
        }
    }

    /// A push whose parent is not the node that was taken last.
    fn check_parent(&mut self, entry: EntryId, parent: EntryId, event: EventId) {
        let (context, log, style) = (self.context, self.context.log, self.context.style);
        let (side, is_unpushed) =
            (log.side(entry), log.event(log.entered_at(parent)).entry != Some(parent));
        let slot = self.slot(log.node(parent), side);
        let is_unlogged_start =
            context.is_root(parent) && (is_unpushed || style.flow == Flow::Recursive);
        let must_be_last = style.flow == Flow::Loop
            && context.algorithm.is_some()
            && context.world.knowledge() != Knowledge::Legality;
        let history = match self.slots[slot].was_taken {
            false if is_unlogged_start => {
                (self.slots[slot].was_taken, self.slots[slot].due) = (true, None);
                return self.last_taken[side as usize] = Some(log.node(parent));
            }
            false if is_unpushed => "was never pushed",
            false if style.removal != Removal::Return && style.flow != Flow::Unrelated => {
                "is still waiting"
            }
            false if is_never_taken(context, parent) => "is never popped",
            true if must_be_last && !context.is_iterative() => "is not the node being expanded",
            _ => return,
        };
        self.findings.add(Code::PopNotInFrontier, event, || {
            let message = format!(
                "{} has the parent {}, which {history}",
                context.label(entry),
                context.label(parent)
            );
            let expected = self.last_taken[side as usize]
                .map_or("a pop of the parent first".into(), |node| {
                    format!("the node being expanded, {}", log.label(node))
                });
            Fault::new(log.node(parent), message, expected).with(log.node(entry), "the node pushed")
        });
    }

    #[inline]
    fn pop(&mut self, entry: EntryId, side: Side, event: EventId) {
        let (context, log) = (self.context, self.context.log);
        let number = self.slot(log.node(entry), side);
        let Slot { spare, was_taken, .. } = self.slots[number];
        let is_unpushed = || log.event(log.entered_at(entry)).kind != Kind::Push;
        let comes_back = context.is_iterative() || context.style.removal == Removal::Peek;
        let may_be_unpushed = context.is_root(entry) && (!was_taken || comes_back && is_unpushed());
        // A program's own duplicates do not show among the pushes that its successors imply.
        if spare == 0 && !may_be_unpushed && !(was_taken && context.style.pushes == Pushes::Implied)
        {
            let history = if was_taken {
                "popped more often than it was pushed"
            } else {
                "popped, but was never pushed"
            };
            self.not_waiting(entry, event, history, "a node that is waiting");
        }
        self.slots[number].spare = spare.saturating_sub(1);
        self.take(entry, side, event, number);
    }

    #[inline]
    fn explore(&mut self, entry: EntryId, side: Side, event: EventId) {
        let (context, log, style) = (self.context, self.context.log, self.context.style);
        if self.last_taken[side as usize] == Some(log.node(entry)) && !context.is_iterative() {
            return;
        }
        let number = self.slot(log.node(entry), side);
        let Slot { spare, was_taken, .. } = self.slots[number];
        let is_unlogged_start =
            context.is_root(entry) && (log.entered_at(entry) == event || context.is_iterative());
        let is_popped = self.last_taken[side as usize] == Some(log.node(entry));
        let goes_on = was_taken
            && (style.flow == Flow::Recursive || context.is_iterative())
            && !log.event(event).is_first;
        let before = event.before().event().map(|before| log.event(before));
        let follows_other =
            before.is_some_and(|pop| pop.kind == Kind::Pop && pop.is_first && pop.side == side);
        if style.removal == Removal::Pop
            && !is_popped
            && (follows_other || !(goes_on || is_unlogged_start))
        {
            let expected = self.last_taken[side as usize]
                .map_or("a pop of this node first".into(), |node| {
                    format!("the node that was popped, {}", log.label(node))
                });
            self.not_waiting(entry, event, "explored without having been popped", &expected);
        } else if spare == 0 && !was_taken && !is_unlogged_start {
            self.not_waiting(
                entry,
                event,
                "explored, but was never pushed",
                "a node that is waiting",
            );
        }
        if style.removal == Removal::Explore {
            self.slots[number].spare = spare.saturating_sub(1);
        }
        self.take(entry, side, event, number);
    }

    fn not_waiting(&mut self, entry: EntryId, event: EventId, history: &str, expected: &str) {
        let context = self.context;
        self.findings.add(Code::PopNotInFrontier, event, || {
            Fault::new(
                context.log.node(entry),
                format!("{} is {history}", context.label(entry)),
                expected,
            )
        });
    }

    /// Takes a node out of the frontier, and checks that it is its turn if it was due.
    #[inline]
    fn take(&mut self, entry: EntryId, side: Side, event: EventId, number: usize) {
        let (context, log) = (self.context, self.context.log);
        let slot = &mut self.slots[number];
        let (due, key) = (slot.due.take(), slot.key);
        slot.was_taken = true;
        self.last_taken[side as usize] = Some(log.node(entry));
        self.takes += 1.0;
        let (Some(popped), Some(ordering), Some((least, rival))) =
            (due, self.ordering, self.first_due(side))
        else {
            return;
        };
        if key > least
            && key
                > least
                    + ordering.error(context, popped, key)
                    + ordering.error(context, rival, least)
        {
            self.findings.add(Code::PopOutOfOrder, event, || {
                out_of_order(context, ordering.order, [(popped, key), (rival, least)])
            });
        }
    }

    #[inline]
    fn first_due(&mut self, side: Side) -> Option<(f64, EntryId)> {
        let (log, heap) = (self.context.log, &mut self.heaps[side as usize]);
        while let Some(&Reverse(queued)) = heap.peek() {
            let (key, top, slot) = queued.parts();
            // A node that the other frontier has reached may be pruned without a word.
            let is_pruned = log.is_two_sided()
                && self.numbers[side.other() as usize].get(log.node(top)).is_some();
            if self.slots[slot as usize].due == Some(top) && !is_pruned {
                return Some((key, top));
            }
            heap.pop();
        }
        None
    }

    /// A search may say that there is no path only once a frontier is empty.
    fn check_nothing_waits(&mut self, event: EventId) {
        let (context, log) = (self.context, self.context.log);
        let claims_none =
            log.answer().is_some_and(|answer| answer.nodes.is_empty()) && !log.has(Kind::Found);
        let is_strange = log.search().algo.is_some() && context.algorithm.is_none();
        let hides_cut_offs = context.is_iterative() && context.style.pushes != Pushes::Logged;
        if !claims_none || is_strange || hides_cut_offs || context.style.flow == Flow::Unrelated {
            return;
        }
        let waiting = |side| {
            let due = self.slots.iter().filter_map(|slot| slot.due);
            due.filter(|&entry| log.side(entry) == side && self.routes.cost(entry) != f64::INFINITY)
                .collect::<Vec<_>>()
        };
        let (ahead, behind) = (waiting(Side::Start), waiting(Side::Goal));
        if !ahead.is_empty() && (!behind.is_empty() || !context.is_two_ended()) {
            self.findings.add(Code::MissedPath, event, || {
                let message = format!(
                    "the log says that there is no path, with {} still waiting",
                    plural(ahead.len() as u64, "node")
                );
                Fault::new(
                    log.node(ahead[0]),
                    message,
                    format!("a pop of {}, or of another that waits", context.label(ahead[0])),
                )
            });
        }
    }
}

/// A loop may log a node after its pushes, and so leave out only the last. Calls need never return.
fn is_never_taken(context: &Context, parent: EntryId) -> bool {
    let log = context.log;
    context.algorithm.is_some_and(|algorithm| algorithm.order() != Order::Newest)
        && log.left_at(parent).is_none()
        && log.entries().rev().find_map(|entry| log.parent(entry)) != Some(parent)
}
