//! Mistakes in the order of the frontier.

use search_core::log::{Kind, Number};
use search_core::{Algorithm, Order, Side};

use super::super::order::{Ordering, Twist, check_under};
use super::super::style::{Pushes, Removal};
use super::super::{Cause, Code};
use super::{Evidence, Hypothesis, remedy};
use crate::EntryId;

const ORDER: &[Code] = &[Code::PopOutOfOrder];

#[rustfmt::skip]
pub(super) const HYPOTHESES: &[Hypothesis] = &[
    Hypothesis { cause: "the frontier is a stack: the newest node pops", explains: ORDER, holds: |evidence| pops_by(evidence, Order::Newest) },
    Hypothesis { cause: "the frontier is a queue: the oldest node pops", explains: ORDER, holds: pops_oldest },
    Hypothesis { cause: "the frontier is ordered by g alone", explains: ORDER, holds: |evidence| pops_by(evidence, Order::LeastG) },
    Hypothesis { cause: "the frontier is ordered by h alone", explains: ORDER, holds: |evidence| pops_by(evidence, Order::LeastH) },
    Hypothesis { cause: "the frontier is ordered by g + h", explains: ORDER, holds: |evidence| pops_by(evidence, Order::LeastF) },
    Hypothesis {
        cause: "the greatest pops and not the least: check which end is popped, and how the frontier compares",
        explains: ORDER,
        holds: |evidence| is_twisted(evidence, Twist::Reversed),
    },
    Hypothesis {
        cause: "a waiting node's priority is lowered, but the heap is not re-sorted: push it again",
        explains: ORDER,
        holds: |evidence| is_twisted(evidence, Twist::Unsorted),
    },
    Hypothesis {
        cause: "the heap is broken: nodes are appended to it, and not sifted up",
        explains: ORDER,
        holds: appends_to_heap,
    },
];

/// Whether every pop is in turn under another ordering, for which the log has the numbers.
fn is_in_order(Evidence { context, routes, .. }: Evidence, ordering: Ordering) -> bool {
    let findings = check_under(context, routes, Some(ordering));
    !context.is_iterative() && !findings.has_fault() && !findings.has_skipped(Code::PopOutOfOrder)
}

fn pops_by(evidence: Evidence, order: Order) -> bool {
    is_in_order(evidence, Ordering { order, weight: 1.0, twist: Twist::None })
}

fn is_twisted(evidence: Evidence, twist: Twist) -> bool {
    let search = evidence.context.log.search();
    let order = evidence.context.algorithm.filter(|algorithm| algorithm.has_ties()).map(Algorithm::order);
    order.is_some_and(|order| is_in_order(evidence, Ordering { order, weight: search.weight(), twist }))
}

/// A* whose `h` is weighted in the priority, although the header does not say so.
pub(super) fn unstated_weight(evidence: Evidence) -> Option<Cause> {
    let search = evidence.context.log.search();
    let applies = evidence.fault.code == Code::PopOutOfOrder && search.order() == Some(Order::LeastF) && search.weight.is_none();
    let fits = |&weight: &f64| is_in_order(evidence, Ordering { order: Order::LeastF, weight, twist: Twist::None });
    let weight = Number([1.001, 1.01, 1.1, 1.2, 1.25, 1.5, 2.0, 2.5, 3.0, 5.0, 10.0].into_iter().take_while(|_| applies).find(fits)?);
    Some(Cause { text: format!("h is weighted in the priority, as by {weight}"), remedy: remedy("weight", weight.to_string()) })
}

/// The entries that are pushed, and as `Err` those that are taken, in order.
fn moves(evidence: Evidence) -> impl Iterator<Item = Result<EntryId, EntryId>> {
    let (log, style) = (evidence.context.log, evidence.context.style);
    let taking = if style.removal == Removal::Pop { Kind::Pop } else { Kind::Explore };
    log.events().map(|event| log.event(event)).filter(|event| event.side == Side::Start).filter_map(move |event| match event.kind {
        Kind::Push => event.entry.map(Ok),
        kind => event.entry.filter(|_| kind == taking).map(Err),
    })
}

/// Whether nodes are first taken in the order in which they were first pushed.
fn pops_oldest(evidence: Evidence) -> bool {
    let log = evidence.context.log;
    let first = |entry| std::iter::successors(Some(entry), |&entry| log.earlier(entry)).take(64).last();
    let mut taken = foldhash::HashSet::default();
    let firsts = moves(evidence).filter_map(Result::err).filter(|&entry| taken.insert(log.node(entry))).filter_map(first);
    let pushed = log.entries().filter(|&entry| log.earlier(entry).is_none());
    firsts.zip(pushed).all(|(taken, pushed)| taken == pushed)
}

/// Replays the log on a binary heap that is popped properly, but pushed by appending. Programs
/// break ties in their own ways, so either of two equal children may have risen.
fn appends_to_heap(evidence: Evidence) -> bool {
    let log = evidence.context.log;
    if evidence.context.style.pushes != Pushes::Logged || log.entries().any(|entry| log.priority(entry).is_none()) {
        return false;
    }
    let replay = |is_newer_less: bool| {
        let key = |entry: EntryId| (search_core::Real(log.priority(entry).unwrap_or_default()), if is_newer_less { !entry.0 } else { entry.0 });
        let (mut heap, mut closed) = (Vec::new(), foldhash::HashSet::default());
        moves(evidence).all(|step| {
            let taken = match step {
                Ok(pushed) => return { heap.push(pushed); true },
                Err(taken) => log.node(taken),
            };
            // Stale entries may be dropped without a word.
            while let Some(top) = heap_pop(&mut heap, key).map(|top| log.node(top)) {
                if closed.insert(top) || top == taken {
                    return top == taken;
                }
            }
            false
        })
    };
    replay(false) || replay(true)
}

/// As Python's `heappop` and Rust's `BinaryHeap` do: the hole sinks to a leaf, and the last item
/// rises from there.
fn heap_pop<K: Ord>(heap: &mut Vec<EntryId>, key: impl Fn(EntryId) -> K) -> Option<EntryId> {
    let top = (!heap.is_empty()).then(|| heap.swap_remove(0))?;
    let mut at = 0;
    while 2 * at + 1 < heap.len() {
        let (left, right) = (2 * at + 1, 2 * at + 2);
        let child = if right < heap.len() && key(heap[right]) <= key(heap[left]) { right } else { left };
        heap.swap(at, child);
        at = child;
    }
    while at > 0 && key(heap[at]) < key(heap[(at - 1) / 2]) {
        heap.swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
    Some(top)
}
