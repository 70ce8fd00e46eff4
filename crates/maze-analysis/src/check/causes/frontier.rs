//! Mistakes in the order of the frontier.

use search_core::log::{Kind, Number};
use search_core::{Algorithm, Order, Real, Side};

use super::super::order::check_under;
use super::super::ordering::{Ordering, Twist};
use super::super::style::{Pushes, Removal};
use super::super::{Cause, Code};
use super::{Evidence, Hypothesis, remedy};
use crate::{EntryId, Fate};

const ORDER: &[Code] = &[Code::PopOutOfOrder];

#[rustfmt::skip]
pub(super) const HYPOTHESES: &[Hypothesis] = &[
    Hypothesis { cause: "the frontier is a stack: the newest node pops", explains: ORDER, holds: |evidence| pops_by(evidence, Order::Newest) },
    Hypothesis { cause: "the frontier is a queue: the oldest node pops", explains: ORDER, holds: pops_oldest },
    Hypothesis { cause: "the frontier is ordered by g alone", explains: ORDER, holds: |evidence| pops_by(evidence, Order::LeastG) },
    Hypothesis { cause: "the frontier is ordered by h alone", explains: ORDER, holds: |evidence| pops_by(evidence, Order::LeastH) },
    Hypothesis { cause: "f is logged as h", explains: ORDER, holds: |evidence| each_h_includes_g(evidence) && pops_by(evidence, Order::LeastH) },
    Hypothesis { cause: "f is logged as h", explains: &[Code::InadmissibleHeuristic], holds: each_h_includes_g },
    Hypothesis { cause: "the frontier is ordered by g + h", explains: ORDER, holds: |evidence| pops_by(evidence, Order::LeastF) },
    Hypothesis {
        cause: "the greatest pops and not the least: check which end is popped, and how the frontier compares",
        explains: ORDER,
        holds: |evidence| is_twisted(evidence, Twist::Reversed),
    },
    Hypothesis {
        cause: "a waiting node's priority is lowered, but the heap is not re-sorted: push it again",
        explains: ORDER,
        holds: |evidence| is_twisted(evidence, Twist::Unsorted) && keeps_cheaper_routes(evidence),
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

/// Whether `h` behaves as `f` does: never below `g`, equal to it at a goal, and never falling.
fn each_h_includes_g(Evidence { context, .. }: Evidence) -> bool {
    let log = context.log;
    let is_f = |entry| {
        let Some((h, g)) = log.h(entry).zip(log.g(entry)) else { return true };
        let least =
            log.parent(entry).and_then(|parent| log.h(parent)).map_or(g, |before| before.max(g));
        let error = context.step_error(h, 0.0) + 2.0 * context.style.h.error(h);
        h >= least - error && (h <= g + error || !context.ends.is(log.node(entry), Side::Goal))
    };
    // An h that is nothing but g shows no estimate in it.
    let adds_estimate = |entry| {
        log.h(entry).zip(log.g(entry)).is_some_and(|(h, g)| h > g + context.step_error(h, 0.0))
    };
    log.search().order() == Some(Order::LeastF)
        && log.entries().any(adds_estimate)
        && log.entries().all(is_f)
}

fn is_twisted(evidence: Evidence, twist: Twist) -> bool {
    let search = evidence.context.log.search();
    let order =
        evidence.context.algorithm.filter(|algorithm| algorithm.has_ties()).map(Algorithm::order);
    order.is_some_and(|order| {
        is_in_order(evidence, Ordering { order, weight: search.weight(), twist })
    })
}

/// Where pushes are only implied, the path alone can show that a cheaper route was refused.
fn keeps_cheaper_routes(Evidence { context, routes, .. }: Evidence) -> bool {
    let log = context.log;
    let path = log.answer().map_or(&[][..], |answer| &answer.nodes);
    let is_refused = |&[from, to]: &[_; 2]| {
        let is_from =
            |&entry: &EntryId| log.parent(entry).is_some_and(|parent| log.node(parent) == from);
        let latest = routes.entries(to, Side::Start).find(is_from);
        latest.is_some_and(|entry| log.fate(entry, log.end()) == Fate::Dropped)
    };
    context.style.pushes != Pushes::Implied || !path.array_windows().any(is_refused)
}

/// A* whose `h` is weighted in the priority, although the header does not say so.
pub(super) fn unstated_weight(evidence: Evidence) -> Option<Cause> {
    let search = evidence.context.log.search();
    let applies = evidence.fault.code == Code::PopOutOfOrder
        && search.order() == Some(Order::LeastF)
        && search.weight.is_none();
    let fits = |&weight: &f64| {
        is_in_order(evidence, Ordering { order: Order::LeastF, weight, twist: Twist::None })
    };
    let weight = Number(
        [1.001, 1.01, 1.1, 1.2, 1.25, 1.5, 2.0, 2.5, 3.0, 5.0, 10.0]
            .into_iter()
            .take_while(|_| applies)
            .find(fits)?,
    );
    Some(Cause {
        text: format!("h is weighted in the priority, as by {weight}"),
        remedy: remedy("weight", weight.to_string()),
    })
}

enum Move {
    Push(EntryId),
    Take(EntryId),
}

/// What is done to the frontier, in order.
fn moves(evidence: Evidence) -> impl Iterator<Item = Move> {
    let (log, style) = (evidence.context.log, evidence.context.style);
    let taking = if style.removal == Removal::Pop { Kind::Pop } else { Kind::Explore };
    log.events().map(|event| log.event(event)).filter(|event| event.side == Side::Start).filter_map(
        move |event| match event.kind {
            Kind::Push => event.entry.map(Move::Push),
            kind => event.entry.filter(|_| kind == taking).map(Move::Take),
        },
    )
}

/// Whether nodes are first taken in the order in which they were first pushed.
fn pops_oldest(evidence: Evidence) -> bool {
    let log = evidence.context.log;
    let first =
        |entry| std::iter::successors(Some(entry), |&entry| log.earlier(entry)).take(64).last();
    let mut taken = rustc_hash::FxHashSet::default();
    let takes = moves(evidence)
        .filter_map(|step| if let Move::Take(entry) = step { Some(entry) } else { None });
    let firsts = takes.filter(|&entry| taken.insert(log.node(entry))).filter_map(first);
    let pushed = log.entries().filter(|&entry| log.earlier(entry).is_none());
    firsts.zip(pushed).all(|(taken, pushed)| taken == pushed)
}

/// Replays the log on a binary heap that is popped properly, but pushed by appending. Heaps differ
/// in how they sift, and programs in how they break ties.
fn appends_to_heap(evidence: Evidence) -> bool {
    let log = evidence.context.log;
    if evidence.context.style.pushes != Pushes::Logged
        || log.entries().any(|entry| log.priority(entry).is_none())
    {
        return false;
    }
    let replay = |sift: fn(&mut [Item]), tie_break: fn(u32) -> u32| {
        let (mut heap, mut closed) = (Vec::new(), rustc_hash::FxHashSet::default());
        moves(evidence).all(|step| {
            let taken = match step {
                Move::Take(entry) => log.node(entry),
                Move::Push(entry) => {
                    heap.push((
                        (Real(log.priority(entry).unwrap_or_default()), tie_break(entry.0)),
                        entry,
                    ));
                    return true;
                }
            };
            // Stale entries may be dropped without a word.
            while !heap.is_empty() {
                let top = log.node(heap.swap_remove(0).1);
                sift(&mut heap);
                if closed.insert(top) || top == taken {
                    return top == taken;
                }
            }
            false
        })
    };
    let tie_breaks: [fn(u32) -> u32; 3] = [|_| 0, |age| age, |age| !age];
    tie_breaks
        .into_iter()
        .any(|tie_break| replay(sift_down, tie_break) || replay(sift_through_leaf, tie_break))
}

/// A heap's key, and its entry.
type Item = ((Real, u32), EntryId);

/// As textbooks do: the top sinks for as long as a child is less.
fn sift_down(heap: &mut [Item]) {
    let mut at = 0;
    loop {
        let family = [at, 2 * at + 1, 2 * at + 2].into_iter().filter(|&n| n < heap.len());
        let Some(least) = family.min_by_key(|&n| heap[n].0).filter(|&least| least != at) else {
            return;
        };
        heap.swap(at, least);
        at = least;
    }
}

/// As Python's `heappop` and Rust's `BinaryHeap` do: the top sinks to a leaf, and rises from there.
fn sift_through_leaf(heap: &mut [Item]) {
    let mut at = 0;
    while 2 * at + 1 < heap.len() {
        let (left, right) = (2 * at + 1, 2 * at + 2);
        let child = if right < heap.len() && heap[right].0 <= heap[left].0 { right } else { left };
        heap.swap(at, child);
        at = child;
    }
    while at > 0 && heap[at].0 < heap[(at - 1) / 2].0 {
        heap.swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
}
